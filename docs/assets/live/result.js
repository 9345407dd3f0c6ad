// Where a cell or a drill shows what its run gave, in place of the output that the page was built with.
import { button, make } from "./elements.js";
import { call, isStarted, stop } from "./python.js";

export const STARTING = "Starting Python, which takes a few seconds…";

export function resultArea(root) {
  const area = make("div", { className: "result", role: "status" });
  const stopButton = Object.assign(button("Stop", () => stop()), { hidden: true });

  const isRunning = () => !stopButton.hidden;

  function say(text, state = "note") {
    area.replaceChildren(text && make("p", { className: "said" }, text));
    root.dataset.state = text ? state : "";
  }

  // What a Python function returns, or nothing if it was stopped or could not start.
  async function ask(name, ...args) {
    if (isRunning()) return;
    say(isStarted() ? "Running…" : STARTING, "running");
    stopButton.hidden = false;
    try {
      return await call(name, ...args);
    } catch (error) {
      say(error.message, "stopped");
    } finally {
      if (document.activeElement === stopButton) root.querySelector(".run").focus();
      stopButton.hidden = true;
    }
  }

  // The same for a function that returns { html, state }, which is then shown.
  async function run(name, ...args) {
    const outcome = await ask(name, ...args);
    if (!outcome) return;
    say("It ran, and shows nothing.");
    if (outcome.html) area.innerHTML = outcome.html;
    root.dataset.state = outcome.state ?? "done";
    if (area.querySelector(".rich")) window.MathJax?.typesetPromise([area]);
    return outcome;
  }

  return { area, stopButton, say, ask, run, isRunning };
}
