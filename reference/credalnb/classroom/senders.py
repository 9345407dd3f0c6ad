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
# onestudent_LATE_11_901_FILE, in which 11 is the student and 901 the upload. The name may be empty.
CANVAS = re.compile(
    r"(?P<name>[^/A-Z]*?)(?:_LATE|_late)?_(?P<number>[1-9]\d*)_"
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
    """For each file: the platform's word, a name on the list, its folder, or an id."""
    paths = [PurePosixPath(path) for path in without_common_folder([file.file for file in files])]
    typed = [plain_id(typed_id(file)) for file in files]
    known_ids = {*listed_ids, *typed} - {""}
    from_canvas = canvas_senders(dict(zip(paths, typed, strict=True)))
    ids_within: dict[PurePosixPath, set[str]] = defaultdict(set)
    for path, own in zip(paths, typed, strict=True):
        for folder in path.parents:
            names = names_given(path.relative_to(folder), own)
            ids_within[folder] |= {own, *map(plain_id, names)} & known_ids

    def sender(file: Submission, path: PurePosixPath) -> Sender | None:
        if path in from_canvas:
            return from_canvas[path]
        if moodle := MOODLE.search(file.file):
            name, number = moodle["name"], moodle["number"]
            return Sender("Moodle", number, name, f"{safe(name)}_{number}_assignsubmission_file")
        for name in names_given(path, typed_id(file)):
            if plain_id(name) in listed_ids:
                return called(name)
        for folder in reversed(path.parents[:-1]):
            if len(ids_within[folder]) <= 1:  # with more it is a group's, as late/ may be
                return called(folder.name)
        if typed_id(file):
            return called(typed_id(file))
        return called(path.stem) if plain_id(path.stem) in known_ids else None

    return [sender(file, path) for file, path in zip(files, paths, strict=True)]


def names_given(path: PurePosixPath, id_inside: str) -> tuple[str, ...]:
    """What in a path may name a student: the folders, and the file's name if it holds no id."""
    return path.parent.parts if id_inside else (*path.parent.parts, path.stem)


def canvas_senders(ids: dict[PurePosixPath, str]) -> dict[PurePosixPath, Sender]:
    """The files that Canvas named, of some paths with the id in each.

    People name files alike, such as week_1_2027001_answers.json. But Canvas gives each upload its
    own number and each student one name, and a download of several students has several names.
    """
    matches = {
        path: match
        for path in ids
        if (match := CANVAS.fullmatch(path.name))
        and "_assignsubmission_" not in f"{path.parent}/{match['name']}"  # that is Moodle's
    }
    uploads = Counter(match["upload"] for match in matches.values())
    names_of, names_in = defaultdict(set), defaultdict(set)
    for path, match in matches.items():
        names_of[match["number"]].add(match["name"])
        names_in[path.parent].add(match["name"])
    is_one_student = len({ids[path] for path in matches} - {""}) <= 1
    found = {}
    for path, match in matches.items():
        name, number, upload = match.group("name", "number", "upload")
        is_download = len(names_in[path.parent]) > 1 or (is_one_student and len(path.parts) == 1)
        if is_download and len(names_of[number]) == 1 and (not upload or uploads[upload] == 1):
            page = f"{safe(name)}_{number}_{upload or 0}"
            found[path] = Sender("Canvas", number, name or number, page)
    return found


def without_common_folder(paths: list[str]) -> list[str]:
    """Zipping a folder puts it above all the files. One student's own folder must stay."""
    while len({path.partition("/")[0] for path in paths}) == 1 and all("/" in p for p in paths):
        inner = [path.partition("/")[2] for path in paths]
        if not any("/" in path or CANVAS.fullmatch(path) for path in inner):
            break
        paths = inner
    return paths
