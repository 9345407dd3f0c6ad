// How many exercises are right, in this chapter and beside every chapter in the menu.
import { make } from "./elements.js";
import { exercises } from "./exercises.js";
import { loadAll } from "./saved.js";

// `names` are the exercises of this chapter.
export function showProgress(names) {
  const answers = loadAll("answer");
  const countRight = (some) => some.filter((name) => answers[name]?.state === "right").length;
  for (const place of document.querySelectorAll("p.progress")) {
    place.replaceChildren(
      make("progress", { max: names.length, value: countRight(names), ariaHidden: "true" }),
      make("a", { href: "#exercises" }, `${countRight(names)} of ${names.length} exercises right`),
    );
  }
  for (const link of document.querySelectorAll(".md-nav--primary a[href]:not([href*='#'])")) {
    const page = `${link.href}#`;
    const own = Object.keys(exercises).filter((name) => exercises[name].href.startsWith(page));
    link.dataset.progress = countRight(own) ? `${countRight(own)}/${own.length}` : "";
  }
}
