"""Say where one algorithm's answers first go wrong, and what the program computes instead."""

from collections import Counter
from functools import cached_property

from credalnb.conformance.cases.requests import Json
from credalnb.conformance.cases.stages import NAMES, STAGES
from credalnb.conformance.diagnosis.comparison import StageComparison, first_wrong_stage
from credalnb.conformance.diagnosis.search import Account, Cause, Search


class Diagnosis:
    """The diagnosis of one algorithm from all its answers, of which some are wrong.

    Attributes:
        example: The smallest case that is clearly wrong in the earliest stage in which any is.
        flags: Of each flag's cases, how many are wrong in that stage, out of how many.
        sets: How many of the wrong sets are too small, too large, or neither.
    """

    def __init__(self, comparisons: list[StageComparison]) -> None:
        stage = first_wrong_stage(comparisons)
        at_stage = [c for c in comparisons if c.stage == stage]
        wrong = [c for c in at_stage if not c.agrees]
        self.comparisons = comparisons
        self.example = min(wrong, key=lambda c: (not c.is_clear, c.case.size))
        failed = Counter(flag for c in wrong for flag in c.case.flags)
        tried = Counter(flag for c in at_stage for flag in c.case.flags)
        self.flags = {flag: (failed[flag], tried[flag]) for flag in failed}
        sets = [(set(c.got), set(c.want)) for c in comparisons if c.stage == "set" and not c.agrees]
        small, large = sum(got < want for got, want in sets), sum(got > want for got, want in sets)
        self.sets = {"too_small": small, "too_large": large, "neither": len(sets) - small - large}

    @cached_property
    def accounts(self) -> list[Account]:
        """The simplest accounts that give every answer, or else the nearest one."""
        return Search(self.comparisons).accounts()

    @property
    def explains_all(self) -> bool:
        return not self.accounts[0].unexplained

    @property
    def causes(self) -> list[Cause]:
        """The mistakes of the accounts, if they give every answer to the example's stage."""
        if any(c.stage == self.example.stage for c in self.accounts[0].unexplained):
            return []
        return list(dict.fromkeys(cause for account in self.accounts for cause in account.causes))

    @property
    def kinds(self) -> set[str]:
        """Whether the differences come from a "bug" or a "convention", or are "unknown"."""
        return {cause.kind for cause in self.causes} if self.explains_all else {"unknown"}

    def sentence(self) -> str:
        """What the program computes, or comes nearest to."""
        account, algorithm = self.accounts[0], NAMES[self.example.case.algorithm]
        what = f"{algorithm} with {account}" if account.causes else f"{algorithm} as defined"
        answers = f"{account.replayed:,} answers"
        if account.replayed < len({c.case.id for c in self.comparisons}):
            answers += " that there was time to replay"
        if self.explains_all:
            return f"It computes {what}. That gives all {answers}."
        nearest = f"The nearest account is {what}, which gives {account.given:,} of the {answers}."
        return f"No known mistake fits every answer. {nearest}"

    def as_json(self) -> Json:
        """The same for a program to read."""
        example = self.example
        stage = STAGES[example.case.algorithm][example.stage]
        return {
            "stage": example.stage,
            "formula": stage.formula,
            "chapter": stage.link,
            "case": example.case.request,
            "expected": example.want,
            "got": example.got,
            "mistakes": [
                {"name": c.name, "what": c.what, "fix": c.fix, "kind": c.kind} for c in self.causes
            ],
            "account": self.sentence(),
            "explains_all": self.explains_all,
            "sets": self.sets,
        }
