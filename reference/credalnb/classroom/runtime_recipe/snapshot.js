// Save Pyodide's memory once it has started and imported sympy. To restore it takes a fifth of the
// time, and `mark` starts a Python for each student. Pyodide calls these options experimental, so
// try ../sandbox.js again whenever its pin changes.
const runtime = Deno.args[0];
const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
const pyodide = await loadPyodide({ _makeSnapshot: true });

// Files are no part of the memory: the sandbox puts these two back.
for (const name of ["mpmath", "sympy"]) {
  pyodide.FS.writeFile(`/${name}.zip`, Deno.readFileSync(new URL(`${runtime}/${name}.zip`)));
}
pyodide.runPython(`
import sys
sys.path += ["/mpmath.zip", "/sympy.zip"]
import dataclasses, difflib, faulthandler, fractions, gc, gzip, html, json, pkgutil, sympy
sympy.simplify("(x**2 - 1) / (x + 1)")  # it imports more as it works
gc.freeze()
`);
Deno.writeFileSync("made/memory", pyodide.makeMemorySnapshot());
