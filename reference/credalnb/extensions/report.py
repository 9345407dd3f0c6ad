"""An explanation in plain sentences, as a table of terms, and as data for JSON."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import MIN_EMIN, Decimal, localcontext
from math import exp, inf
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from credalnb.extensions.witnesses import Comparison
from credalnb.vectorized.decisions import TIE
from credalnb.wording import listed, printable

if TYPE_CHECKING:
    from credalnb.extensions.explanations import Explanation

PAIRS, FEATURES = 3, 8  # how many the tables show, unless told otherwise
MAX_NAMED = 3  # how many classes or features a sentence names
SLIGHT = 0.1  # a term below this changes the odds by about a tenth at most, and gets no sentence


def shown(value: Any) -> str:
    """A name or a state, with any character that a terminal would obey escaped."""
    if hasattr(value, "left"):  # a bin, whose cuts may end in rounding noise
        ends = [("above", value.left), ("up to", value.right)]
        return ", ".join(f"{word} {edge(end)}" for word, end in ends if edge(end)) or "(one bin)"
    return printable(str(value))


def edge(end: Any) -> str:
    """One end of a bin of numbers, dates or durations; nothing if the bin has no end there."""
    if isinstance(end, float):
        return f"{end:.10g}" if abs(end) < inf else ""
    # An open end of a date or a duration stands at the year 1 or 9999.
    is_far = abs(end.days) > 100_000 if hasattr(end, "days") else end.year in (1, 9999)
    return "" if is_far else str(end).removesuffix(" 00:00:00")


def names(values: list[Any], word: str) -> str:
    """Such as "a, b or c", with a count in place of all but the first few."""
    return listed(values, MAX_NAMED, shown, last=f" {word} ")


def cell(why: Explanation, i: int) -> str:
    """Feature i with the row's state."""
    name, state = shown(why.features[i]), why.states[i]
    if state is None:
        return f"{name} is missing"
    return f"{name} {shown(state)}" if hasattr(state, "left") else f"{name} = {shown(state)}"


def sentences(why: Explanation) -> Iterator[str]:
    """The answer, what speaks for each class, and why the data do or do not settle it."""
    n_rivals = max(len(why.answer) - 1, 1)  # a single class is compared with the next best
    pairs = [why.compare(a, b) for a, b in why.pairs[: min(n_rivals, MAX_NAMED - 1)]]
    first, guess, p = pairs[0], shown(why.guess), why.probability
    percent = "over 99%" if p > 0.99 else "under 1%" if p < 0.01 else f"about {p:.0%}"
    chance = f"with a probability of {percent}"
    costs = ", given the costs," if any(pair.cost_term for pair in pairs) else ""
    if first.dominates:
        yield f"The answer{costs} is {guess}, {chance}."
    else:
        yield (
            f"The answer is {names(why.answer, 'or')}: the data do not settle which. "
            f"The best guess{costs} is {guess}, {chance}."
        )
    for pair in [first, *(why.compare(pair.b, pair.a) for pair in pairs)]:
        if found := [f"  - {reason}" for reason in reasons(why, pair)]:
            yield from [f"For {shown(pair.a)} rather than {shown(pair.b)}:", *found]
        else:
            yield f"Little or nothing speaks for {shown(pair.a)} rather than {shown(pair.b)}."
    if first.dominates:
        yield (
            f"The data settle it: {guess} stays ahead under every starting assumption that the "
            "model allows. That does not make it certain."
        )
    else:
        reason = why.why_open(first) if first.precise > 2 * TIE else "They are exactly level."
        yield f"Why is it open between {guess} and {shown(first.b)}? {reason}"


def reasons(why: Explanation, pair: Comparison) -> Iterator[str]:
    """What speaks for class a against class b, with the counts behind it."""
    a, b = shown(pair.a), shown(pair.b)
    (size_a, n_a, m_a), (size_b, n_b, m_b) = why.counts(pair.a), why.counts(pair.b)
    is_open = not pair.dominates and pair.greatest > -TIE
    weights = pair.greatest_terms if is_open else pair.precise_terms  # if open, all that may count
    # The prior alone can tilt a term. Name only the features whose counts point the same way.
    speaks = np.flatnonzero((weights > SLIGHT) & (n_a * m_b > n_b * m_a))
    for i in sorted(speaks.tolist(), key=lambda i: -pair.precise_terms[i])[:MAX_NAMED]:
        yield (
            f"{cell(why, i)}, as in {n_a[i]:,.10g} of {m_a[i]:,.10g} rows labelled {a} "
            f"and {n_b[i]:,.10g} of {m_b[i]:,.10g} labelled {b}"
            + (" (this may be chance)" if pair.precise_terms[i] <= SLIGHT else "")
        )
    if pair.class_term > SLIGHT:
        yield f"{a} is more common: {size_a:,.10g} training rows against {size_b:,.10g}"
    if pair.cost_term > 0:
        yield f"missing {a} costs {exp(pair.cost_term):,.4g} times as much as missing {b}"


