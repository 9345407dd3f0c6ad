// Tie an input to the saved work, which every tab shows as it is now.
// An input has get() and set(work), where no work is null, and describe(work) for a reader.
import { button, make } from "./elements.js";
import { allKept, load, save, watch } from "./saved.js";
import { WHY, replace } from "./versions.js";

const warning = make("p", { className: "not-kept", role: "alert" });
warning.append("This browser does not keep your work. Save it as a file, at the end of this page, before you leave.");
watch(() => {
  if (allKept()) warning.remove();
  else if (!warning.isConnected) document.querySelector("article").append(warning);
});

// `result` is where the verdict shows, for work that gets one.
export function keptWork({ kind, name, input, result }) {
  const reset = button("Reset", () => {
    replace(kind, name, { work: null }, WHY.reset);
    undo.focus();
  });
  const undo = button("Undo Reset", () => {
    use(lastAside());
    reset.focus();
  });
  const versions = make("details", { className: "versions" });
  let seen = null; // the saved work that this tab knows of
  let shownVerdict, shownAside;

  const lastAside = () => load(kind, name).aside?.at(-1);
  const use = (version) => replace(kind, name, version, WHY.replaced);

  function show() {
    const { work = null, state, said, aside = [] } = load(kind, name);
    seen = work;
    if (input.get() !== work) input.set(work);
    reset.hidden = !work;
    undo.hidden = Boolean(work) || lastAside()?.why !== WHY.reset;
    showVersions(aside.filter((version) => version.work !== work));
    const verdict = JSON.stringify([work, state, said]);
    if (!result || result.isRunning() || verdict === shownVerdict) return;
    result.say(state ? said : "", state);
    shownVerdict = verdict;
  }

  function showVersions(aside) {
    if (shownAside === JSON.stringify(aside)) return;
    shownAside = JSON.stringify(aside);
    const rows = aside.map((version) =>
      make("div", {}, `${version.why} `, button("Use this", () => use(version)), make("pre", {}, input.describe(version.work))),
    );
    versions.replaceChildren(make("summary", {}, `Other versions (${aside.length})`), ...rows.reverse());
    versions.hidden = !aside.length;
  }

  input.onChange = () => {
    const work = input.get();
    const saved = load(kind, name).work ?? null;
    if (work !== saved) replace(kind, name, { work }, saved !== seen && WHY.tab);
  };

  // `judge` shows a verdict on some work, and gives { state, said } unless it was stopped.
  async function check(judge) {
    show();
    const work = seen;
    const verdict = await judge(work);
    const saved = load(kind, name);
    if ((saved.work ?? null) !== work) {
      shownVerdict = null; // the work changed meanwhile, so this verdict must go
      show();
    } else if (verdict && work) {
      const { state, said } = verdict;
      shownVerdict = JSON.stringify([work, state, said]);
      save(kind, name, { ...saved, state, said });
    }
  }

  watch(show);
  return { buttons: [reset, undo], versions, check };
}
