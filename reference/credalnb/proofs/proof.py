"""A proof is a list of steps, and a formula gets onto the list only once sympy has verified it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import sympy
from sympy.polys.fields import sfield

from credalnb.exact.numbers import Number

# Puts a range into a form that sympy can reason about: {p: u / (1 + u)} with u ≥ 0 is 0 ≤ p < 1.
Substitution = Mapping[sympy.Symbol, Number]

TEX_RELATIONS = {"=": "=", ">": ">", "≥": r"\ge"}


class ProofError(ArithmeticError):
    """A step is false, or sympy cannot show that it is true."""


@dataclass(frozen=True)
class Step:
    """A reason in words, and the verified formula that it leads to. A note has no formula."""

    reason: str
    left: Number = None
    relation: str = ""
    right: Number = None

    def __str__(self) -> str:
        if not self.relation:
            return f"In words: {self.reason}"
        return f"{self.reason}\n    {self.left} {self.relation} {self.right}"

    def markdown(self) -> str:
        """The step as Markdown with TeX."""
        if not self.relation:
            return f"*In words:* {escape(self.reason)}"
        left, right = tex(self.left), tex(self.right)
        return f"✓ {escape(self.reason)}\n\n$$\n{left} {TEX_RELATIONS[self.relation]} {right}\n$$"


@dataclass(repr=False)
class Proof:
    """A claim and its steps.

    A long left side can be shown under a short `name`; the whole of it is still what is verified.

    Examples:
        >>> x = sympy.Symbol("x", real=True)
        >>> proof = Proof("A square", "x² + 1 is at least 2x.")
        >>> proof.nonnegative("Factor the difference.", x**2 + 1 - 2 * x)
        >>> proof.positive("But not more.", x**2 + 1 - 2 * x)
        Traceback (most recent call last):
        credalnb.proofs.proof.ProofError: A square, step 2 does not follow: But not more.
            x**2 - 2*x + 1 > 0
    """

    title: str
    claim: str
    steps: list[Step] = field(default_factory=list)

    def equal(self, reason: str, left: Number, right: Number, name: str = "") -> None:
        """Add the step left = right, which must hold for all values of the symbols."""
        self._add(Step(reason, name or left, "=", right), is_zero(left - right))

    def positive(
        self, reason: str, value: Number, where: Substitution | None = None, name: str = ""
    ) -> None:
        """Add the step value > 0, which must follow from the signs of the symbols."""
        self._add(Step(reason, name or value, ">", 0), factored(value, where).is_positive)

    def nonnegative(
        self, reason: str, value: Number, where: Substitution | None = None, name: str = ""
    ) -> None:
        """Add the step value ≥ 0, which must follow from the signs of the symbols."""
        self._add(Step(reason, name or value, "≥", 0), factored(value, where).is_nonnegative)

    def note(self, text: str) -> None:
        """Add an argument for the reader to check. It is shown as such, with no tick."""
        self.steps.append(Step(text))

    def _add(self, step: Step, holds: bool | None) -> None:
        if not holds:  # sympy answers None when it cannot tell
            raise ProofError(f"{self.title}, step {len(self.steps) + 1} does not follow: {step}")
        self.steps.append(step)

    def __repr__(self) -> str:
        steps = (f"{number}. {step}" for number, step in enumerate(self.steps, 1))
        return "\n".join([f"{self.title}. {self.claim}", *steps])

    def _repr_markdown_(self) -> str:
        steps = (f"**{number}.** {step.markdown()}" for number, step in enumerate(self.steps, 1))
        return "\n\n".join([f"**{escape(self.title)}.** {escape(self.claim)}", *steps])


def is_zero(value: Number) -> bool:
    """Is it 0 as a quotient of polynomials? That has one lowest form, so no guess is involved."""
    return sfield(sympy.sympify(value).doit())[1] == 0


def factored(value: Number, where: Substitution | None) -> Number:
    """The value as a product, whose sign can be read factor by factor."""
    return sympy.factor(sympy.sympify(value).subs(where or {}, simultaneous=True))


def tex(side: Number) -> str:
    """One side of a formula in TeX. In a name, a word of three letters or more is set upright."""
    if isinstance(side, str):
        return re.sub(r"[A-Za-z]{3,}", r"\\operatorname{\g<0>}", side)
    return str(sympy.latex(side))


def escape(text: str) -> str:
    """Keep Markdown from reading θ* or p_i as emphasis."""
    return re.sub(r"[*_]", r"\\\g<0>", text)
