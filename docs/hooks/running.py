"""Run a chapter once, in a way that exercises both of its notebooks, and check what it shows."""

import os
import re
import tempfile
import textwrap
from pathlib import Path

from jupyter_client.manager import AsyncKernelManager
from mkdocs.exceptions import PluginError
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from credalnb.course.chapters import Cell

CELL_SECONDS = 180
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def runnable(cell: Cell) -> str:
    """Claims run inside a function: the notebooks lack them, so nothing may lean on their names."""
    if "claims" not in cell.tags:
        return cell.text
    return f"def _claims():\n{textwrap.indent(cell.text, '    ')}\n_claims()"


def run(name: str, cells: list[Cell]) -> list[list]:
    """Run the student's notebook, then the exercises again with solutions. Outputs, by cell."""
    code = [cell for cell in cells if cell.is_code]
    order = [cell for cell in code if "solution" not in cell.tags]
    order += [cell for cell in code if cell.exercise]
    notebook = new_notebook(cells=[new_code_cell(runnable(cell)) for cell in order])
    try:
        execute(notebook)
    except CellExecutionError as error:
        raise PluginError(f"{name}: {COLOUR.sub('', str(error))}") from None
    outputs: dict[int, list] = {}
    for cell, executed in zip(order, notebook.cells, strict=True):
        outputs.setdefault(id(cell), executed.outputs)
    return [outputs.get(id(cell), []) for cell in cells]


def execute(notebook) -> None:
    """Use a fresh kernel in an empty folder, as on a student's machine."""
    with tempfile.TemporaryDirectory() as folder:
        # Kernels that start together can race for a port; files cannot collide.
        channel = {"transport": "ipc", "ip": str(Path(folder, ".kernel"))}
        manager = AsyncKernelManager(**(channel if os.name == "posix" else {}))
        client = NotebookClient(notebook, manager, timeout=CELL_SECONDS, coalesce_streams=True)
        client.execute(cwd=folder, cleanup_kc=True, env={**os.environ, "OMP_NUM_THREADS": "1"})
