"""Read a small table that was typed, or pasted from a spreadsheet or a Markdown page.

The package's own reader needs pandas, which a browser does not have.
"""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass

from credalnb.categories import visible
from credalnb.errors import InputError
from credalnb.wording import counted, listed, quoted

MAX_CHARACTERS, MAX_ROWS, MAX_FEATURES, MAX_CLASSES = 100_000, 500, 20, 6
MISSING = "?"
SEPARATORS = "\t;|, "  # in order of preference: commas may be decimal marks
MARKDOWN = re.compile(r"\|?(:?--+:?\|)+(:?--+:?)?|```\w*")  # the rule under a header, or a fence
MANY_STATES = 10


@dataclass(frozen=True)
class Pasted:
    """A table with its class last. A missing cell is None."""

    columns: list[str]  # in the order of the text
    features: list[str]
    target: str
    rows: list[tuple]
    unlabelled: list[tuple]  # the rows with no class, without that cell
    notes: list[str]


def read_pasted(text: str, has_header: bool = True, target: str = "") -> Pasted:
    """Read the text. The class is the column named `target`, or else the last."""
    lines, notes = split(text)
    names = lines.pop(0) if has_header else [""] * len(lines[0])
    filled = [j for j, name in enumerate(names) if name or any(row[j] for row in lines)]
    columns = [names[j] or f"column {n}" for n, j in enumerate(filled, 1)]
    if repeated := [name for name, n in Counter(columns).items() if n > 1]:
        raise InputError(
            f"two columns are named {quoted(repeated[0])}; "
            "rename one or, if the first row holds no names, untick the box"
        )
    target = target if target in columns else columns[-1]
    features = [name for name in columns if name != target]
    order = [filled[columns.index(name)] for name in [*features, target]]
    table = [tuple(None if row[j] in ("", MISSING) else row[j] for j in order) for row in lines]
    rows = [row for row in table if row[-1] is not None]
    unlabelled = [row[:-1] for row in table if row[-1] is None]
    recurring = [names[j] for j in filled if names[j] and any(row[j] == names[j] for row in lines)]
    if 2 * len(recurring) > len(columns):
        raise InputError(
            "the first row's cells occur again below it; "
            "delete the repeated names or, if the first row holds no names, untick the box"
        )
    if recurring:
        notes.append(f"The first row gave the names, though {listed(recurring)} is a value too.")
    check_size(len(table), len(features))
    if unlabelled:
        notes.append(f"Left out of training: {counted(len(unlabelled), 'row')} with no class.")
    for name, cells in zip([*features, target], zip(*rows, strict=True), strict=False):
        notes += column_notes(name, set(cells) - {None})
    return Pasted(columns, features, target, rows, unlabelled, notes)


def split(text: str) -> tuple[list[list[str]], list[str]]:
    """The rows, all of one width, by the first separator that most of them have. Also any notes."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the playground takes at most {MAX_CHARACTERS:,} characters")
    text = visible(text)
    for separator in SEPARATORS:
        lines = records(text, separator)
        is_split = [len(cells) - cells.count("") > 1 for _, cells in lines]
        if 2 * sum(is_split) > len(lines):
            break
    else:
        raise InputError("give a row on each line, with tabs or commas between its cells")
    titles, lines = lines[: is_split.index(True)], lines[is_split.index(True) :]
    top, first = lines[0]
    width = max(j for j, cell in enumerate(first, 1) if cell)
    for number, cells in lines:
        if any("\n" in cell and separator in cell for cell in cells):  # it has swallowed rows
            raise InputError(f'a quote (") runs over several lines, to line {number}; close it')
        if len(cells) < width or any(cells[len(first) :]):
            raise InputError(
                f"line {number} has {counted(len(cells), 'cell')}, but line {top} has {width}; "
                "write ? for a missing cell"
            )
    rows = [[" ".join(cell.split()) for cell in cells] + [""] * len(first) for _, cells in lines]
    notes = [f"Line {number} was taken for a title." for number, _ in titles]
    return [cells[: len(first)] for cells in rows], notes


def records(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each with the number of its line."""
    reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
    lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    return [
        (n, cells)
        for n, cells in lines
        if any(cells) and not MARKDOWN.fullmatch(separator.join(cells))
    ]


def check_size(n_rows: int, n_features: int) -> None:
    """Refuse a table whose exact fractions would take a browser too long."""
    for count, most, noun in (n_rows, MAX_ROWS, "rows"), (n_features, MAX_FEATURES, "features"):
        if count > most:
            raise InputError(
                f"the playground takes at most {most} {noun}, and this table has {count:,}; "
                "for a larger one use the command credalnb explain"
            )


def column_notes(name: str, states: set[str]) -> list[str]:
    """Point out what is read as written, but may not be meant so."""
    notes = []
    spellings = Counter(state.casefold() for state in states)
    if twins := sorted(state for state in states if spellings[state.casefold()] > 1):
        notes.append(f"In {quoted(name)}, these count as different states: {listed(twins)}.")
    if words := sorted(s for s in states if s.casefold() in ("na", "n/a", "#n/a", "nan", "null")):
        notes.append(f"In {quoted(name)}, {listed(words)} is a state. For a missing cell write ?.")
    if len(states) > MANY_STATES:
        notes.append(
            f"{quoted(name)} has {len(states)} states. Numbers are not cut into bins here."
        )
    return notes
