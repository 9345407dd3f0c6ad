"""`credalnb notebooks`: the course as Jupyter notebooks."""

from os.path import lexists
from pathlib import Path
from typing import Annotated

from typer import Option

from credalnb.cli.output import say
from credalnb.cli.teach import FolderArgument, beside, holds, write_all
from credalnb.wording import counted


def notebooks(
    folder: FolderArgument,
    solutions: Annotated[
        bool, Option("--solutions", help="Also write solved copies, into FOLDER-solutions.")
    ] = False,
) -> None:
    """Write the course's chapters as Jupyter notebooks.

    A file that is already there is never overwritten. For a fresh copy of a notebook, rename
    yours and run the command again.
    """
    write_notebooks(folder, solved=False)
    if solutions:
        write_notebooks(beside(folder, "solutions"), solved=True)


def write_notebooks(folder: Path, solved: bool) -> None:
    """Write the notebooks that a folder lacks, and say what was kept."""
    from credalnb.classroom.notebooks import notebook
    from credalnb.course.chapters import chapter_files

    files = {folder / f"{path.stem}.ipynb": notebook(path, solved) for path in chapter_files()}
    written = {path: text for path, text in files.items() if not lexists(path)}
    write_all(written)
    there = len(files) - len(written)
    say(f"Wrote {counted(len(written), 'solved notebook' if solved else 'notebook')} to {folder}.")
    if there:
        say(f"Kept {counted(there, 'notebook')} that {'was' if there == 1 else 'were'} there.")
    for path, text in files.items():
        if not holds(path, text):
            say(f"  {path} differs from a fresh copy; to get one, rename it and run this again.")
