"""A proof is a list of steps, and a formula gets onto the list only once sympy has verified it."""

import inspect
import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

import sympy
from sympy.polys.rings import sring
from sympy.printing.latex import LatexPrinter

from credalnb.exact import Network
from credalnb.exact.numbers import Number
from credalnb.wording import encodable

# Puts a range into a form that sympy can reason about: {p: u / (1 + u)} with u ≥ 0 is 0 ≤ p < 1.
Substitution = Mapping[sympy.Symbol, Number]

TEX_RELATIONS = {"=": "=", ">": ">", "≥": r"\ge"}
INDEX = r"[_^](\{[^}]*\}|[^\W_]+|[∅*])"
CODE_OR_INDEXED = re.compile(rf"`[^`]*`|\b[^\W\d_](?:{INDEX})+")


class ProofError(ArithmeticError):
    """A step is false, or sympy cannot show that it is true."""


@dataclass(frozen=True)
class Step:
    """A reason in words, and the verified formula that it leads to. A note has no formula."""

    reason: str
    left: Number = None
    relation: str = ""
    right: Number = None
    label: str = ""  # such as "p =", before the left side

    def __str__(self) -> str:
        if not self.relation:
            return f"In words: {self.reason}"
        formula = f"{self.label} {self.left} {self.relation} {self.right}"
        return f"{self.reason}\n    {formula.strip()}"

    def markdown(self) -> str:
        """The step as Markdown with TeX."""
        if not self.relation:
            return f"*In words:* {typeset(self.reason)}"
        sides = f"{self.label} {tex(self.left)} {TEX_RELATIONS[self.relation]} {tex(self.right)}"
        return f"✓ {typeset(self.reason)}\n\n$$\n{sides.strip()}\n$$"


@dataclass(repr=False)
class Proof:
    """A claim, what its symbols mean, and its steps.

    A long left side can be shown under a short `name`, and both sides under a name with " = " in
    it. A side may be a list of cases, of which the first is shown. All of it is still verified.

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
    notation: str = ""

    @classmethod
    def of(cls, theorem: Callable[..., "Proof"], title: str, shared: str = "") -> "Proof":
        """Begin a theorem's proof. Its docstring gives the claim, and then its own symbols."""
        claim, _, own = (inspect.getdoc(theorem) or "").partition("\n\n")
        paragraphs = [" ".join(text.split()) for text in (shared, own) if text]
        return cls(title, claim, notation="\n\nNew in this proof: ".join(paragraphs))

    def equal(self, reason: str, left: Any, right: Any, name: str = "") -> None:
        """Add the step left = right, which must hold for all values of the symbols."""
        lefts = cases(left)
        rights = right if isinstance(right, list) else [right] * len(lefts)
        holds = len(lefts) == len(rights) and all(map(are_equal, lefts, rights))
        left_name, _, right_name = name.partition(" = ")
        self._add(Step(reason, left_name or lefts[0], "=", right_name or rights[0]), holds)

    def positive(
        self, reason: str, value: Any, where: Substitution | None = None, name: str = ""
    ) -> None:
        """Add the step value > 0, which must follow from the signs of the symbols."""
        holds = all(factored(case, where).is_positive for case in cases(value))
        self._add(sign_step(reason, value, ">", name), holds)

    def nonnegative(
        self, reason: str, value: Any, where: Substitution | None = None, name: str = ""
    ) -> None:
        """Add the step value ≥ 0, which must follow from the signs of the symbols."""
        holds = all(factored(case, where).is_nonnegative for case in cases(value))
        self._add(sign_step(reason, value, "≥", name), holds)

    def note(self, text: str) -> None:
        """Add an argument for the reader to check. It is shown as such, with no tick."""
        self.steps.append(Step(text))

    def _add(self, step: Step, holds: bool) -> None:
        if not holds:
            raise ProofError(f"{self.title}, step {len(self.steps) + 1} does not follow: {step}")
        self.steps.append(step)

    def __repr__(self) -> str:
        steps = [f"{number}. {step}" for number, step in enumerate(self.steps, 1)]
        notation = [f"Symbols: {self.notation}"] if self.notation else []
        return "\n".join([f"{self.title}. {self.claim}", *notation, *steps])

    def __str__(self) -> str:
        return encodable(repr(self))

    def _repr_markdown_(self) -> str:
        steps = [f"**{number}.** {step.markdown()}" for number, step in enumerate(self.steps, 1)]
        notation = [f"*Symbols.* {typeset(self.notation)}"] if self.notation else []
        return "\n\n".join([f"**{self.title}.** {typeset(self.claim)}", *notation, *steps])


def cases(side: Any) -> list[Any]:
    """One side of a step, as a list of cases."""
    return side if isinstance(side, list) else [side]


def sign_step(reason: str, value: Any, relation: str, name: str) -> Step:
    """A step that compares with 0. A name such as "p =" is shown before the value, not for it."""
    if name and not name.endswith("="):
        return Step(reason, name, relation, 0)
    return Step(reason, cases(value)[0], relation, 0, label=name)


def are_equal(left: Any, right: Any) -> bool:
    """Equal as quotients of polynomials, which takes no guess; or else part by part."""
    if isinstance(left, dict):
        return left.keys() == right.keys() and all(are_equal(left[k], right[k]) for k in left)
    if isinstance(left, sympy.Set | Network | bool):
        return bool(left == right)
    difference = sympy.expand_func(left - right)  # by Γ(z + 1) = z Γ(z)
    _, (top, bottom) = sring(difference.as_numer_denom())
    return top == 0 and bottom != 0


def factored(value: Number, where: Substitution | None) -> Number:
    """The value as a product, whose sign can be read factor by factor."""
    return sympy.factor(sympy.sympify(value).subs(where or {}, simultaneous=True))


def comparing(where: Substitution | None = None) -> AbstractContextManager[Any]:
    """Let the code compare symbols, as `if` and `min` do, by the sign of their difference."""

    def decide(comparison: sympy.Rel) -> bool:
        verdict = comparison.func(factored(comparison.lhs - comparison.rhs, where), 0)
        if isinstance(verdict, sympy.Rel):
            raise ProofError(f"The code asks whether {comparison}, which this case leaves open.")
        return bool(verdict)

    return patch.object(sympy.Rel, "__bool__", decide)


class PositiveTermsFirst(LatexPrinter):
    """Writes x − h, where sympy would write −h + x."""

    def _as_ordered_terms(self, expr: Number, order: Any = None) -> list[Number]:
        return sorted(expr.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())


def tex(side: Number) -> str:
    """One side of a formula in TeX. In a name, a word of three letters or more is set upright."""
    if isinstance(side, str):
        braced = re.sub(INDEX, lambda index: f"{index[0][0]}{{{index[1].strip('{}')}}}", side)
        return re.sub(r"[A-Za-z]{3,}", r"\\operatorname{\g<0>}", braced)
    names = {symbol: tex(symbol.name) for symbol in sympy.sympify(side).free_symbols}
    return str(PositiveTermsFirst({"symbol_names": names}).doprint(side))


def typeset(text: str) -> str:
    """A sentence as Markdown, in which a symbol with an index, such as p_i, is maths."""
    return CODE_OR_INDEXED.sub(lambda m: m[0] if m[0][0] == "`" else f"${tex(m[0])}$", text)
