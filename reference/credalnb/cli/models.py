"""The options that choose a classifier, and the estimator that they describe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

import credalnb
from credalnb.cli.messages import remark
from credalnb.errors import InputError
from credalnb.wording import listed, quoted

if TYPE_CHECKING:
    from credalnb.data import Table

ModelName = Literal["cma", "ncc", "bma", "nb"]

ESTIMATORS = {
    "cma": "CMAClassifier",
    "ncc": "NaiveCredalClassifier",
    "bma": "BMAClassifier",
    "nb": "NaiveBayesClassifier",
}
USED_BY = {
    "epsilon": ("cma",),
    "prior_strength": ("cma", "ncc", "bma", "nb"),
    "non_mar": ("cma", "ncc"),
    "non_mar_in": ("cma", "ncc"),
    "link_bounds": ("cma",),
    "link_prior": ("bma",),
}

ModelOption = Annotated[
    ModelName,
    Option(help="Credal model averaging, naive credal, Bayesian model averaging or naive Bayes."),
]
EpsilonOption = Annotated[
    float | None,
    Option(metavar="E", help="cma: each link prior lies in [E, 1 - E].  [default: 1e-5]"),
]
StrengthOption = Annotated[
    float | None, Option(metavar="S", help="How many rows the prior is worth.  [default: 1]")
]


@dataclass(frozen=True)
class ModelOptions:
    """A classifier and its parameters. None leaves the estimator's own default."""

    model: ModelOption = "cma"
    epsilon: EpsilonOption = None
    prior_strength: StrengthOption = None
    non_mar: Annotated[
        list[str] | None,
        Option(
            metavar="FEATURE",
            help="cma, ncc: a feature whose cells are not missing at random, or 'all'. Repeatable.",
        ),
    ] = None
    non_mar_in: Annotated[
        Literal["both", "training", "instance"] | None,
        Option(help="cma, ncc: where --non-mar applies.  [default: both]"),
    ] = None
    link_bounds: Annotated[
        list[str] | None,
        Option(metavar="NAME=LOW:HIGH", help="cma: one feature's own interval. Repeatable."),
    ] = None
    link_prior: Annotated[
        list[str] | None,
        Option(
            metavar="[NAME=]P",
            help="bma: the link prior of every feature, or of one. Repeatable.  [default: 0.5]",
        ),
    ] = None

    def __post_init__(self) -> None:
        """Refuse an option that would have no effect, or is out of range, before a file is read."""
        from credalnb.exact.numbers import read_epsilon, read_strength

        for name in self.given():
            if self.model not in USED_BY[name]:
                raise InputError(
                    f"--{name.replace('_', '-')} has no effect on --model {self.model}; "
                    f"leave it out, or use --model {' or '.join(USED_BY[name])}"
                )
        if self.epsilon is not None:
            read_epsilon(self.epsilon)
        if self.prior_strength is not None:
            read_strength(self.prior_strength)
        if self.non_mar_in and not self.non_mar:
            raise InputError("--non-mar-in has no effect alone; name the features with --non-mar")

    def given(self) -> dict[str, Any]:
        """The parameters that the user set."""
        return {name: value for name in USED_BY if (value := getattr(self, name)) is not None}

    def build(self, features: Iterable[str], classes: Iterable[Any] | None = None) -> Any:
        """The unfitted estimator, for a table with these feature names and declared classes."""
        names = list(features)
        parameters = self.given()
        if self.non_mar:
            parameters["non_mar"] = read_non_mar(self.non_mar, names)
        if self.link_bounds:
            parameters["link_bounds"] = read_link_bounds(self.link_bounds, names)
        if self.link_prior:
            parameters["link_prior"] = read_link_priors(self.link_prior, names)
        estimator = getattr(credalnb, ESTIMATORS[self.model])
        return estimator(classes=None if classes is None else list(classes), **parameters)

    def fit(self, table: "Table") -> Any:
        """The estimator fitted to a whole table, with remarks on what --non-mar could not do."""
        fitted = self.build(table.X.columns, table.classes).fit(table.X, table.y)
        if bounded := getattr(fitted, "bounded_features_", None):
            remark(
                f"too many ways to fill in the missing cells of {listed(bounded)}: "
                "a safe bound was used, which can only enlarge the sets"
            )
        if unprotected := getattr(fitted, "unprotected_features_", None):
            remark(
                f"--non-mar does nothing for {listed(unprotected)}: training shows no second "
                "category or bin. If an empty cell means something, make that a category"
            )
        return fitted


def find_feature(name: str, features: Sequence[str], option: str) -> str:
    """The feature that the user means, in whatever case it was typed."""
    alike = [f for f in features if f.casefold() == name.strip().casefold()]
    if name not in features and len(alike) != 1:
        raise InputError(
            f"{option}: no feature is called {quoted(name)}; choose from {listed(features)}"
        )
    return name if name in features else alike[0]


def probability(text: str) -> Any:
    """A decimal as a float, or a fraction such as 99999/100000, which `explain` prints, exactly."""
    from credalnb.exact.numbers import rational

    return rational(text) if "/" in text else float(text)


def read_non_mar(names: Sequence[str], features: Sequence[str]) -> str | list[str]:
    """Feature names, or "all"."""
    if "all" in names and "all" not in features:
        return "all"
    return [find_feature(name, features, "--non-mar") for name in names]


def read_link_bounds(texts: Sequence[str], features: Sequence[str]) -> dict[str, Any]:
    """Read each NAME=LOW:HIGH."""
    bounds: dict[str, tuple[Any, Any]] = {}
    for text in texts:
        try:
            name, interval = text.rsplit("=", 1)
            low, high = map(probability, interval.split(":"))
        except ValueError:
            raise InputError(f"--link-bounds takes the form age=0.8:0.99, not {text!r}") from None
        feature = find_feature(name, features, "--link-bounds")
        if bounds.setdefault(feature, (low, high)) != (low, high):
            raise InputError(f"--link-bounds sets {feature!r} twice; give it one interval")
    return bounds


def read_link_priors(texts: Sequence[str], features: Sequence[str]) -> list[Any]:
    """One prior per feature, from each NAME=P and, for the other features, a bare P."""
    from credalnb.exact.numbers import read_link_prior

    priors: dict[str, Any] = {}
    for text in texts:
        name, _, number = text.rpartition("=")
        feature = name and find_feature(name, features, "--link-prior")
        if feature in priors:
            raise InputError(f"--link-prior sets {feature or 'the shared prior'} twice; give one")
        try:
            priors[feature] = probability(number)
        except ValueError:
            raise InputError(f"--link-prior takes the form 0.9 or age=0.9, not {text!r}") from None
        read_link_prior(priors[feature], 1)
    return [priors.get(feature, priors.get("", 0.5)) for feature in features]
