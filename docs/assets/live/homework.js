// The homework page. Its address says what is set: #version=1&title=Week+1&NAME=POINTS&...
import { problemBox, valuesOf, workName } from "./drills.js";
import { button, field, make } from "./elements.js";
import { exercises } from "./exercises.js";
import { saveExport, versionsOf } from "./export.js";
import { importForm } from "./import.js";
import { call, start } from "./python.js";
import { STARTING } from "./result.js";
import { load, loadAll, save, watch } from "./saved.js";

const page = document.getElementById("homework");
const sum = (numbers) => Number(numbers.reduce((total, number) => total + number, 0).toFixed(6));
const paragraph = (...parts) => make("p", {}, ...parts);

function readLink() {
  const [[first, version], [second, title] = [], ...set] = new URLSearchParams(location.hash.slice(1));
  const problems = set.map(([name, points]) => ({ name, points: Number(points), isDrill: name.startsWith("drill.") }));
  if (first === "version" && Number(version) > 1) throw new Error("This link is from a later release than this site.");
  const isWhole = first === "version" && second === "title" && title && problems.length;
  if (!isWhole || !problems.every(({ points }) => points > 0)) throw new Error("This link is cut short or damaged.");
  const unknown = problems.find(({ name, isDrill }) => !isDrill && !Object.hasOwn(exercises, name));
  if (unknown) throw new Error(`This site has no exercise ${unknown.name}.`);
  return { title, problems, href: location.href };
}

// The link is saved with the id, so that a chapter and this page can lead back to it.
function remember({ title, problems, href }, student) {
  save("homework", title, { href, names: problems.map(({ name }) => name), student });
}

function askForId(homework, fault = "") {
  const id = Object.assign(field(null, start), { required: true, pattern: ".*\\S.*" });
  id.value = load("homework", homework.title).student ?? "";

  function onsubmit(event) {
    event.preventDefault();
    showProblems(homework, id.value);
  }

  page.replaceChildren(
    paragraph(`There are ${sum(homework.problems.map(({ points }) => points))} points to earn. `,
      "Your id decides your numbers, so type the one that your lecturer asked for."),
    make("form", { className: "student", onsubmit }, make("label", {}, "Your id ", id), make("button", { className: "run" }, "Start")),
    make("p", { role: "alert" }, fault),
  );
}

async function showProblems(homework, typedId) {
  const { title, problems } = homework;
  const student = typedId.trim();
  remember(homework, student);
  page.replaceChildren(make("p", { role: "status" }, STARTING));
  const names = problems.filter(({ isDrill }) => isDrill).map(({ name }) => name);
  let drills;
  try {
    drills = names.length ? await call("page.drills.homework", title, student, names) : {};
  } catch (error) {
    return askForId(homework, error.message);
  }
  const items = problems.map((problem) => ({ ...problem, ...(problem.isDrill ? drills : exercises)[problem.name] }));
  page.replaceChildren(
    make("p", { className: "student" }, make("span", {}, "Your id: ", make("b", {}, student)), button("Change", () => askForId(homework))),
    pointsSoFar(items),
    ...items.map(section),
    make("h2", {}, "Hand in"),
    handIn(title, student, items),
  );
}

const savedFor = ({ isDrill, name, seed }) => (isDrill ? load("drill", workName(name, seed)) : load("answer", name));
const earned = (item) => (savedFor(item).state === "right" ? item.points : 0);
const isUnchecked = (item) => savedFor(item).work && !savedFor(item).state;

function pointsSoFar(items) {
  const line = make("p", { className: "points", role: "status" });
  const max = sum(items.map(({ points }) => points));
  watch(() => {
    const value = sum(items.map(earned));
    const text = `Points so far: ${value} of ${max}`;
    if (line.textContent !== text) line.replaceChildren(make("progress", { max, value, ariaHidden: "true" }), text);
  });
  return line;
}

function section(item, index) {
  const points = make("span", { className: "earned" });
  watch(() => {
    points.textContent = `${earned(item)} of ${item.points}`;
    points.classList.toggle("full", earned(item) > 0);
  });
  const heading = make("h2", {}, make("span", {}, `${index + 1}. ${item.title}`), points);
  return make("section", {}, heading, item.isDrill ? drillBox(item) : exerciseBox(item));
}

function drillBox(item) {
  const hint = make("details", { className: "hint" }, make("summary", {}, "Hint"), paragraph(item.method));
  return make("div", {}, problemBox(item).root, hint);
}

// An exercise needs its chapter's text and cells, so it is answered there.
function exerciseBox(item) {
  const verdict = make("p", { className: "said" });
  const link = make("a", { href: item.href }, `Answer exercise ${item.number} in its chapter`);
  const root = make("div", { className: "cell" }, paragraph(link, ", and come back to hand it in."), verdict);
  watch(() => {
    const { work, state = "", said } = savedFor(item);
    root.dataset.state = state;
    verdict.textContent = state ? said : work ? "Answered, but not checked yet." : "Not answered yet.";
  });
  return root;
}

function handIn(title, student, items) {
  const said = make("p", { role: "status" });
  const drills = items.filter(({ isDrill }) => isDrill);
  let savedWork = null;
  const allWork = () => JSON.stringify(items.map((item) => savedFor(item).work));

  function saveFile() {
    const own = drills.map((item) => [item.name, { problem: item.record, values: valuesOf(savedFor(item).work, item.labels) }]);
    const name = saveExport({
      student,
      answers: versionsOf("answer", (name) => items.some((item) => item.name === name)),
      homework: { title, drills: Object.fromEntries(own) },
      otherWork: { drill: versionsOf("drill", (name) => drills.some((item) => workName(item.name, item.seed) === name)) },
    });
    const count = (test) => items.filter(test).length;
    savedWork = allWork();
    said.textContent = `Your browser saves it as “${name}”. It answers ${count((item) => savedFor(item).work)} of the ${items.length} problems.`;
    if (count(isUnchecked)) said.append(" Answers that you have not checked are marked too.");
  }

  watch(() => {
    if (savedWork && savedWork !== allWork()) said.textContent = "Your answers have changed since you saved the file. Save it again.";
  });
  const about = "This page sends nothing. Save the file, and hand it in where your lecturer asked.";
  return make("div", { className: "hand-in" }, paragraph(about), button("Save the file to hand in", saveFile, "run"), said);
}

// A student who has not typed an id yet goes on with the one in their file.
function onImport(homework, file) {
  if (file.homework?.title !== homework.title || typeof file.student !== "string") return "";
  if (!load("homework", homework.title).student) showProblems(homework, file.student);
  return `The file's drills are those of the id ${file.student}.`;
}

function listEarlierHomeworks() {
  const links = Object.entries(loadAll("homework")).map(([title, { href }]) => make("li", {}, make("a", { href }, title)));
  if (links.length) page.append(paragraph("You have opened these in this browser:"), make("ul", {}, ...links));
}

function open() {
  if (!location.hash.includes("=")) return listEarlierHomeworks();
  let homework;
  try {
    homework = readLink();
  } catch (error) {
    return page.replaceChildren(make("p", { role: "alert" }, `${error.message} Ask your lecturer for the link.`));
  }
  document.title = document.querySelector("article h1").textContent = homework.title;
  page.after(importForm((file) => onImport(homework, file)));
  const { student } = load("homework", homework.title);
  if (student) showProblems(homework, student);
  else askForId(homework);
}

// Only the part after # changes when one homework's link is opened over another's.
addEventListener("hashchange", () => location.hash.includes("=") && location.reload());
open();
