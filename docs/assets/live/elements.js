// Make an element, as in make("button", { onclick }, "Run"). Text stays text.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);

// A field for a value, which a phone's keyboard must not mend.
export function field(ariaLabel, oninput, onEnter) {
  const input = make("input", { type: "text", ariaLabel, autocomplete: "off", spellcheck: false, oninput });
  for (const help of ["autocapitalize", "autocorrect"]) input.setAttribute(help, "off");
  if (onEnter) input.addEventListener("keydown", (event) => event.key === "Enter" && onEnter());
  return input;
}
