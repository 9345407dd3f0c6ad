"""The one judge of an answer's code. The page calls it, and so does `credalnb mark`."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from credalnb.course.chapters import CHECK
from credalnb.course.checking import JUDGE, Verdict, answer_key, check
from credalnb.course.crashes import describe_crash
from credalnb.course.kernel import BeforeStatement, Kernel, Outcome, Stopped, same_code

BLANK = Verdict("blank")


@dataclass
class Answer:
    """What the cells of one exercise have given so far."""

    starters: Sequence[str]  # its answer cell as handed out: today's, then earlier releases'
    verdict: Verdict | None = None  # of the last call to `check` that was not blank
    value: Any = None  # what that call was given
    crash: Verdict | None = None  # in a cell that does not call `check`
    passed_over: str = ""
    assigned: set[str] = field(default_factory=set)
    is_empty: bool = True

    @property
    def calls(self) -> list[str]:
        """The call to `check` that ends each starter."""
        return [starter.splitlines()[-1] for starter in self.starters]

    def record(self, verdict: Verdict) -> None:
        if verdict.state != "blank" or self.verdict is None or self.verdict.state == "blank":
            self.verdict = verdict


class Judge:
    """Run a student's cells in order, and judge the exercises whose starters it is given."""

    def __init__(self, starters: Mapping[str, Sequence[str]]) -> None:
        self.answers = {name: Answer(cells) for name, cells in starters.items()}
        self.markers = {name: answer_key(name).mark for name in starters}
        self.kernel = Kernel()
        self.kernel.names["check"] = check

    def run(
        self, cell: str, exercises: Collection[str] = (), before: BeforeStatement = lambda _: None
    ) -> Outcome:
        """Run a cell that is part of the answers to some exercises. It checks no others."""
        verdicts: dict[str, list[Verdict]] = {name: [] for name in exercises}

        def take_check(name: str, given: Any) -> Verdict:
            if name not in exercises:
                return BLANK
            verdicts[name].append(self.verdict_on_value(name, given))
            return verdicts[name][-1]

        token = JUDGE.set(take_check)
        try:
            outcome = self.kernel.run(cell, before=before)
        finally:
            JUDGE.reset(token)
        for name in exercises:
            self.add_cell(name, cell, outcome, verdicts[name])
        return outcome

    def verdict_on_value(self, name: str, given: Any) -> Verdict:
        verdict = self.markers[name](given)
        if verdict.error and (reason := self.kernel.reason_to_pass_over(verdict.error)):
            return Verdict("unmarked", reason)
        if verdict.state != "blank":
            self.answers[name].value = given
        return verdict

    def add_cell(self, name: str, cell: str, outcome: Outcome, verdicts: list[Verdict]) -> None:
        """Add one cell to an answer."""
        answer = self.answers[name]
        crash = verdict_on_error(outcome.error) if outcome.error else None
        if any(same_code(cell, starter) for starter in answer.starters):
            for verdict in verdicts:  # a bug that was handed out is not the student's mistake
                answer.record(as_handed_out(verdict))
            return
        answer.is_empty &= same_code(cell, "")
        answer.assigned |= outcome.assigned
        answer.passed_over = answer.passed_over or outcome.passed_over
        for verdict in verdicts:
            answer.record(verdict)
        if verdicts:
            return
        sets_answer = not outcome.assigned.isdisjoint(variables(answer.calls[0]))
        is_stopped_answer = sets_answer and isinstance(outcome.error, Stopped)
        if name not in CHECK.findall(cell) and not is_stopped_answer:
            answer.crash = answer.crash if crash is None else crash
        elif crash is not None:
            answer.record(crash)
        elif outcome.passed_over:
            answer.record(Verdict("unmarked", outcome.passed_over))

    def verdict(self, name: str, before: BeforeStatement = lambda _: None) -> Verdict:
        """Judge an exercise after its last cell. A deleted call to `check` is put back."""
        answer = self.answers[name]
        call = next((call for call in answer.calls if answer.assigned & set(variables(call))), None)
        if call and (answer.verdict is None or answer.verdict.state == "blank"):
            self.run(f"import credalnb.course\ncredalnb.course.{call}", [name], before)
        verdict = answer.verdict
        if verdict is not None and verdict.state in ("right", "unmarked"):
            return verdict
        if verdict is None and answer.is_empty:
            return BLANK
        if answer.passed_over:
            return Verdict("unmarked", answer.passed_over)
        if verdict is not None:
            return verdict
        if answer.crash is not None:
            return answer.crash
        asked_for = " and ".join(variables(answer.calls[0]))
        return Verdict("unmarked", f"It neither calls check nor sets {asked_for}.")


def variables(call: str) -> list[str]:
    """The names that a call to `check` takes its answer from."""
    return re.findall(r"\w+", call.partition(",")[2])


def verdict_on_error(error: BaseException) -> Verdict:
    """The verdict on an answer whose cell ended in an error."""
    if isinstance(error, Stopped):
        return Verdict("wrong" if error.is_own_fault else "unmarked", str(error))
    return Verdict("wrong", describe_crash(error), error)


def as_handed_out(verdict: Verdict) -> Verdict:
    if verdict.state != "wrong":
        return verdict
    return Verdict("blank", f"The code is as it was handed out. {verdict.feedback}")
