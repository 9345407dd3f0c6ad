"""The options that choose a classifier, and the estimator that they describe."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

import credalnb
from credalnb.categories import MISSING, Matcher
from credalnb.cli.messages import remark
from credalnb.cli.tables import remark_on_bins
from credalnb.errors import InputError
from credalnb.exact.numbers import rational, read_epsilon, read_link_prior, read_strength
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
    contamination: Annotated[
        float | None,
        Option(metavar="SHARE", help="ncc: how much of the prior is fixed, below 1.  [default: 0]"),
    ] = None
    utility: Annotated[
        Literal["u65", "u80"] | None,
        Option(help="bma: answer with the set of highest expected utility."),
    ] = None
    costs: Annotated[
        list[str] | None,
        Option(
            "--cost",
            metavar="TRUE[:ANSWER]=C",
            help="What it costs to miss a class, or to give it one answer; other errors cost 1. "
            "Repeatable.",
        ),
    ] = None

    def __post_init__(self) -> None:
        """Refuse an option that would have no effect, or is out of range, before a file is read."""
        chosen = " or ".join(self.models())
        for name in self.given():
            takers = [model for model in ESTIMATORS if takes(model, name)]
            if not set(self.models()) & set(takers):
                raise InputError(
                    f"--{name.replace('_', '-')} has no effect on --model {chosen}; "
                    f"leave it out, or use --model {' or '.join(takers)}"
                )
        if self.epsilon is not None:
            read_epsilon(self.epsilon)
        if self.prior_strength is not None:
            read_strength(self.prior_strength)
        if self.non_mar_in and not self.non_mar:
            raise InputError("--non-mar-in has no effect alone; name the features with --non-mar")

    def models(self) -> list[ModelName]:
        """The models that were named. Only `evaluate` takes more than one."""
        return [self.model]

    def given(self) -> dict[str, Any]:
        """The parameters that the user set."""
        return {k: value for k, value in vars(self).items() if k != "model" and value is not None}

    def build(
        self, features: Iterable[str], classes: Sequence[Any] | None = None, numeric: Any = None
    ) -> Any:
        """The unfitted estimator, for a table with these features, classes and --numeric."""
        names = list(features)
        parameters = self.given()
        if self.non_mar:
            parameters["non_mar"] = read_non_mar(self.non_mar, names)
        if self.link_bounds:
            parameters["link_bounds"] = read_link_bounds(self.link_bounds, names)
        if self.link_prior:
            parameters["link_prior"] = read_link_priors(self.link_prior, names)
        if self.costs:
            parameters["costs"] = read_costs(self.costs, sorted(classes or []))
        estimator = getattr(credalnb, ESTIMATORS[self.model])
        return estimator(classes=classes, numeric_features=numeric, **parameters)

    def fit(self, table: "Table", account: bool = True) -> Any:
        """The estimator fitted to a whole table, with remarks on what it made of the columns."""
        model = self.build(table.X.columns, table.classes, table.numeric_features)
        fitted = model.fit(table.X, table.y)
        if account:
            remark_on_bins(table, fitted)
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


def takes(model: str, parameter: str) -> bool:
    """Whether this model's estimator has the parameter."""
    return parameter in signature(getattr(credalnb, ESTIMATORS[model])).parameters


def find_feature(name: str, features: Sequence[str], option: str, kind: str = "feature") -> str:
    """The feature or class that the user means, in whatever case it was typed."""
    (position,) = Matcher(features).codes([name])
    if position == MISSING:
        raise InputError(
            f"{option}: no {kind} is called {quoted(name)}; choose from {listed(features)}"
        )
    return features[position]


def read_settings(
    texts: Sequence[str], option: str, form: str, find: Callable, read: Callable
) -> dict[Any, Any]:
    """Turn each NAME=VALUE into `find(NAME): read(VALUE)`. NAME= may be left out."""
    settings: dict[Any, Any] = {}
    for text in texts:
        name, _, value = text.rpartition("=")
        try:
            setting = read(value)
        except ValueError:
            raise InputError(f"{option} takes the form {form}, not {text!r}") from None
        if (key := find(name)) in settings and settings[key] != setting:
            raise InputError(f"{option} sets {quoted(name or 'the default')} twice; give one value")
        settings[key] = setting
    return settings


def number(text: str) -> Any:
    """A decimal as a float, or a fraction such as 99999/100000, which `explain` prints, exactly."""
    return rational(text) if "/" in text else float(text)


def read_non_mar(names: Sequence[str], features: Sequence[str]) -> str | list[str]:
    """Feature names, or "all"."""
    if "all" in names and "all" not in features:
        return "all"
    return [find_feature(name, features, "--non-mar") for name in names]


def read_link_bounds(texts: Sequence[str], features: Sequence[str]) -> dict[str, Any]:
    """Read each NAME=LOW:HIGH."""

    def interval(text: str) -> tuple[Any, Any]:
        low, high = text.split(":")
        return number(low), number(high)

    find = partial(find_feature, features=features, option="--link-bounds")
    return read_settings(texts, "--link-bounds", "age=0.8:0.99", find, interval)


def read_link_priors(texts: Sequence[str], features: Sequence[str]) -> list[Any]:
    """One prior per feature, from each NAME=P and, for the other features, a bare P."""

    def find(name: str) -> str:
        return name and find_feature(name, features, "--link-prior")

    priors = read_settings(texts, "--link-prior", "0.9 or age=0.9", find, number)
    for prior in priors.values():
        read_link_prior(prior, 1)
    return [priors.get(feature, priors.get("", 0.5)) for feature in features]


def read_costs(texts: Sequence[str], classes: Sequence[str]) -> list[Any]:
    """A cost per class from each TRUE=COST, or a matrix if any is TRUE:ANSWER=COST."""

    def find(name: str) -> tuple[str, ...]:
        if not name:
            raise InputError("--cost needs a class, as in sick=5")
        parts = [name] if name in classes else name.split(":", 1)
        return tuple(find_feature(part, classes, "--cost", "class") for part in parts)

    given = read_settings(texts, "--cost", "sick=5 or sick:healthy=5", find, number)
    per_class = {truth: given.get((truth,), 1) for truth in classes}
    if all(len(key) == 1 for key in given):
        return list(per_class.values())
    return [[given.get((c, a), per_class[c] * (a != c)) for a in classes] for c in classes]
