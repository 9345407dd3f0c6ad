"""Judge an implementation's replies."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from credalnb.conformance.cases import Case
from credalnb.conformance.comparing import Tolerance, answered_stages, first_difference
from credalnb.conformance.diagnosis import Diagnosis, diagnose
from credalnb.conformance.replies import Replies, describe, shorten
from credalnb.conformance.stages import STAGES


@dataclass
class Outcome:
    """How one algorithm fared.

    Attributes:
        algorithm: Its name.
        cases: How many cases it has.
        answered: In how many at least one stage was answered.
        failed: In how many an answered stage is wrong.
        stages: For each stage, the number of cases that answered it and the number that have it.
        declined: The ids of the cases in which no stage was answered.
        diagnosis: What went wrong, if anything did.
    """

    algorithm: str
    cases: int
    answered: int
    failed: int
    stages: dict[str, tuple[int, int]]
    declined: list[str]
    diagnosis: Diagnosis | None

    @property
    def complete(self) -> bool:
        """Was every stage of every case answered?"""
        return self.answered > 0 and all(
            answered == total for answered, total in self.stages.values()
        )


def judge(algorithm: str, cases: list[Case], replies: Replies, tolerance: Tolerance) -> Outcome:
    """Check the answers to the cases of one algorithm."""
    pairs = [(case, replies.answers.get(case.id, {})) for case in cases]
    answered = [pair for pair in pairs if answered_stages(*pair)]
    differences = [*filter(None, (first_difference(*pair, tolerance) for pair in answered))]
    given = Counter(stage for pair in answered for stage in answered_stages(*pair))
    totals = Counter(stage for case in cases for stage in case.expected)
    return Outcome(
        algorithm,
        len(cases),
        len(answered),
        len(differences),
        {stage: (given[stage], totals[stage]) for stage in STAGES[algorithm]},
        [case.id for case, answer in pairs if not answered_stages(case, answer)],
        diagnose(answered, differences, tolerance) if differences else None,
    )


def omissions(cases: list[Case], replies: Replies) -> Iterator[str]:
    """A case that is left out may have been lost, so it must be declined in so many words."""
    attempted = {c.algorithm for c in cases if answered_stages(c, replies.answers.get(c.id, {}))}
    if lost := [c for c in cases if c.algorithm in attempted and c.id not in replies.answers]:
        yield (
            f"There is no answer to {len(lost)} of the cases of an algorithm that is otherwise "
            f"answered, first {describe(lost[0])}.\n"
            f'To decline a case, answer it with its id alone: {{"id": "{lost[0].id}"}}.'
        )


def unknown_keys(cases: list[Case], replies: Replies) -> Iterator[str]:
    """Say which keys were ignored: a misspelt stage would otherwise just go unchecked."""
    stages = {stage for stages in STAGES.values() for stage in stages}
    unknown = {
        str(key)
        for case in cases
        for key in replies.answers.get(case.id, {})
        if key not in stages and key not in case.request
    }
    for key in sorted(unknown)[:5]:
        guesses = [f" Did you mean {s}?" for s in get_close_matches(key[:100].lower(), stages, 1)]
        yield f"{shorten(key)!r} is not a stage, and was ignored.{''.join(guesses)}"
