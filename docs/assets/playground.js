// The playground. Its state is in the address, and docs/page/playground.py turns that into HTML.
import { call, start, stop } from "./live/python.js";

const PAUSE = 250; // milliseconds without a key before typing counts
const PATIENCE = 3000; // milliseconds after which a new state ends the work on an old one
const STOPS = "0.00001 0.0001 0.001 0.002 0.005 0.01 0.02 0.03 0.05 0.07 0.1 0.15 0.2 0.25 0.3 0.35 0.4 0.45 0.5".split(" ");
const PARTS = ["form", "slider", "menus", "status", "error", "result"];
const [form, slider, menus, status, error, result] = PARTS.map((name) => document.getElementById(`play-${name}`));
const isState = (hash) => !hash || hash.includes("="); // and not a link to a heading
let state = new URLSearchParams();
let wanted = ""; // the state that is shown, or is on its way
let running = null; // the state that Python is working on
let typingIn = null;
let timer;
let pasted = null; // the table's row with no class, when the menus were last shown
let isTableEdited = false; // since then

// Python gets one state at a time, and skips those that have passed meanwhile.
async function draw() {
  if (wanted === String(state)) return;
  const asked = (wanted = String(state));
  result.ariaBusy = "true";
  status.textContent = "Working…";
  setTimeout(() => running !== null && running !== wanted && stop(), PATIENCE);
  await call("builtins.int").catch(() => {}); // returns once Python has loaded and is free
  if (asked !== wanted) return;
  running = asked;
  const view = await call("page.playground.view", asked).catch(({ message }) => ({ result: "", error: message }));
  running = null;
  if (asked !== wanted) return;
  if (isTableEdited && view.pasted && view.pasted !== pasted) forgetTheMenus();
  if (asked === wanted) show(view);
}

// What was chosen for one row to classify must not change the next that is pasted.
function forgetTheMenus() {
  state = new URLSearchParams([...state].filter(([name]) => !name.startsWith("row.")));
  history.replaceState(null, "", `#${state}`);
  draw();
}

function show(view) {
  if ("menus" in view) showMenus(view.menus);
  if (view.result || view.pasted) [pasted, isTableEdited] = [view.pasted, false];
  if (view.epsilon) showSlider(view.epsilon);
  result.innerHTML = view.result;
  result.ariaBusy = "false";
  error.textContent = view.error;
  status.textContent = result.querySelector(".answer")?.textContent ?? "";
}

// At the stop that is nearest to ε.
function showSlider(epsilon) {
  const distances = STOPS.map((stop) => Math.abs(Math.log(stop / epsilon)));
  slider.value = distances.indexOf(Math.min(...distances));
  slider.ariaValueText = form.elements.epsilon.value;
}

// The answer follows the slider at once, and the address when it rests.
function slide() {
  state.set("epsilon", (form.elements.epsilon.value = slider.ariaValueText = STOPS[slider.value]));
  draw();
}

// Menus are replaced only if they differ, so that one that is open stays open.
function showMenus(html) {
  const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
  const contents = (box) => [...box.querySelectorAll("select")].map((m) => [m.name, m.value, m.textContent]);
  if (JSON.stringify(contents(fresh)) === JSON.stringify(contents(menus))) return;
  const focused = menus.contains(document.activeElement) && document.activeElement.name;
  menus.replaceChildren(...fresh.childNodes);
  if (focused) form.elements.namedItem(focused)?.focus();
}

// Each change is a step in the history. One spell of typing is one step.
function record(field) {
  clearTimeout(timer);
  if (field.name === "table") isTableEdited = true;
  state.set(field.name, field.type === "checkbox" ? (field.checked ? "yes" : "no") : field.value);
  if (`#${state}` !== location.hash) history[field === typingIn ? "replaceState" : "pushState"](null, "", `#${state}`);
  typingIn = field;
  draw();
}

function restore() {
  if (!isState(location.hash)) return;
  clearTimeout(timer);
  [typingIn, pasted, isTableEdited] = [null, null, false];
  state = new URLSearchParams(location.hash.slice(1));
  for (const field of form.querySelectorAll("input[name], textarea")) {
    const value = state.get(field.name);
    if (field.type === "checkbox") field.checked = value === null ? field.defaultChecked : value === "yes";
    else field.value = value ?? field.defaultValue;
  }
  draw();
}

form.addEventListener("input", ({ target }) => {
  clearTimeout(timer);
  if (target === slider) slide();
  timer = setTimeout(record, PAUSE, target === slider ? form.elements.epsilon : target);
});
form.addEventListener("change", ({ target }) => {
  if (target === slider) return; // which fires at each arrow key
  record(target);
  typingIn = null;
});
form.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  history.pushState(null, "", `#${target.value}`);
  restore();
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("focusin", start, { once: true });
addEventListener("popstate", restore);
slider.max = STOPS.length - 1;
showSlider(form.elements.epsilon.defaultValue);
form.querySelector("fieldset").disabled = false;
restore();
