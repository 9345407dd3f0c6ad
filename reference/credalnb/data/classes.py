"""Choose the class column, and check that it can be one."""

import re
from dataclasses import replace
from itertools import compress

import numpy as np

from credalnb.categories import comparable
from credalnb.data import columns
from credalnb.data.grid import Column, Grid, Options
from credalnb.data.layout import CLASS_NAMES, TOTAL
from credalnb.data.spellings import FEW, NO_NUMBER, any_quantity, is_number
from credalnb.errors import MAX_CLASSES, InputError
from credalnb.wording import listed, option, quoted

SUMMARY = re.compile(rf"{TOTAL.pattern}|sub-?total.*|average|avg|mean|median|count", re.IGNORECASE)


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
    named = [other.name for other in in_use if comparable(other.name) in CLASS_NAMES]
    if target is None and named and column.name not in named:
        raise InputError(
            f"is the class {quoted(named[0])} or the last column, {quoted(column.name)}? "
            f"Say which with {option('target')}"
        )
    return replace(column, numbers=None)  # labels are text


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


def check_no_summary_row(label: Column, grid: Grid) -> None:
    """Refuse a row of sums, means or counts. It shows as a rare class that is unlike the others."""
    figures = [any_quantity(value).number if is_number(value) else np.nan for value in label.values]
    numbers = label.spread(np.array(figures), None)
    is_rare = label.spread(label.counts <= 2, False) & ~np.isnan(numbers)
    usual, first = numbers[label.filled & ~is_rare], grid.columns[0]
    if not is_rare.any() or not len(usual) or (usual % 1 > 0).any():
        return
    is_sum = (numbers == usual.sum()) & (numbers > usual.max() + 1)
    is_mean, is_count = numbers % 1 > 0, np.isnan(usual).all() & (numbers > 1)
    is_last = np.logical_and.accumulate(is_rare[::-1])[::-1]
    is_named = is_rare & first.holds(filter(SUMMARY.fullmatch, first.values))
    if len(suspects := np.flatnonzero(is_named | (is_last & (is_sum | is_mean | is_count)))):
        raise InputError(
            f"row {label.rows[suspects[0]]} looks like a summary, with the class "
            f"{quoted(label.cell(suspects[0]))}; delete the row or, if it is data, "
            f"name {quoted(label.name)} in {option('categorical')}"
        )


def class_remarks(label: Column) -> list[str]:
    """What a user should know about classes that no file declares."""
    name, remarks = quoted(label.name), columns.spelling_remarks(label)
    words = [value for value in label.values if not is_number(value)]
    if 0 < len(words) < len(label.values) and all(word.lower() in NO_NUMBER for word in words):
        remarks.append(f"{label.locate(words)}, read as a class; empty such cells if it is none")
    rare = list(compress(label.values, label.counts == 1))  # perhaps a second line of the header
    if rare and label.counts.sum() > 2 * FEW:
        remarks.append(f"{label.locate(rare)}, and in no other row; delete it if it is not data")
    if len(label.values) > 2 * FEW and all(is_number(value) for value in label.values):
        remarks.append(
            f"the {len(label.values)} different numbers in column {name} were read as unordered "
            f"classes; if they are measurements, name the class column with {option('target')}"
        )
    return remarks
