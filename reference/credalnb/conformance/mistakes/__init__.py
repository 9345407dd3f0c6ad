"""The known bugs and conventions. Each is the exact route with one step replaced.

Examples:
    >>> from credalnb.conformance.mistakes import MISTAKES
    >>> from credalnb.examples import EMAILS
    >>> wrong = MISTAKES["WrongEndpoint"]
    >>> wrong.predict_set(wrong.learn(EMAILS), ("yes", "no"), epsilon=0.1)
    []
    >>> wrong.name
    'the wrong endpoint'
"""

from collections.abc import Collection

from credalnb.conformance.mistakes import (
    averaging,
    cuts,
    learning,
    minimum,
    naive_credal,
    scores,
    sets,
    smoothing,
)
from credalnb.conformance.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    name: member()
    for module in (learning, smoothing, averaging, minimum, naive_credal, sets, cuts, scores)
    for name, member in vars(module).items()
    if isinstance(member, type) and member.__module__ == module.__name__
}


def mistakes_in(algorithm: str, stages: Collection[str]) -> list[Mistake]:
    """The mistakes that can change these stages of an algorithm."""
    is_averaged = algorithm in ("bma", "cma")
    applies = {
        learning: algorithm not in ("mdl", "committee"),
        smoothing: is_averaged or "posterior" in stages or "uncertainty" in stages,
        averaging: is_averaged,
        minimum: algorithm == "cma",
        naive_credal: algorithm in ("ncc", "active"),
        sets: "set" in stages,
        cuts: algorithm == "mdl",
        scores: algorithm in ("active", "committee"),
    }
    modules = [module.__name__ for module in applies if applies[module]]
    return [mistake for mistake in MISTAKES.values() if mistake.__module__ in modules]
