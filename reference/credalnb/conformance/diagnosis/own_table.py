"""Check a user's sets on their own table, which can be too long for fractions."""

from typing import Any

from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.vectors import Tolerance
from credalnb.conformance.diagnosis.comparison import StageComparison
from credalnb.vectorized.decisions import TIE, undominated


def compare_sets(
    algorithm: str, fitted: Any, X: Any, sets: list[list[int]]
) -> list[StageComparison]:
    """Each row as a case, with the set that the fitted estimator gives beside the user's."""
    counts, D = fitted.counts_, fitted.log_dominance(X)
    D[abs(D) <= TIE] = 0
    used = [i for i, r in enumerate(fitted.encoder_.n_states) if r]
    table = {
        "algorithm": algorithm,
        "n_classes": len(counts.classes),
        "class_counts": counts.classes.astype(int).tolist(),
        "counts": [counts.table(i).T.astype(int).tolist() for i in used],
        "strength": fitted.prior_strength,
        "epsilon": getattr(fitted, "epsilon", None),
    }
    instances, kept, comparisons = fitted.encoder_.encode(X)[:, used], undominated(D), []
    for at, given in enumerate(sets):
        expected = {"log_dominance": D[at].tolist(), "set": kept[at].nonzero()[0].tolist()}
        case = Case(table | {"id": at, "instance": instances[at].tolist()}, expected, {}, ())
        comparisons.append(StageComparison(case, "set", given, Tolerance()))
    return comparisons


def difference(wrong: StageComparison, classes: list[str]) -> dict[str, Any]:
    """A wrong set beside the right one, and the D of the class that is most clearly misjudged."""
    case, given = wrong.case, wrong.answer
    b = max(wrong.disputed, key=lambda b: abs(case.margin(b)))
    return {
        "yours": tuple(classes[c] for c in given),
        "expected": tuple(classes[c] for c in wrong.want),
        "class": classes[b],
        "rival": classes[case.strongest_rival(b)],
        "margin": case.margin(b),
    }
