"""An explanation as text for a terminal, and as plain data for JSON."""

from collections.abc import Iterator
from decimal import MIN_EMIN, Decimal, localcontext
from math import inf
from typing import TYPE_CHECKING, Any

from credalnb.wording import listed

if TYPE_CHECKING:
    from credalnb.extensions.witnesses import Comparison, Explanation

PAIRS, FEATURES = 3, 8  # how many the text shows, unless told otherwise


def shown(value: Any) -> str:
    """A name or a state, with any character that a terminal would obey spelt out."""
    if hasattr(value, "left"):  # a bin, whose cuts may end in rounding noise
        return f"({value.left:.10g}, {value.right:.10g}]"
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))


def cell(explanation: "Explanation", i: int) -> str:
    """Feature i with the row's state."""
    name, state = shown(explanation.features[i]), explanation.states[i]
    if state is None:
        return f"{name} is missing"
    return f"{name} {'in' if hasattr(state, 'left') else '='} {shown(state)}"


def text(explanation: "Explanation", pairs: int = PAIRS, features: int = FEATURES) -> str:
    """The answer, and the first few pairs that matter with their weightiest features."""
    lines = list(summary_lines(explanation, features))
    for a, b in explanation.pairs[:pairs]:
        lines += ["", *pair_lines(explanation, explanation.compare(a, b), features)]
    if (left_out := len(explanation.pairs) - pairs) > 0:
        lines += ["", f"Pairs not shown: {left_out:,}."]
    return "\n".join(lines)


def summary_lines(explanation: "Explanation", most: int) -> Iterator[str]:
    answer, guess = explanation.answer, shown(explanation.guess)
    yield f"Answer: {{{listed(answer, len(answer), shown)}}}"
    yield f"Best guess: {guess}, with probability {explanation.probability:.3f}"
    if (critical := explanation.critical_log_odds) is not None:
        yield f"Critical log odds: {critical:.2f} ({single_class_when(critical)})"
    if explanation.culprits:
        yield f"Left open by: {listed(explanation.culprits, most, shown)}"
    if explanation.filled_in:
        yield f"Missing cells filled in every way: {listed(explanation.filled_in, most, shown)}"
    if explanation.bounded:
        yield f"Too many ways, so the safe bound: {listed(explanation.bounded, most, shown)}"


def single_class_when(critical: float) -> str:
    if critical in (0, -inf):
        return f"one class for {'any' if critical else 'no'} epsilon"
    with localcontext(Emin=MIN_EMIN):  # a float would underflow
        odds = Decimal(critical).exp()
        return f"one class for epsilon above {odds / (1 + odds):.2g}"


def pair_lines(explanation: "Explanation", pair: "Comparison", most: int) -> Iterator[str]:
    a, b = shown(pair.a), shown(pair.b)
    verdict = f"{a} dominates" if pair.dominates else "undecided" if pair.culprits else "a tie"
    yield f"{a} against {b}: {verdict}"
    yield f"   least  greatest  term of log P({a})/P({b})"
    for label, least, _, greatest, blamed in terms(explanation, pair, most):
        yield f"{least:z8.3f}  {greatest:z8.3f}  {label}{'  <- leaves it open' * blamed}"
    directions = [pair] if pair.dominates else [pair, explanation.compare(pair.b, pair.a)]
    for side in directions:
        if side.witness:
            linked = listed(side.witness.linked, most, shown) or "no feature"
            yield f"The worst prior for {shown(side.a)} links {linked}."


def terms(
    explanation: "Explanation", pair: "Comparison", most: int
) -> Iterator[tuple[str, float, float, float, bool]]:
    """The terms and their total, as (label, least, precise, greatest, whether it is a culprit)."""
    columns = pair.least_terms, pair.precise_terms, pair.greatest_terms
    chosen, culprits = pair.weightiest(most), set(pair.culprits)
    yield "class frequencies", pair.class_term, pair.class_term, pair.class_term, False
    for i in chosen:
        least, precise, greatest = (column[i] for column in columns)
        yield cell(explanation, i), least, precise, greatest, explanation.features[i] in culprits
    if others := len(explanation.features) - len(chosen):
        least, precise, greatest = (column.sum() - column[chosen].sum() for column in columns)
        yield f"other features ({others:,})", least, precise, greatest, False
    yield "total", pair.least, pair.class_term + pair.precise_terms.sum(), pair.greatest, False


def as_data(explanation: "Explanation", pairs: int | None = None) -> dict[str, Any]:
    """Everything about the first pairs, or about all. Priors are fractions, written as text."""
    return {
        "set": explanation.answer,
        "guess": explanation.guess,
        "probability": explanation.probability,
        "critical_log_odds": explanation.critical_log_odds,
        "culprits": explanation.culprits,
        "filled_in": explanation.filled_in,
        "bounded": explanation.bounded,
        "pairs": [pair_data(explanation, a, b) for a, b in explanation.pairs[:pairs]],
    }


def pair_data(explanation: "Explanation", a: Any, b: Any) -> dict[str, Any]:
    pair = explanation.compare(a, b)
    worst, best = pair.witness, explanation.compare(b, a).witness
    culprits = set(pair.culprits)
    features = [
        {
            "feature": name,
            "state": None if state is None else shown(state),
            "least": float(pair.least_terms[i]),
            "greatest": float(pair.greatest_terms[i]),
            "prior_at_least": worst and str(worst.link_prior[i]),
            "prior_at_greatest": best and str(best.link_prior[i]),
            "culprit": name in culprits,
        }
        for i, (name, state) in enumerate(
            zip(explanation.features, explanation.states, strict=True)
        )
    ]
    ratio = {"class_term": pair.class_term, "least": pair.least, "greatest": pair.greatest}
    return {"a": a, "b": b, "dominates": pair.dominates, **ratio, "features": features}
