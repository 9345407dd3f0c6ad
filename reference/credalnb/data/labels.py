"""Check that a column can be the class."""

import numpy as np

from credalnb.data.columns import FEW, are_measurements
from credalnb.data.grid import Column
from credalnb.data.numbers import is_number, to_numbers
from credalnb.errors import MAX_CLASSES, InputError
from credalnb.wording import listed, quoted

CHOOSE = "name the class column with --target"


def check_discrete(column: Column) -> None:
    """Refuse measurements. Whole numbers, or a few others, are labels if they repeat."""
    if column.levels is not None or not all(map(is_number, column.values[: MAX_CLASSES + 1])):
        return
    n = len(column.values)
    if (to_numbers(column.values[: MAX_CLASSES + 1], ".") % 1 == 0).all():
        continuous = n > MAX_CLASSES or (n > FEW and 2 * n > column.counts.sum())
    else:
        continuous = are_measurements(column.counts)
    if continuous:
        raise InputError(
            f"the class column {quoted(column.name)} looks continuous, with {n:,} different "
            f"numbers; {CHOOSE}, or group the numbers (or, if they are classes, use --categorical)"
        )


def check_class_count(column: Column, at_least_two: bool) -> None:
    """Refuse too many classes, and too few to learn from."""
    name, n = quoted(column.name), len(column.levels or column.values)
    if n > MAX_CLASSES:
        raise InputError(
            f"the class column {name} has {n:,} classes, and the limit is {MAX_CLASSES}; "
            f"{CHOOSE}, or merge classes"
        )
    if at_least_two and not column.values:
        raise InputError(f"no rows have a class in column {name}; fill it in, or {CHOOSE}")
    if at_least_two and n < 2:
        raise InputError(
            f"the class column {name} has only one class, {quoted(column.values[0])}; "
            f"add rows of another class, or {CHOOSE}"
        )


def class_remarks(column: Column) -> list[str]:
    """What a user should know about the classes."""
    name, remarks = quoted(column.name), []
    if column.levels is not None:
        absent = [level for level in column.levels if level not in column.values]
        verb = "class never occurs" if len(absent) == 1 else "classes never occur"
        return [f"{len(absent)} declared {verb}: {listed(absent)}"] if absent else []
    if doubtful := [v for v in column.values if v in ("NA", "N/A", "#N/A", "NaN", "nan", "NULL")]:
        remarks.append(
            f"{listed(doubtful)} in column {name} was read as a class; "
            "empty those cells if they mean that there is none"
        )
    numbers = to_numbers(column.values, ".")
    if np.isfinite(numbers).all() and len(numbers) > 2 * FEW:
        remarks.append(
            f"the {len(numbers)} different numbers in column {name} were read as unordered "
            f"classes; if they are measurements, {CHOOSE}"
        )
    if alike := [v for v, x in zip(column.values, numbers, strict=True) if sum(numbers == x) > 1]:
        remarks.append(f"column {name} has {listed(alike)}, which were kept apart as classes")
    return remarks
