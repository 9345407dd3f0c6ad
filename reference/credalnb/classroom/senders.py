"""Say who sent each file. Only an exact match counts, and a file that has none is nobody's."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from credalnb.classroom.submissions import Submission
from credalnb.course.drills import plain_id

# Student One_12_assignsubmission_file/FILE, or the same with _ in place of /.
MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<number>\d+)_assignsubmission_")
# onestudent_LATE_11_901_FILE, in which 11 is the student and 901 the upload.
CANVAS = re.compile(
    r"(?P<name>[^/A-Z]+?)(?:_LATE|_late)?_(?P<number>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_[^/]+|text\.html|link\.html)"
)


@dataclass(frozen=True)
class Sender:
    """A platform's student, by their number, or else a folder's name or an id.

    `page` starts the name of their page of feedback, as their platform needs it to take it back.
    """

    platform: str
    key: str
    name: str = field(compare=False)
    page: str = field(compare=False)


def typed_id(file: Submission) -> str:
    """The id that the student entered on the site, or "" if the file has none."""
    student = file.export.get("student")
    return student.strip() if isinstance(student, str) else ""


def called(name: str) -> Sender:
    """The student with this id, or the one whose folder has this name."""
    return Sender("", plain_id(name), name, safe(name))


def safe(name: str) -> str:
    """A name that every system takes as a part of a file's, and that holds no _ to split at."""
    return re.sub(r"[\W_]+", "-", name)[:50].strip("-") or "student"


def senders(files: Sequence[Submission], listed_ids: Collection[str]) -> list[Sender | None]:
    """For each file: the platform's word, or its folder, or the id in it, or an id as its name."""
    paths = without_common_folder([file.file for file in files])
    uploads = Counter(match["upload"] for path in paths if (match := CANVAS.fullmatch(path)))
    ids_by_folder = defaultdict(set)
    for file, path in zip(files, paths, strict=True):
        if typed_id(file):
            ids_by_folder[path.partition("/")[0]].add(plain_id(typed_id(file)))
    known_ids = set(listed_ids).union(*ids_by_folder.values())

    def sender(file: Submission, path: str) -> Sender | None:
        folder, _, inside = path.partition("/")
        canvas = CANVAS.fullmatch(path)
        if canvas and "_assignsubmission_" in canvas["name"]:  # Moodle's, with a FILE like Canvas's
            canvas = None
        if canvas and (not canvas["upload"] or uploads[canvas["upload"]] == 1):  # each has its own
            name, number = canvas["name"], canvas["number"]
            return Sender("Canvas", number, name, f"{safe(name)}_{number}_{canvas['upload'] or 0}")
        if moodle := MOODLE.search(file.file):
            name, number = moodle["name"], moodle["number"]
            return Sender("Moodle", number, name, f"{safe(name)}_{number}_assignsubmission_file")
        if inside and len(ids_by_folder[folder]) <= 1:  # with more ids, it is not one student's
            return called(folder)
        if typed_id(file):
            return called(typed_id(file))
        stem = PurePosixPath(path).stem
        return called(stem) if plain_id(stem) in known_ids else None

    return [sender(file, path) for file, path in zip(files, paths, strict=True)]


def without_common_folder(paths: list[str]) -> list[str]:
    """Zipping a folder puts it above all the files. One student's own folder must stay."""
    while len({path.partition("/")[0] for path in paths}) == 1 and all("/" in p for p in paths):
        inner = [path.partition("/")[2] for path in paths]
        if not any("/" in path or CANVAS.fullmatch(path) for path in inner):
            break
        paths = inner
    return paths
