"""Choose the class column, and check that it can be one."""

import re
from itertools import compress

import numpy as np

from credalnb.categories import fold
from credalnb.data import columns
from credalnb.data.grid import Column, Grid, Options
from credalnb.data.layout import CLASS_NAMES, TOTAL
from credalnb.data.spellings import FEW, NO_NUMBER, any_quantity, is_number
from credalnb.errors import MAX_CLASSES, InputError
from credalnb.wording import listed, option, quoted

SUMMARY = re.compile(
    rf"({TOTAL.pattern}|sub-?total.*|average|avg|mean|median|count|min|max|mittelwert)\.?:?",
    re.IGNORECASE,
)
MAYBE_NO_CLASS = NO_NUMBER - {"none", "-", "–", "—"}  # these four are common names of a class


def class_column(grid: Grid, target: str | None, set_aside: list[str]) -> Column:
    """The named column, or else the last one in use."""
    in_use = [column for column in grid.columns if column.name not in set_aside]
    either = f"{option('id')} and {option('ignore')}"
    if len(grid.columns) < 2:
        raise InputError("the table has one column; put commas, semicolons or tabs between cells")
    if len(in_use) < 2:
        raise InputError(f"{either} leave fewer than two columns; keep a feature and a class")
    column = in_use[-1] if target is None else grid.find(str(target), "target")
    if column.name in set_aside:
        raise InputError(f"{quoted(column.name)} is the class; take it out of {either}")
    named = [other.name for other in in_use if fold(other.name) in CLASS_NAMES]
    if target is None and named and column.name not in named:
        raise InputError(
            f"is the class {quoted(named[0])} or the last column, {quoted(column.name)}? "
            f"Say which with {option('target')}"
        )
    return columns.without_na_codes(column)


def check_classes(label: Column, grid: Grid, options: Options, is_forced: bool) -> list[str]:
    """Refuse a column that cannot be the class, and return the remarks on one that can.

    `is_forced` means that the user has called its values categories, however they look.
    """
    declared = label.declared if isinstance(label.declared, list) else []
    n = len(declared if declared and options.keep_unused_classes else label.values)
    is_inferred = not (declared or is_forced)
    if is_inferred:
        columns.check_no_sheet_errors(label)
    fault = None
    if is_inferred and (look := look_of_no_classes(label)):
        fault = f"looks {look}; if they are classes, name it in {option('categorical')}"
    elif n > MAX_CLASSES:
        fault = f"has {n:,} classes, and the limit is {MAX_CLASSES}; merge some"
    elif not options.keep_unlabelled and not label.values:
        fault = "is empty, so no rows have a class; fill it in"
    elif not options.keep_unlabelled and n < 2:
        fault = f"has only one class, {quoted(label.values[0])}; add rows of another"
    if fault:
        choose = f"choose another column with {option('target')}"
        raise InputError(f"the class column {quoted(label.name)} {fault}, or {choose}")
    if is_inferred and n > 2:
        check_no_summary_row(label, grid)
    if not declared:
        return class_remarks(label)
    unused = [level for level in declared if level not in label.values]
    verb = "class never occurs" if len(unused) == 1 else "classes never occur"
    fate = "" if options.keep_unused_classes else "left out: "
    return [f"{fate}{len(unused)} declared {verb}: {listed(unused, len(unused))}"] if unused else []


def look_of_no_classes(label: Column) -> str | None:
    """Measurements and free text are no classes. Numbers are, if they repeat."""
    n, first = len(label.values), label.values[: MAX_CLASSES + 1]
    if not all(is_number(value) for value in first):
        is_text = columns.is_free_text(label) and n <= MAX_CLASSES
        return f"like free text, with {n:,} different values" if is_text else None
    if any(any_quantity(value).number % 1 for value in first):
        is_continuous = columns.are_many(label.counts)
    else:
        is_continuous = n > MAX_CLASSES or (n > FEW and 2 * n > label.counts.sum())
    return f"continuous, with {n:,} different numbers" if is_continuous else None


def alone(column: Column) -> np.ndarray:
    """Which rows hold a value that no other row does."""
    return column.spread(column.counts == 1, False)


def check_no_summary_row(label: Column, grid: Grid) -> None:
    """Refuse a row of sums or averages, which shows as a class that no other row has."""
    suspects = named_summaries(label, grid) | closing_figures(label)
    if suspects.any():
        i = int(np.argmax(suspects))
        raise InputError(
            f"row {grid.rows[i]} looks like a summary: no other row has its class, "
            f"{quoted(label.cell(i))}; delete the row or, if it is data, "
            f"name {quoted(label.name)} in {option('categorical')}"
        )


def named_summaries(label: Column, grid: Grid) -> np.ndarray:
    """Which rows have a word such as Average and, as their class, a figure that others lack."""
    is_named = np.zeros(len(grid.rows), bool)
    for column in (c for c in grid.columns if c.name != label.name and c.numbers is None):
        if words := [value for value in column.values if SUMMARY.fullmatch(value)]:
            is_named |= column.holds(words) & alone(column)
    only = set(label.values).difference(label.take(~is_named).values) if is_named.any() else ()
    figures = [v for v in only if is_number(v) or v.lower() in NO_NUMBER or SUMMARY.fullmatch(v)]
    return label.holds(figures)


def closing_figures(label: Column) -> np.ndarray:
    """Which of the last rows, under whatever name, hold a sum, a mean or a count as their class."""
    figures = [any_quantity(v).number if is_number(v) else np.nan for v in label.values]
    numbers = label.spread(np.array(figures), None)
    is_last = np.logical_and.accumulate(alone(label)[::-1])[::-1]
    above = numbers[label.filled & ~is_last]
    if not is_last.any() or not len(above) or (above % 1 > 0).any():
        return np.zeros_like(is_last)
    is_sum = (numbers == above.sum()) & (numbers > above.max() + 1)
    is_count = np.isnan(above).all() & (numbers > 1)
    return is_last & (is_sum | is_count | (numbers % 1 > 0))


def class_remarks(label: Column) -> list[str]:
    """What a user should know about classes that no file declares."""
    name, remarks = quoted(label.name), columns.spelling_remarks(label)
    if doubtful := [value for value in label.values if value.lower() in MAYBE_NO_CLASS]:
        remarks.append(
            f"{listed(doubtful)} in column {name} was read as a class; "
            "empty those cells if they mean that there is none"
        )
    rare = list(compress(label.values, label.counts == 1))  # perhaps a second line of the header
    if rare and label.counts.sum() > 2 * FEW:
        remarks.append(f"{label.locate(rare)}, and in no other row; delete it if it is not data")
    if len(label.values) > 2 * FEW and all(is_number(value) for value in label.values):
        remarks.append(
            f"the {len(label.values)} different numbers in column {name} were read as unordered "
            f"classes; if they are measurements, name the class column with {option('target')}"
        )
    return remarks
