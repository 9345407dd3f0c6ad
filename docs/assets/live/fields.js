// The input of an answer that is a value: its cell, with a field in place of each `...`.
import { codeInput } from "./code.js";
import { field, make } from "./elements.js";

const IMPORT = "from credalnb.course.typed import typed\n";
const FILLED = /typed\(("(?:[^"\\]|\\.)*"), globals\(\)\)|\.\.\./g;

// Its work is the cell's code. Code that the fields cannot show, as from an earlier edition of
// the exercise, is shown as code.
export function fieldsInput(options) {
  const { cell, listing, label, onRun } = options;
  const [opening, ...after] = cell.around;
  const fields = after.map((_, index) =>
    field(after.length > 1 ? `${label}, part ${index + 1}` : label, () => input.onChange(), onRun),
  );
  const withoutCheck = (text) => text.replace(/\s*^check\(.*$/m, "");
  const parts = fields.flatMap((field, index) => [field, withoutCheck(after[index])]);
  const asFields = make("div", { className: fields.length > 1 ? "fields several" : "fields" }, opening, ...parts);
  const asCode = make("div", { hidden: true });
  listing.replaceWith(asFields, asCode);
  asCode.append(listing);
  const code = Object.assign(codeInput(options), { onChange: () => input.onChange() });

  function codeFrom(values) {
    if (!values.join("").trim()) return null;
    const filled = values.map((value) => (value.trim() ? `typed(${JSON.stringify(value)}, globals())` : "..."));
    return IMPORT + opening + filled.map((value, index) => value + after[index]).join("");
  }

  function valuesFrom(work) {
    if (work === null) return fields.map(() => "");
    try {
      const values = [...work.matchAll(FILLED)].map(([, text]) => (text ? JSON.parse(text) : ""));
      return codeFrom(values) === work ? values : null;
    } catch {
      return null; // a string in Python's notation that is not JSON's
    }
  }

  const input = {
    buttons: [],
    get: () => (asFields.hidden ? code.get() : codeFrom(fields.map((field) => field.value))),
    describe: (work) => valuesFrom(work)?.join("\n") ?? work,
    set(work) {
      const values = valuesFrom(work);
      [asFields.hidden, asCode.hidden] = [!values, Boolean(values)];
      if (values) fields.forEach((field, index) => (field.value = values[index]));
      else code.set(work);
    },
  };
  return input;
}
