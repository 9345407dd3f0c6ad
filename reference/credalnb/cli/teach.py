"""What the commands for lecturers share: where their files go, and how they are written."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Argument

from credalnb.cli.files import check_output, write_file

FolderArgument = Annotated[
    Path, Argument(metavar="FOLDER", help="Where to write. It is made if need be.")
]


def beside(path: Path, ending: str) -> Path:
    """The folder PATH-ending. It is never inside a folder that students get or handed in."""
    named = path.resolve() if path.name in ("", "..") else path
    return named.parent / f"{named.stem if named.is_file() else named.name}-{ending}"


def holds(path: Path, text: str) -> bool:
    """Is the file there, with just this text?"""
    return path.is_file() and path.read_bytes() == text.encode()


def write_all(files: Mapping[Path, str], overwrite: bool = False) -> None:
    """Write the files that are new or changed, or none if one of them is refused."""
    changed = [path for path, text in files.items() if not holds(path, text)]
    for path in changed:
        check_output(path, overwrite)
    for path in changed:
        write_file(path, files[path])
