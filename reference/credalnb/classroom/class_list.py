"""A learning platform's own list of students: read it, and fill in one column of marks.

Moodle calls it the grading worksheet, and Canvas the gradebook's export.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from pathlib import Path

from credalnb.classroom.homework import Homework
from credalnb.course.drills import plain_id
from credalnb.errors import InputError
from credalnb.wording import listed, quoted

BOM = "\ufeff"
PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 12", in Moodle's language
ASSIGNMENT = re.compile(r"(.*) \(\d+\)")  # "Week 1 (901)"
MAXIMUM = re.compile(r"\d+([.,]\d{1,2}|[.,]\d{4,})?")  # 1,000 could be one or a thousand
Rows = list[list[str]]


@dataclass(frozen=True)
class Entry:
    """A student on the list.

    Attributes:
        row: The index of their row.
        number: The platform's own number for them, which is in the names of their files.
        name: Their name, as the list spells it.
        ids: What else identifies them there, such as an id number or an e-mail address.
    """

    row: int
    number: str
    name: str
    ids: tuple[str, ...]


@dataclass
class ClassList:
    """The list as it was read. The marks go into `column`, out of the platform's `maximum`."""

    platform: str
    rows: Rows
    entries: list[Entry]
    column: int
    maximum: str
    is_new_column: bool = False
    delimiter: str = ","
    start: str = ""  # a byte order mark, if it had one

    @cached_property
    def by_number(self) -> dict[str, Entry]:
        """The students by the platform's number for them."""
        return {entry.number: entry for entry in self.entries}

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        """The students by each id or name that only one of them has."""
        pairs = {(plain_id(text), e) for e in self.entries for text in (e.name, *e.ids)}
        owners = Counter(text for text, _ in pairs)
        return {text: entry for text, entry in pairs if text and owners[text] == 1}

    @property
    def out_of(self) -> Decimal:
        """The mark that all the points are worth on the platform."""
        return Decimal(self.maximum.replace(",", "."))

    def filled(self, shares: Mapping[Entry, Decimal]) -> str:
        """The file, with a mark for each student whose share of the points is given."""
        rows = [list(row) for row in self.rows]
        for entry, share in shares.items():
            mark = str((share * self.out_of).quantize(Decimal("0.01"), ROUND_HALF_UP))
            rows[entry.row][self.column] = mark.replace(".", ",") if "," in self.maximum else mark
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(rows)
        return self.start + text.getvalue()


def read_class_list(path: Path, homework: Homework, column: str | None = None) -> ClassList:
    """Read either platform's list. `column` names the one for the marks."""
    try:
        text = path.read_bytes().decode("utf-8")
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        lines = io.StringIO(text.removeprefix(BOM), newline="")
        rows = list(csv.reader(lines, delimiter=delimiter, strict=True))
        found = from_rows(rows, homework, column)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not CSV in UTF-8; download it again") from None
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None
    found.delimiter, found.start = delimiter, BOM if text.startswith(BOM) else ""
    return found


def from_rows(rows: Rows, homework: Homework, column: str | None) -> ClassList:
    """Tell the platforms apart, and check what is common to them."""
    rows = [row for row in rows if "".join(row).strip()]
    header = [cell.strip() for cell in rows[0]] if rows else []
    is_canvas = header[:2] == ["Student", "ID"] or header[:3] == ["LastName", "FirstName", "ID"]
    is_moodle = len(header) > 3 and len(rows) > 1 and PARTICIPANT.fullmatch(rows[1][0].strip())
    if not (is_canvas or is_moodle):
        raise InputError(
            "it starts neither as Moodle's grading worksheet does (a header, then 'Participant 1') "
            "nor as Canvas's gradebook ('Student,ID'); give the CSV file as the platform wrote it"
        )
    for row in rows:
        if len(row) != len(header):
            raise InputError(
                f"the row of {quoted(row[0])} has {len(row)} cells, and the header {len(header)}; "
                "download the list again"
            )
    if is_canvas:
        found = from_canvas(rows, header, homework, column)
    else:
        found = from_moodle(rows, header, column or "Grade")
    if not MAXIMUM.fullmatch(found.maximum) or not found.out_of:
        raise InputError(
            f"the assignment's maximum is {quoted(found.maximum)}, not a number of points; "
            f"set it to {homework.out_of} on the platform, and download the list again"
        )
    for entry in found.entries:
        if not entry.number.isdecimal() or found.by_number[entry.number] != entry:
            raise InputError(
                f"the row of {quoted(rows[entry.row][0])} has no number of its own from "
                f"{found.platform}; download the list again"
            )
    return found


def from_moodle(rows: Rows, header: list[str], column: str) -> ClassList:
    """The columns are the participant, who they are, a status, the grade, its maximum, and more."""
    if column not in header[1:-1]:
        raise InputError(
            f"it has no column {quoted(column)}; "
            f"name the grade's with --column, from {listed(header[1:], most=12)}"
        )
    grade = header.index(column)
    entries = []
    for index, row in enumerate(rows[1:], 1):
        participant = PARTICIPANT.fullmatch(row[0].strip())
        name, *ids = row[1 : grade - 1] or row[:1]  # an anonymous list has no names
        entries.append(Entry(index, participant[1] if participant else "", name.strip(), (*ids,)))
    return ClassList("Moodle", rows, entries, grade, rows[1][grade + 1].strip())


def from_canvas(rows: Rows, header: list[str], homework: Homework, column: str | None) -> ClassList:
    """The columns say who the student is, then come the assignments, and then totals."""
    number = header.index("ID")
    ids = [i for i, name in enumerate(header) if name in ("SIS User ID", "SIS Login ID")]
    possible = next((row for row in rows if row[0].strip() == "Points Possible"), None)
    if possible is None:
        raise InputError("it has no row 'Points Possible'; export the gradebook again")
    entries = []
    for index, row in enumerate(rows[1:], 1):
        if row is not possible and "".join(row[: number + 1]).strip():  # not "Manual Posting"
            name = ", ".join(cell.strip() for cell in row[:number])
            entries.append(Entry(index, row[number].strip(), name, tuple(row[i] for i in ids)))

    titles = {i: match[1] for i, name in enumerate(header) if (match := ASSIGNMENT.fullmatch(name))}
    wanted = column or homework.title
    named = [i for i in titles if plain_id(wanted) in (plain_id(titles[i]), plain_id(header[i]))]
    if len(named) == 1:
        return ClassList("Canvas", rows, entries, named[0], possible[named[0]].strip())
    if named or column:
        choices = listed((header[i] for i in named or titles), most=12)
        raise InputError(f"no one assignment is {quoted(wanted)}; give --column one of {choices}")
    place = max(titles, default=header.index("Section") if "Section" in header else number) + 1
    for row in rows:
        row.insert(place, "")
    rows[0][place], possible[place] = homework.title, f"{homework.out_of:f}"
    return ClassList("Canvas", rows, entries, place, possible[place], is_new_column=True)
