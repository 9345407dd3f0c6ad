"""Run a chapter once, in a way that exercises both of its notebooks.

It runs in IPython, as a notebook does, but with no kernel: the caller gives it a new process.
"""

import contextlib
import faulthandler
import tempfile
import textwrap

import matplotlib
import nbformat
from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import publish_display_data
from IPython.utils.capture import capture_output
from mkdocs.exceptions import PluginError
from traitlets.config import Config

from credalnb.course.chapters import Cell

CELL_SECONDS = 180


class LastValue(DisplayHook):
    """Show a cell's last value in all its forms, as `display` would."""

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict, md_dict: dict | None = None) -> None:
        publish_display_data(format_dict)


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
    settings = Config(HistoryManager={"enabled": False}, InteractiveShell={"colors": "nocolor"})
    matplotlib.use("module://matplotlib_inline.backend_inline")  # as a kernel does
    outputs: dict[int, list] = {}
    # In an empty folder, as on a student's machine.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shell = InteractiveShell.instance(config=settings, displayhook_class=LastValue)
        for cell in order:
            outputs.setdefault(id(cell), execute(shell, name, runnable(cell)))
    return [outputs.get(id(cell), []) for cell in cells]


def execute(shell: InteractiveShell, name: str, code: str) -> list:
    """What a cell shows, in the format of a notebook's outputs."""
    faulthandler.dump_traceback_later(CELL_SECONDS, exit=True)
    with capture_output() as captured:
        result = shell.run_cell(code, store_history=True)
    faulthandler.cancel_dump_traceback_later()
    if not result.success:
        raise PluginError(f"{name}: this cell failed:\n\n{code}\n\n{captured.stdout}")
    streams = {"stdout": captured.stdout, "stderr": captured.stderr}
    outputs = [{"name": stream, "text": text} for stream, text in streams.items() if text]
    outputs += [{"data": shown.data} for shown in captured.outputs]
    return nbformat.from_dict(outputs)
