// The sandbox: Pyodide under Deno, which may read the runtime's files and do nothing else.
// interpreter.py sends it one line for each request, and marker.py answers.
//
// Python runs in a worker, so that this thread can end the process when `mark` has gone.

if (typeof WorkerGlobalScope === "undefined") await relay();
else await serve();

async function relay() {
  const worker = new Worker(import.meta.url, { type: "module" });
  await new Promise((resolve) => (worker.onmessage = resolve));
  worker.onmessage = ({ data }) => console.log("%s", data);
  worker.postMessage(Deno.args);
  let pending = "";
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    const lines = (pending + text).split("\n");
    pending = lines.pop();
    for (const line of lines) worker.postMessage(line);
  }
  Deno.exit();
}

async function serve() {
  let ready;
  // An error that reaches this handler is one of Python's own end, and it ends the process.
  self.onmessage = async ({ data }) => {
    if (!ready) return void (ready = start(...data));
    postMessage((await ready).answer(data));
  };
  postMessage("listening");
}

async function start(runtime, memory, ownCode) {
  const read = (url) => Deno.readFileSync(new URL(url));
  const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
  const { default: createModule } = await import(`${runtime}/pyodide.asm.mjs`);
  const pyodide = await loadPyodide({
    _loadSnapshot: read(memory), // runtime_recipe/snapshot.js made it
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      module.growMemory(settings.INITIAL_MEMORY); // Pyodide makes no room for a large snapshot
      return module;
    },
    stdin: () => null,
    stdout() {},
    stderr() {},
  });
  for (const name of ["mpmath", "sympy"]) pyodide.FS.writeFile(`/${name}.zip`, read(`${runtime}/${name}.zip`));
  const unpack = (url) => pyodide.unpackArchive(read(url), "zip");
  unpack(ownCode);
  pyodide.pyimport("credalnb.course.libraries").load_on_import((name) => unpack(`${runtime}/${name}.zip`));
  return pyodide.pyimport("credalnb.classroom.marker").Marker((line) => postMessage(line));
}
