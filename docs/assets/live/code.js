// The input of a cell of code: its listing, which turns into an editor when the reader asks.
import { button, make } from "./elements.js";

export function codeInput({ cell, listing, label, onRun, onError }) {
  const shown = listing.querySelector("code");
  const coloured = shown.innerHTML;
  const edit = button("Edit", open);
  let code = cell.code;
  let editor = null;

  if (cell.role === "answer") shown.addEventListener("click", () => getSelection().isCollapsed && open());

  async function open() {
    listing.closest("details")?.setAttribute("open", "");
    try {
      const { createEditor } = await import(await moduleUrl(new URL("../runtime/editor.js", import.meta.url)));
      editor ??= replaceListing(createEditor);
      editor.focus();
    } catch (error) {
      onError(error);
    }
  }

  function replaceListing(createEditor) {
    const parent = make("div", { className: "editor" });
    const keys = make("p", { className: "keys" }, "Shift+Enter runs it. Esc and then Tab leaves the editor.");
    listing.replaceWith(parent, keys);
    edit.hidden = true;
    return createEditor({ parent, code, label, onRun, onChange });
  }

  function onChange(text) {
    if (text === code) return; // the change was `set`, not the reader
    code = text;
    input.onChange();
  }

  const input = {
    buttons: [edit],
    get: () => (code === cell.code ? null : code),
    describe: (work) => work,
    set(work) {
      code = work ?? cell.code;
      if (editor) {
        const to = editor.state.doc.length;
        code = editor.state.toText(code).toString(); // with the editor's own line ends
        editor.dispatch({ changes: { from: 0, to, insert: code } });
      } else if (work === null) shown.innerHTML = coloured;
      else shown.textContent = work;
    },
  };
  return input;
}
