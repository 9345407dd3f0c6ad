"""Chapter 5b: three criteria, and two kinds of uncertainty."""

from fractions import Fraction

from credalnb.course.answers import same
from credalnb.course.checking import AnswerKey
from credalnb.exact import cma
from credalnb.exact.dash_cooper import mixture
from credalnb.exact.enumeration import Posterior, least_ratios
from credalnb.exact.numbers import normalize

TABLE = (45, 10, 30, 15), (10, 40, 32, 18)


def _members(weights: tuple[tuple[int, ...], ...]) -> list[Posterior]:
    """Distributions over the classes a, b, ..., in proportion to the weights."""
    return [normalize({"abcd"[i]: Fraction(w) for i, w in enumerate(row)}) for row in weights]


def _maximal(posteriors: list[Posterior]) -> set[str]:
    return set(cma.undominated(least_ratios(posteriors)))


def _most_probable(posteriors: list[Posterior]) -> set[str]:
    return {c for P in posteriors for c in P if P[c] == max(P.values())}


def _most_probable_in_a_mixture(P: Posterior, Q: Posterior) -> set[str]:
    """The class on top changes only where two classes tie."""
    gaps = [(P[a] - P[b], Q[a] - Q[b]) for a in P for b in P]
    ties = [start / (start - end) for start, end in gaps if start * end < 0]
    return _most_probable([{c: mixture(v, P[c], Q[c]) for c in P} for v in (0, 1, *ties)])


def maximal_only(key: AnswerKey) -> None:
    def both(two_members: set[str], with_mixtures: set[str]) -> dict[str, set[str]]:
        return {"two members": two_members, "with mixtures": with_mixtures}

    members = _members(TABLE)
    maximal = _maximal(members)
    alone = maximal - _most_probable(members)
    mixed = maximal - _most_probable_in_a_mixture(*members)
    key.answer = both(alone, mixed)
    # Released notebooks ask for one set and do not say whether mixtures count, so either is right.
    key.accept = lambda given: any(same(given, right, 0) for right in (key.answer, alone, mixed))
    key.wrong(both(alone, alone), "Which class is the most probable halfway between the members?")
    key.wrong(both(mixed, mixed), "With only the two members, one maximal class is never on top.")
    key.wrong(both(maximal, maximal), "Those are all the maximal classes. Some are E-admissible.")
    key.wrong(both({"c", "d"}, {"d"}), "One of those classes is dominated, so it is not maximal.")


def overlap(key: AnswerKey) -> None:
    def by_intervals(posteriors: list[Posterior]) -> set[str]:
        greatest_lower = max(min(P[c] for P in posteriors) for c in posteriors[0])
        return {c for P in posteriors for c in P if P[c] >= greatest_lower}

    tables = [TABLE, ((6, 1, 3), (2, 7, 1)), ((2, 2, 1), (3, 1, 1))]
    key.cases = [(_members(table),) for table in tables]
    key.answer = _maximal
    key.wrong(by_intervals, "It still keeps a class that another beats in every member.")
    key.wrong(_most_probable, "That is E-admissibility, which can drop a maximal class.")


def e_admissible(key: AnswerKey) -> None:
    tables = [TABLE, ((6, 1, 3), (1, 6, 3)), ((5, 1, 4), (1, 5, 4)), ((13, 1, 7), (4, 10, 7))]
    tables += [((6, 3, 1), (5, 3, 2))]  # the lines cross only outside 0 ≤ v ≤ 1
    key.cases = [tuple(_members(table)) for table in tables]
    key.answer = _most_probable_in_a_mixture
    key.wrong(lambda P, Q: _most_probable([P, Q]), "A class can be on top between the two ends.")
    key.wrong(lambda P, Q: _maximal([P, Q]), "That is maximality, which can keep more classes.")