def text(why: Explanation, pairs: int = PAIRS, features: int = FEATURES) -> str:
    """The sentences, and then the numbers for the first few pairs of classes."""
    lines = [fill(line, 88, subsequent_indent=hanging(line)) for line in sentences(why)]
    lines += ["", *summary_lines(why, features)]
    for a, b in why.pairs[:pairs]:
        lines += ["", *pair_lines(why, why.compare(a, b), features)]
    if (left_out := len(why.pairs) - pairs) > 0:
        lines += ["", f"Pairs not shown: {left_out:,}."]
    return "\n".join(lines)


def hanging(line: str) -> str:
    """The indent for the rest of a wrapped line, so that a bullet's text stays aligned."""
    return "    " if line.startswith("  - ") else ""


def summary_lines(why: Explanation, most: int) -> Iterator[str]:
    yield f"Answer: {{{listed(why.answer, len(why.answer), shown)}}}"
    yield f"Best guess: {shown(why.guess)}, with probability {why.probability:.3f}"
    if (critical := why.critical_log_odds) is not None:
        yield f"Critical log odds: {critical:.2f} ({single_class_when(critical)})"
    for heading, features in [
        ("Left open by", why.culprits),
        ("Missing cells filled in every way", why.filled_in),
        ("Too many ways, so the safe bound", why.bounded),
    ]:
        if features:
            yield f"{heading}: {listed(features, most, shown)}"


def single_class_when(critical: float) -> str:
    if critical in (0, -inf):
        return f"one class for {'any' if critical else 'no'} epsilon"
    with localcontext(Emin=MIN_EMIN):  # a float would underflow
        odds = Decimal(critical).exp()
        return f"one class for epsilon above {odds / (1 + odds):.2g}"


def pair_lines(why: Explanation, pair: Comparison, most: int) -> Iterator[str]:
    a, b = shown(pair.a), shown(pair.b)
    yield f"{a} against {b}: {f'{a} dominates' if pair.dominates else 'undecided'}"
    yield f"   worst      best  for {a}: term of log P({a})/P({b})"
    for label, least, _, greatest, blamed in terms(why, pair, most):
        mark = "  <- leaves it open" if blamed else ""
        yield f"{least:z8.3f}  {greatest:z8.3f}  {label}{mark}"
    for side in [pair] if pair.dominates else [pair, why.compare(pair.b, pair.a)]:
        if side.witness:
            linked = listed(side.witness.linked, most, shown) or "no feature"
            yield f"The worst prior for {shown(side.a)} links {linked}."


def terms(
    why: Explanation, pair: Comparison, most: int
) -> Iterator[tuple[str, float, float, float, bool]]:
    """The terms and their total, as (label, least, precise, greatest, whether it is a culprit)."""
    columns = np.column_stack([pair.least_terms, pair.precise_terms, pair.greatest_terms])
    chosen = pair.most_important(most)
    yield "class frequencies", pair.class_range[0], pair.class_term, pair.class_range[1], False
    if pair.cost_term:
        yield "costs", pair.cost_term, pair.cost_term, pair.cost_term, False
    for i in chosen:
        least, precise, greatest = columns[i]
        yield cell(why, i), least, precise, greatest, why.features[i] in pair.culprits
    if len(others := np.delete(columns, chosen, axis=0)):
        least, precise, greatest = others.sum(axis=0)
        yield f"other features ({len(others):,})", least, precise, greatest, False
    yield "total", pair.least, pair.precise, pair.greatest, False


def as_data(why: Explanation, pairs: int | None = None) -> dict[str, Any]:
    """Everything about the first pairs, or about all. Priors are fractions, written as text."""
    fields = "guess", "probability", "critical_log_odds", "culprits", "filled_in", "bounded"
    return {
        "summary": "\n".join(sentences(why)),
        "set": why.answer,
        **{name: getattr(why, name) for name in fields},
        "pairs": [pair_data(why, a, b) for a, b in why.pairs[:pairs]],
    }


def pair_data(why: Explanation, a: Any, b: Any) -> dict[str, Any]:
    pair = why.compare(a, b)
    worst, best, culprits = pair.witness, why.compare(b, a).witness, set(pair.culprits)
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
        for i, (name, state) in enumerate(zip(why.features, why.states, strict=True))
    ]
    fields = "a", "b", "dominates", "class_term", "class_range", "cost_term", "least", "greatest"
    return {**{name: getattr(pair, name) for name in fields}, "features": features}
