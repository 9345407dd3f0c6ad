"""5% is read as 0.05, so a bare 60 beside it would count as 6,000%."""

import numpy as np

from credalnb.data.grid import Column
from credalnb.errors import InputError
from credalnb.wording import quoted


def with_percent(column: Column) -> np.ndarray:
    """Which rows have a % sign."""
    return column.spread(np.array(["%" in value for value in column.values], bool), False)


def check_percents(name: str, numbers: np.ndarray, has_sign: np.ndarray) -> None:
    """Refuse numbers above 1 with no % sign, if those with one go no higher than 100%."""
    above_one = np.abs(numbers) > 1
    if has_sign.any() and above_one.any() and not (above_one & has_sign).any():
        raise InputError(
            f"column {quoted(name)} has both percentages and bare numbers such as "
            f"{numbers[above_one][0]:g}; write % after all of them, or none, in every table"
        )
