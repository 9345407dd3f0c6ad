// Merge an exported file into the work in this browser. Where the two differ, the reader chooses.
import { button, make } from "./elements.js";
import { exercises } from "./exercises.js";
import { FORMAT, VERSION } from "./export.js";
import { WHY, merge, replace } from "./versions.js";

const MOST_MEGABYTES = 5; // a browser stores no more
const NOT_AN_EXPORT = "It is not a whole file of answers from this site.";

// `onImport` is given the file's content, and returns a remark on it.
export function importForm(onImport = () => "") {
  const chooser = make("input", { type: "file", hidden: true, onchange });
  const said = make("div", { role: "status" });

  async function onchange() {
    const [file] = chooser.files;
    if (!file) return;
    try {
      const content = await read(file);
      said.replaceChildren(...mergeAll(itemsOf(content)), " ", onImport(content));
    } catch (error) {
      said.textContent = `Nothing was imported from ${file.name}. ${error.message}`;
    }
    chooser.value = ""; // so that the same file can be chosen again
  }

  const about = "A browser may clear what it keeps: Safari does after seven days without a visit. To go on from a saved file:";
  const choose = button("Import answers", () => chooser.click());
  return make("div", { className: "transfer" }, make("span", {}, about), choose, chooser, said);
}

async function read(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`It is larger than ${MOST_MEGABYTES} MB.`);
  const content = await new Response(file).json().catch(() => null);
  if (content?.format !== FORMAT || !content.answers) throw new Error(NOT_AN_EXPORT);
  if (![1, VERSION].includes(content.format_version)) throw new Error("It is from a later release than this site.");
  return content;
}

// Each piece of work as [kind, name, version]. All are checked before any is merged.
function itemsOf({ answers, other_work: other }) {
  const items = [
    ...Object.entries(answers).map(([name, answer]) => ["answer", name, { ...answer, work: answer?.code }]),
    ...["edit", "drill"].flatMap((kind) => Object.entries(other?.[kind] ?? {}).map((entry) => [kind, ...entry])),
  ];
  return items.map(([kind, name, version]) => {
    const { work, state, said } = version ?? {};
    if (![work, state ?? "", said ?? ""].every((text) => typeof text === "string")) throw new Error(NOT_AN_EXPORT);
    return [kind, name, { work, state, said }];
  });
}

// What to tell the reader.
function mergeAll(items) {
  const by = { new: [], same: [], different: [] };
  for (const item of items) by[merge(...item)].push(item);
  const counts = `Imported: ${by.new.length} new, ${by.same.length} already here, ${by.different.length} different.`;
  if (!by.different.length) return [counts];

  function useTheFile() {
    for (const item of by.different) replace(...item, WHY.replaced);
    choice.textContent = "The file's versions are now in use. This browser's are under Other versions.";
  }

  const names = by.different.flatMap(([kind, name], index) => [index ? ", " : "", placeOf(kind, name)]);
  const choice = make("p", {}, "This browser's versions are still in use. The file's are under Other versions. ");
  choice.append(button("Use the file's versions", useTheFile));
  return [`${counts} They differ in `, ...names, ".", choice];
}

function placeOf(kind, name) {
  if (kind === "edit") return `an edit in ${name.split(".")[0]}`;
  if (kind === "drill") return name.split("\n")[0];
  return exercises[name] ? make("a", { href: exercises[name].href }, `exercise ${exercises[name].number}`) : name;
}
