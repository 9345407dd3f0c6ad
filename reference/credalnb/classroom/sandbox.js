// The sandbox: Pyodide under Deno, which may read one folder and do nothing else. sandbox.py fills
// that folder. interpreter.py sends a line for each request, and marker.py answers.
import createModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

if (typeof WorkerGlobalScope !== "undefined") await serve();
else if (Deno.args[0] === "prepare") await prepare(Deno.args.slice(1));
else await relay();

// Once for each run, with no student's code: do what all would repeat, and save the memory.
async function prepare(exercises) {
  const pyodide = await restore({ _makeSnapshot: true });
  pyodide.runPython(`from credalnb.classroom import marker; marker.prepare(${JSON.stringify(exercises)})`);
  Deno.writeFileSync("memory", pyodide.makeMemorySnapshot());
}

// Python runs in a worker, so that this thread can end the process if `mark` has gone.
async function relay() {
  const worker = new Worker(import.meta.url, { type: "module" });
  await new Promise((resolve) => (worker.onmessage = resolve));
  worker.onmessage = ({ data }) => console.log("%s", data);
  let pending = "";
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    const lines = (pending + text).split("\n");
    pending = lines.pop();
    for (const line of lines) worker.postMessage(line);
  }
  Deno.exit();
}

// If Python itself fails, the error ends the process.
async function serve() {
  const pyodide = await restore({ stdin: () => null, stdout() {}, stderr() {} });
  pyodide.pyimport("credalnb.course.libraries").load_on_import((name) => unpack(pyodide, name));
  const marker = pyodide.pyimport("credalnb.classroom.marker").Marker((line) => postMessage(line));
  self.onmessage = ({ data }) => postMessage(marker.answer(data));
  postMessage("listening");
}

// Go on from saved memory, as runtime_recipe/snapshot.js makes it. Files are no part of that.
async function restore(options) {
  const pyodide = await loadPyodide({
    ...options,
    _loadSnapshot: Deno.readFileSync("memory"),
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      module.growMemory(settings.INITIAL_MEMORY); // Pyodide makes no room for a large snapshot
      return module;
    },
  });
  for (const name of ["mpmath", "sympy"]) pyodide.FS.writeFile(`/${name}.zip`, Deno.readFileSync(`${name}.zip`));
  unpack(pyodide, "credalnb");
  return pyodide;
}

function unpack(pyodide, name) {
  pyodide.unpackArchive(Deno.readFileSync(`${name}.zip`), "zip");
}
