// Give each live cell of a chapter its input and its buttons. hooks/live_cells.py describes the cells.
import { codeInput } from "./code.js";
import { practice } from "./drills.js";
import { button, make } from "./elements.js";
import { exportForm } from "./export.js";
import { fieldsInput } from "./fields.js";
import { importForm } from "./import.js";
import { showProgress } from "./progress.js";
import { call } from "./python.js";
import { resultArea } from "./result.js";
import { loadAll, watch } from "./saved.js";
import { keptWork } from "./work.js";

const cells = JSON.parse(document.getElementById("live-cells").textContent);
const answers = cells.filter((cell) => cell.role === "answer");
const rootOf = (cell) => document.querySelector(`.cell[data-index="${cell.index}"]`);
const codeOf = (cell) => cell.input?.get() ?? cell.code;
const cellsBefore = (cell) => cells.filter((other) => cell.after.includes(other.index));

// All that the output of a cell depends on, unless it is an answer.
function argumentsOf(cell) {
  const edited = cells.filter((other) => other.role === "listing" && codeOf(other) !== other.code);
  return [
    codeOf(cell),
    cellsBefore(cell).map((other) => (other.role === "answer" ? other.code : codeOf(other))),
    edited.map((other) => ({ code: codeOf(other), modules: other.modules })),
  ];
}

// An answer is marked as `credalnb mark` will mark it: the reader's other edits do not count.
function checkAnswer(cell) {
  const given = cellsBefore(cell).map((other) => other.code);
  return cell.kept.check((work) => cell.result.run("page.cells.answer", cell.name, work ?? cell.code, given, cell.code));
}

async function runCell(cell) {
  if (cell.result.isRunning()) return;
  const args = argumentsOf(cell);
  const running = cell.result.run("page.cells.run", ...args);
  cell.shownFor = JSON.stringify(args);
  markIfStale(cell);
  await running;
  markIfStale(cell);
}

// A listing shows nothing by itself: the cells that call it do.
async function runNext(listing) {
  const next = cells.find((cell) => cell.index > listing.index && cell.role === "plain");
  await runCell(next);
  next.result.area.scrollIntoView({ block: "nearest" });
}

// An output is stale once the code differs from that which gave it.
function markIfStale(cell) {
  const now = JSON.stringify(argumentsOf(cell));
  const isRunning = cell.result?.isRunning();
  if (now !== cell.shownFor && now === cell.builtFor && !isRunning) {
    cell.result.say(""); // the built output is true again
    cell.shownFor = now;
  }
  const root = rootOf(cell);
  const hasOutput = Boolean(root.dataset.state || root.querySelector(".built > *"));
  root.classList.toggle("stale", hasOutput && !isRunning && now !== cell.shownFor);
}

function prepareStaleNote(cell) {
  cell.builtFor = cell.shownFor = JSON.stringify(argumentsOf(cell));
  const remedy = cell.editable ? "Press Run." : "The page cannot draw it again.";
  const note = make("p", { className: "stale-note" }, `Out of date: the code has changed since this was made. ${remedy}`);
  rootOf(cell).querySelector(":scope > .built").before(note);
}

const ACTIONS = { answer: [checkAnswer, "Check"], listing: [runNext, "Run the next cell with it"] };

function makeEditable(cell) {
  const root = rootOf(cell);
  const isAnswer = cell.role === "answer";
  const result = (cell.result = resultArea(root));
  const [action, runLabel] = ACTIONS[cell.role] ?? [runCell, "Run"];
  const onRun = () => action(cell);
  const input = (cell.input = (cell.around ? fieldsInput : codeInput)({
    cell,
    listing: root.querySelector(".highlight"),
    label: isAnswer ? `Answer to exercise ${cell.number}` : "Python code",
    onRun,
    onError: (error) => result.say(error.message, "stopped"),
  }));
  cell.kept = keptWork({ kind: isAnswer ? "answer" : "edit", name: cell.name, input, result: isAnswer && result });
  const run = button(runLabel, onRun, "run");
  const bar = make("div", { className: "buttons" }, run, ...input.buttons, ...cell.kept.buttons, result.stopButton);
  root.insertBefore(bar, root.querySelector(":scope > .stale-note"));
  root.append(result.area, cell.kept.versions);
  // So that Python is ready by the time the typing is done. A failure shows when the cell is run.
  const warmUp = () => call("page.worker.import_libraries", argumentsOf(cell).join()).catch(() => {});
  root.addEventListener("beforeinput", warmUp, { once: true });
}

// Beside each exercise that a homework sets, the way back to it.
function linkToHomeworks() {
  for (const [title, { href, names }] of Object.entries(loadAll("homework"))) {
    for (const cell of answers.filter(({ name }) => names.includes(name))) {
      const link = make("a", { href }, title);
      rootOf(cell).append(make("p", { className: "if-live" }, "This is part of a homework. Hand it in from ", link, "."));
    }
  }
}

const withOutput = cells.filter((cell) => !["answer", "listing"].includes(cell.role));
withOutput.forEach(prepareStaleNote); // before the saved edits are put in
cells.filter((cell) => cell.editable).forEach(makeEditable);
document.querySelectorAll(".drill").forEach(practice);
linkToHomeworks();
document.querySelector(".hand-in").append(exportForm(), importForm());
watch(() => withOutput.forEach(markIfStale));
watch(() => showProgress(answers.map((cell) => cell.name)));
document.querySelector("article").classList.add("is-live");

// The buttons and the maths have moved the place that a link led to.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  Promise.resolve(window.MathJax?.startup?.promise).then(() => document.querySelector(":target")?.scrollIntoView());
}
