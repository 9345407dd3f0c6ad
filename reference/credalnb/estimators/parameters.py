"""Read the parameters that the estimators share."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import compress
from numbers import Integral
from typing import Any

import numpy as np

from credalnb.errors import InputError
from credalnb.estimators.inputs import label_list
from credalnb.exact.numbers import rational, read_strength
from credalnb.vectorized.arrays import Bools
from credalnb.vectorized.counts import Counts
from credalnb.wording import listed

Names = Sequence[Hashable]


def require_number(value: Any, parameter: str) -> Any:
    """The value, if it is a number. The exact route's checks let all else pass, as a symbol."""
    if not isinstance(rational(value), Fraction):
        raise InputError(f"{parameter} must be a number, not {value!r}")
    return value


def float_strength(strength: Any) -> float:
    """The prior strength s, within the range where floats keep their digits."""
    exact = read_strength(require_number(strength, "prior_strength"))
    if not Fraction(1, 10**12) <= exact <= 10**9:
        raise InputError(f"the prior strength must be a number from 1e-12 to 1e9, not {strength!r}")
    return float(exact)


def is_word(parameter: Any, *words: str) -> bool:
    """Whether a parameter, which may be an array, is one of these words."""
    return isinstance(parameter, str) and parameter in words


def class_list(classes: Any) -> list[Any]:
    """The labels that `classes=` declares."""
    if classes is None:
        return []
    if isinstance(classes, str) or not isinstance(classes, Iterable):
        raise InputError(f"classes must be a list of labels, not {classes!r}")
    return [label_list(np.array([c]))[0] if isinstance(c, np.generic) else c for c in classes]


def position(feature: Any, names: Names, parameter: str) -> int:
    """The column that a name or an index means."""
    if isinstance(feature, Integral) and not isinstance(feature, bool):
        if -len(names) <= int(feature) < len(names):
            return int(feature) % len(names)
        raise InputError(f"{parameter} has the index {feature}, but X has {len(names)} columns")
    if feature in names and not isinstance(feature, bool):
        return names.index(feature)
    shown = listed(names, 10, repr)
    raise InputError(f"{parameter} names {feature!r}, but the columns are {shown}")


def select(features: Any, names: Names, parameter: str) -> Bools:
    """Mark the columns meant by None, "all", names, indices or a boolean mask."""
    mask = np.zeros(len(names), dtype=bool)
    if features is None:
        return mask
    if is_word(features, "all"):
        return ~mask
    several = isinstance(features, Iterable) and not isinstance(features, str)
    chosen = list(features) if several else [features]
    if chosen and all(isinstance(flag, bool | np.bool_) for flag in chosen):
        if len(chosen) != len(names):
            raise InputError(f"{parameter} has {len(chosen)} flags for {len(names)} columns")
        return np.array(chosen)
    mask[[position(feature, names, parameter) for feature in chosen]] = True
    return mask


def by_position(mapping: Any, names: Names, parameter: str) -> dict[int, Any]:
    """A dict or a Series whose keys are names or indices, with the columns that they mean."""
    values = {}
    for feature, value in mapping.items():
        if (i := position(feature, names, parameter)) in values:
            raise InputError(f"{parameter} names {names[i]!r} twice; keep one")
        values[i] = value
    return values


def non_mar_masks(non_mar: Any, where: str, names: Names) -> tuple[Bools, Bools]:
    """The features that are missing not at random in training, and those in the instance."""
    if where not in ("both", "training", "instance"):
        raise InputError(f'non_mar_in must be "both", "training" or "instance", not {where!r}')
    chosen = select(non_mar, names, "non_mar")
    return chosen & (where != "instance"), chosen & (where != "training")


def unprotected(non_mar: tuple[Bools, Bools], counts: Counts, names: Names) -> list[Hashable]:
    """The non-MAR features whose missing cells have no second state to hide."""
    in_training, in_instance = non_mar
    applies = in_instance | (in_training & counts.missing.any(axis=1))
    return list(compress(names, applies & (counts.layout.n_states < 2)))
