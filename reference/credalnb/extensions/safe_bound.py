"""The safe bound, for a feature with too many completions. It runs on arrays and on symbols.

Whatever the link's probability, a factor lies between 1 and θ^C_a/θ^C_b.
"""

from collections.abc import Callable

from credalnb.exact.numbers import Number


def estimate_range(
    seen: Number, missing: Number, total: Number, alpha: Number, n_states: Number
) -> tuple[Number, Number]:
    """Eq. (3) if none of a class's missing cells has the state, and if all of them have."""
    least = (alpha / n_states + seen) / (alpha + total)
    return least, least + missing / (alpha + total)


def safe_bound(least_a: Number, greatest_b: Number, minimum: Callable = min) -> Number:
    """No completion and no link prior gives a factor of P(a)/P(b) below this."""
    return minimum(1, least_a / greatest_b)
