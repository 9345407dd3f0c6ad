// Save a reader's work as the file that `credalnb mark` and import.js read.
import { make } from "./elements.js";
import { loadAll } from "./saved.js";

export const FORMAT = "credalnb-answers";
export const VERSION = 2;

// The current versions of one kind of work, by name. `isWanted` chooses among the names.
export function versionsOf(kind, isWanted = () => true) {
  const entries = Object.entries(loadAll(kind)).filter(([name, { work }]) => work && isWanted(name));
  return Object.fromEntries(entries.map(([name, { work, state, said }]) => [name, { work, state, said }]));
}

// `mark` reads the code of the answers and the homework. The verdicts and `other_work` are for Import.
export function saveExport({ student, answers, homework, otherWork }) {
  const asCode = Object.entries(answers).map(([name, { work, ...verdict }]) => [name, { code: work, ...verdict }]);
  const content = {
    format: FORMAT,
    format_version: VERSION,
    student,
    answers: Object.fromEntries(asCode),
    homework,
    other_work: otherWork,
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)], { type: "application/json" }));
  const name = `${homework ? `${homework.title} ` : ""}${student}.json`.replace(/[\\/:*?"<>|]/g, "_");
  make("a", { href, download: name }).click();
  return name;
}

export function exportForm() {
  const name = make("input", { type: "text", required: true, pattern: ".*\\S.*", autocomplete: "name" });
  const said = make("span", { role: "status" });

  function onsubmit(event) {
    event.preventDefault();
    const answers = versionsOf("answer");
    saveExport({ student: name.value.trim(), answers, otherWork: { edit: versionsOf("edit"), drill: versionsOf("drill") } });
    said.textContent = `Answers in the file, from all chapters: ${Object.keys(answers).length}.`;
  }

  const label = make("label", {}, "To keep your work or hand it in, type your name ", name);
  return make("form", { className: "transfer", onsubmit }, label, make("button", {}, "Export answers"), said);
}
