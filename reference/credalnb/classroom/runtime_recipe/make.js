// Fill the folder made/ with Pyodide, and with an archive of each wheel that pip has downloaded.
import { loadPyodide } from "pyodide";

const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];
const IMPORT_NAMES = { ipython: "IPython", pymdown_extensions: "pymdownx" };

for (const name of PYODIDE) Deno.copyFileSync(`node_modules/pyodide/${name}`, `made/${name}`);

// Bytecode belongs to one version of Python, so Pyodide itself has to compile it.
const pyodide = await loadPyodide();
const { FS } = pyodide;
FS.mkdir("/made");
FS.writeFile("/made/python_stdlib.zip", Deno.readFileSync("made/python_stdlib.zip"));
for (const wheel of [...Deno.readDirSync(".")].filter(({ name }) => name.endsWith(".whl"))) {
  const [project] = wheel.name.split("-");
  FS.writeFile(`/made/${IMPORT_NAMES[project] ?? project}.zip`, Deno.readFileSync(wheel.name));
}
pyodide.runPython(Deno.readTextFileSync("precompile.py"));
for (const name of FS.readdir("/made").filter((name) => name.endsWith(".zip"))) {
  Deno.writeFileSync(`made/${name}`, FS.readFile(`/made/${name}`));
}
