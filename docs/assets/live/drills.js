// A drill's fields and buttons, in a chapter or a homework. page/drills.py draws and marks its problems.
import { button, field, make } from "./elements.js";
import { start } from "./python.js";
import { resultArea } from "./result.js";
import { load, save, watch } from "./saved.js";
import { keptWork } from "./work.js";

// Each problem has its own saved work: the text of each field, a line each.
export const workName = (name, seed) => `${name}\n${seed}`;
export const valuesOf = (work, labels) => labels.map((_, index) => work?.split("\n")[index] ?? "");

export function problemBox({ name, seed, question, labels }, ...moreButtons) {
  const root = make("div", { className: "cell drill-cell" });
  const result = resultArea(root);
  const check = () => kept.check((work) => result.run("page.drills.mark", name, seed, valuesOf(work, labels)));
  const fields = labels.map(() => field(null, () => input.onChange(), check));
  root.addEventListener("input", start); // so that Python is ready by the time the typing is done
  const input = {
    get: () => (fields.some(({ value }) => value.trim()) ? fields.map(({ value }) => value).join("\n") : null),
    set: (work) => valuesOf(work, labels).forEach((value, index) => (fields[index].value = value)),
    describe: (work) => work,
  };
  const kept = keptWork({ kind: "drill", name: workName(name, seed), input, result });
  root.append(
    make("div", { className: "question", innerHTML: question }),
    ...labels.map((label, index) => make("label", {}, make("span", { innerHTML: label }), fields[index])),
    make("div", { className: "buttons" }, button("Check", check, "run"), ...moreButtons, ...kept.buttons, result.stopButton),
    result.area,
    kept.versions,
  );
  return { root, result };
}

// In a chapter, the problems are numbered from 1, and the page is built with the first.
export function practice(place) {
  const first = JSON.parse(place.dataset.problem);
  const solution = place.querySelector(".solution");
  let box = { root: place.querySelector(".question") };
  let shownSeed;

  async function turnTo(seed, pressed) {
    const problem = await box.result.ask("page.drills.practice", first.name, seed);
    if (!problem) return;
    box.result.say("");
    save("practice", first.name, problem);
    (box.root.querySelector(`.${pressed}:not([hidden])`) ?? box.root.querySelector(".another")).focus();
  }

  watch(() => {
    const problem = { ...first, ...load("practice", first.name) };
    if (shownSeed === problem.seed) return;
    shownSeed = problem.seed;
    const another = button("Another", () => turnTo(problem.seed + 1, "another"), "another");
    const previous = button("Previous", () => turnTo(problem.seed - 1, "previous"), "previous");
    previous.hidden = problem.seed === first.seed;
    const before = box.root;
    box = problemBox(problem, another, previous);
    before.replaceWith(box.root);
    solution.open = false;
    solution.lastElementChild.innerHTML = problem.solution;
  });
}
