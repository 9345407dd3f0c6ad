// Call a function of the package or of docs/page/. Python runs in a worker, which the first call starts.
// `download` and `moduleUrl` are from start.js.
const RUNTIME = new URL("../runtime/", import.meta.url);
let worker = null; // a promise of it
let hasAnswered = false;
const waiting = []; // the worker answers in order

export const isStarted = () => hasAnswered;

export function start() {
  if (worker) return;
  const own = (worker = launch());
  own.catch((error) => worker === own && stop(error));
}

async function launch() {
  const paths = ["../live/worker.js", "pyodide.mjs", "pyodide.asm.mjs"];
  const [script, ...modules] = await Promise.all(paths.map((path) => moduleUrl(new URL(path, RUNTIME))));
  const launched = new Worker(script, { type: "module" });
  launched.onerror = (event) => stop(causeOf({ crash: event.message ?? "the browser refused its worker" }));
  launched.onmessage = ({ data }) => {
    if (data.crash) return stop(causeOf(data));
    hasAnswered = true;
    if ("error" in data) waiting.shift().reject(new Error(data.error));
    else waiting.shift().resolve(data.value);
  };
  launched.postMessage({ modules });
  return launched;
}

// Ask for the files that the worker was loading, since the server's answer says more than a crash.
async function causeOf({ crash, files = [] }) {
  try {
    for (const name of files) await download(new URL(name, RUNTIME));
  } catch (error) {
    return error;
  }
  const suspects = files.length ? ` If it fails again, one of these is damaged: ${files.join(", ")}.` : "";
  return new Error(`Python stopped (${crash}). Try again.${suspects}`);
}

// `name` is dotted, as in "page.cells.run". The arguments and the result are JSON values.
export function call(name, ...args) {
  start();
  worker.then((launched) => launched.postMessage({ request: JSON.stringify({ name, args }) })).catch(() => {});
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

// Only ending the worker stops a loop: an interrupt needs headers that static hosts do not send.
export async function stop(reason = new DOMException("Stopped.", "AbortError")) {
  worker?.then((launched) => launched.terminate()).catch(() => {});
  worker = null;
  hasAnswered = false;
  for (const { reject } of waiting.splice(0)) reject(await reason);
}
