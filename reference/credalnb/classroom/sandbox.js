// The sandbox: Pyodide under Deno, which may read the files named here and do nothing else.
// interpreter.py sends it one line for each request, and marker.py answers.

if (typeof WorkerGlobalScope !== "undefined") serve();
else if (Deno.args[0] === "prepare") await prepare(...Deno.args.slice(1));
else await relay(Deno.args);

// Once for each run, with no student's code: do what all would repeat, and save the memory.
async function prepare(runtime, ownCode, memory, prepared, ...exercises) {
  const pyodide = await restore(runtime, ownCode, memory, { _makeSnapshot: true });
  pyodide.runPython(`from credalnb.classroom import marker; marker.prepare(${JSON.stringify(exercises)})`);
  Deno.writeFileSync(new URL(prepared), pyodide.makeMemorySnapshot());
}

// Python runs in a worker, so that this thread can end the process if `mark` has gone.
async function relay(files) {
  const worker = new Worker(import.meta.url, { type: "module" });
  await new Promise((resolve) => (worker.onmessage = resolve));
  worker.onmessage = ({ data }) => console.log("%s", data);
  worker.postMessage(files);
  let pending = "";
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    const lines = (pending + text).split("\n");
    pending = lines.pop();
    for (const line of lines) worker.postMessage(line);
  }
  Deno.exit();
}

// The first message names the files. If Python itself fails, the error ends the process.
function serve() {
  self.onmessage = ({ data: files }) => {
    const marker = startMarker(...files);
    self.onmessage = async ({ data }) => postMessage((await marker).answer(data));
  };
  postMessage("listening");
}

async function startMarker(runtime, ownCode, memory) {
  const pyodide = await restore(runtime, ownCode, memory, { stdin: () => null, stdout() {}, stderr() {} });
  const unpack = (name) => pyodide.unpackArchive(read(`${runtime}/${name}.zip`), "zip");
  pyodide.pyimport("credalnb.course.libraries").load_on_import(unpack);
  return pyodide.pyimport("credalnb.classroom.marker").Marker((line) => postMessage(line));
}

// Go on from saved memory, as runtime_recipe/snapshot.js makes it. Files are no part of that.
async function restore(runtime, ownCode, memory, options) {
  const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
  const { default: createModule } = await import(`${runtime}/pyodide.asm.mjs`);
  const pyodide = await loadPyodide({
    ...options,
    _loadSnapshot: read(memory),
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      module.growMemory(settings.INITIAL_MEMORY); // Pyodide makes no room for a large snapshot
      return module;
    },
  });
  for (const name of ["mpmath", "sympy"]) pyodide.FS.writeFile(`/${name}.zip`, read(`${runtime}/${name}.zip`));
  pyodide.unpackArchive(read(ownCode), "zip");
  return pyodide;
}

function read(url) {
  return Deno.readFileSync(new URL(url));
}
