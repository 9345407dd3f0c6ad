"""Write course material into a folder without touching anything that is already there."""

from collections.abc import Mapping
from os.path import lexists
from pathlib import Path
from typing import Annotated

from typer import Argument

from credalnb.cli.files import check_ours, write_file
from credalnb.cli.messages import remark

FolderArgument = Annotated[
    Path, Argument(metavar="FOLDER", help="Where to write. It is made if need be.")
]


def solutions_folder(folder: Path) -> Path:
    """Where the solutions go: beside the folder that students get, and never inside it."""
    for path in filter(Path.exists, (folder / "solutions", folder / "answer_key.html")):
        remark(f"warning: {path} is inside {folder}; move it out before you share that folder")
    named = folder.resolve() if folder.name in ("", "..") else folder
    return named.parent / f"{named.name}-solutions"


def differing(files: Mapping[Path, str]) -> list[Path]:
    """The paths that already hold something other than their text."""
    return [
        path
        for path, text in files.items()
        if lexists(path) and not (path.is_file() and path.read_bytes() == text.encode())
    ]


def write_missing(files: Mapping[Path, str]) -> list[Path]:
    """Write the files that are not there yet, and return their paths."""
    missing = [path for path in files if not lexists(path)]
    for path in missing:  # before any is written
        check_ours(path, None)
    for path in missing:
        write_file(path, files[path])
    return missing
