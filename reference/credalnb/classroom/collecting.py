"""Read all that a class handed in: a folder, or a zip, which is never unpacked onto the disk."""

import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from credalnb.classroom.submissions import Submission, read_submission
from credalnb.errors import InputError

MB = 10**6
MAX_FILES, MAX_ZIP, MAX_FILE = 20_000, 1000 * MB, 50 * MB
# A dot and a space start no hidden file: platforms put "." for the name that a student lacks.
HIDDEN = re.compile(r"\.+[^. ].*|Thumbs\.db|desktop\.ini")
# What zipfile raises for damage, a password or a way of packing that it lacks.
UNREADABLE = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError


def collect(work: Path) -> list[Submission]:
    """Every file, in the order of its name, but for hidden ones such as Jupyter's checkpoints."""
    if work.is_dir():
        return from_folder(work)
    try:
        return from_zip(work)
    except InputError:
        raise
    except (*UNREADABLE, OSError) as error:
        raise InputError(
            f"{work} is neither a folder nor a zip that can be read ({error}); "
            "download it again, or unzip it and give the folder"
        ) from None


def from_folder(folder: Path) -> list[Submission]:
    """Subfolders are read too."""
    found = []
    for path in sorted(folder.rglob("*")):
        name = os.fsencode(path.relative_to(folder).as_posix()).decode(errors="backslashreplace")
        if path.is_file() and not is_hidden(name):
            try:
                found.append(read_file(name, path.stat().st_size, path.read_bytes))
            except OSError as error:
                found.append(Submission(name, str(error.strerror)))
    return found


def from_zip(path: Path) -> list[Submission]:
    """The limits are checked before anything is unpacked."""
    too_large = InputError(
        f"{path} is past the limit of {MAX_FILES:,} files or {MAX_ZIP // MB:,} MB unpacked; "
        "download the work in smaller parts"
    )
    if path.stat().st_size > MAX_ZIP:
        raise too_large
    with zipfile.ZipFile(path) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_ZIP:
            raise too_large

        def unpack(member: zipfile.ZipInfo) -> bytes:
            with archive.open(member) as stream:
                return stream.read(member.file_size + 1)  # bounded, even if the size is false

        names = [member.filename.replace("\\", "/") for member in members]  # PowerShell writes \
        return [
            read_file(name, member.file_size, partial(unpack, member))
            for name, member in zip(names, members, strict=True)
            if not name.endswith("/") and not is_hidden(name)
        ]


def read_file(name: str, size: int, content: Callable[[], bytes]) -> Submission:
    """One student's huge file must not stop the marking of the others."""
    if size > MAX_FILE:
        return Submission(name, f"it is larger than {MAX_FILE // MB} MB")
    return read_submission(name, content())


def is_hidden(name: str) -> bool:
    """Is the file, or a folder above it, one that nobody meant to hand in?"""
    return any(HIDDEN.fullmatch(part) for part in name.split("/"))


def is_work(file: Submission) -> bool:
    """Is it a notebook or an export, even a damaged one?"""
    return not file.problem or file.file.lower().endswith((".ipynb", ".json"))
