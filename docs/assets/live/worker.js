// Start Python, and pass each request to page/worker.py.
const RUNTIME = new URL("../runtime/", import.meta.url);
const WASM = "pyodide.asm.wasm";

// python.js then ends this worker. `files` are those that may be the cause.
const crash = (error, files) => postMessage({ crash: error.message || String(error), files });

// Pyodide would wait for ever on WebAssembly that is of the wrong type, absent or damaged.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (download, imports) => {
  try {
    const response = await download;
    if (response.headers.get("Content-Type") === "application/wasm") return await instantiateStreaming(response, imports);
    return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  } catch (error) {
    crash(error, [WASM]);
  }
};

// Synchronous, so that Python can ask for a library in the middle of an import.
function unpack(pyodide, name) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(name, RUNTIME), false);
    request.responseType = "arraybuffer";
    request.send();
    pyodide.unpackArchive(request.response, "zip");
  } catch {
    crash(`${name} could not be unpacked`, [name]); // not raised in Python, where it would count against the answer
  }
}

async function start(modules) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(modules.map((url) => import(url)));
  const pyodide = await loadPyodide({ indexURL: RUNTIME.href, createPyodideModule });
  unpack(pyodide, "credalnb.zip");
  const worker = pyodide.pyimport("page.worker");
  worker.load_on_import((name) => unpack(pyodide, `${name}.zip`));
  return worker;
}

let ready;

self.onmessage = async ({ data: { modules, request } }) => {
  if (modules) {
    ready = start(modules);
    return ready.catch((error) => crash(error, ["pyodide-lock.json", "python_stdlib.zip"]));
  }
  try {
    postMessage(JSON.parse((await ready).answer(request)));
  } catch (error) {
    crash(error);
  }
};
