"""Features that are drawn ready-made, so that a drill need not start from counts."""

from collections.abc import Sequence
from fractions import Fraction

from credalnb.course.drills.dice import Dice
from credalnb.course.drills.writing import ISOLATED, LINKED, grid
from credalnb.exact import Feature, Network

SEEN = "seen"  # the state that each feature has in the instance
NAMES = ("offer", "signed", "long")
BAYES_FACTORS = [Fraction(b) for b in ("1/4", "1/3", "1/2", "2/3", "3/2", "2", "3", "4", "5", "6")]
ABOUT_RHO = (
    "ρ is an estimate times its marginal likelihood. The table gives it for what we see in the "
    "e-mail, up to a scale that cancels."
)

Rhos = tuple[int, int, int]  # isolated, linked in spam, linked in ham


def feature(isolated: Fraction, spam: Fraction, ham: Fraction, bayes_factor: Fraction) -> Feature:
    """A feature with these estimates of the instance's state."""
    return Feature(
        {"spam": {SEEN: spam}, "ham": {SEEN: ham}}, {SEEN: isolated}, bayes_factor, Fraction(1)
    )


def two_classes(spam: Fraction, features: Sequence[Feature]) -> Network:
    """A network in which spam has this probability before any feature is seen."""
    return Network({"spam": spam, "ham": 1 - spam}, Fraction(1), features)


def draw_rhos(dice: Dice, largest: int) -> Rhos:
    """A feature's three values of ρ. Their common scale cancels, so they are whole numbers."""
    spam, ham = dice.sample(range(1, largest + 1), 2)
    return dice.number(1, largest), spam, ham


def network_of(spam: Fraction, rhos: Sequence[Rhos]) -> Network:
    """A network whose features have these values of ρ."""
    one = Fraction(1)
    return two_classes(spam, [feature(one * a, one * b, one * c, one) for a, b, c in rhos])


def rho_grid(rhos: Sequence[Rhos]) -> str:
    """The values of ρ, one feature to a row."""
    headings = ["feature", f"ρ{ISOLATED}", f"ρ{LINKED} in spam", f"ρ{LINKED} in ham"]
    return grid(headings, ([name, *row] for name, row in zip(NAMES, rhos, strict=False)))
