// A reader's work on one cell or drill is saved as { work, state, said, aside }: its text, its
// verdict, and its other versions. Only typing over a version drops it. All else sets it aside.
import { allKept, load, save, startingWith } from "./saved.js";

export const WHY = {
  reset: "Before Reset",
  tab: "From another tab",
  imported: "From an imported file",
  replaced: "Before you chose another version",
};

const withVersion = (aside, version) => [...aside.filter(({ work }) => work !== version.work), version];

// Make a version the current one. With a reason, the one before it is set aside.
export function replace(kind, name, { work, state, said }, why) {
  let { aside = [], ...before } = load(kind, name);
  if (why && before.work) aside = withVersion(aside, { ...before, why });
  if (why) aside = aside.filter((version) => version.work !== work);
  save(kind, name, { work, state, said, aside });
}

// Take in a version from elsewhere. Says whether it is "new", the "same", or "different" and so set aside.
export function merge(kind, name, version) {
  const { aside = [], ...own } = load(kind, name);
  const outcome = !own.work ? "new" : own.work === version.work ? "same" : "different";
  if (outcome === "different") save(kind, name, { ...own, aside: withVersion(aside, { ...version, why: WHY.imported }) });
  else if (outcome === "new" || !own.state) replace(kind, name, version);
  return outcome;
}

// Version 1 kept the work of all an origin's sites together. Each takes a copy once, and deletes nothing.
function carryOver() {
  if (load("site", "version 1").isCarriedOver) return;
  for (const [name, { code, state, said }] of Object.entries(startingWith("credalnb:1:answer:"))) {
    // `said` began with all that the cell printed.
    merge("answer", name, { work: code, state, said: said?.slice(Math.max(0, said.search(/^[✓✗]/m))) });
  }
  for (const [name, { code }] of Object.entries(startingWith("credalnb:1:edit:"))) {
    const [chapter, , checksum] = name.split("."); // between them stood the cell's index
    merge("edit", `${chapter}.${checksum}`, { work: code });
  }
  save("site", "version 1", { isCarriedOver: allKept() });
}

carryOver();
