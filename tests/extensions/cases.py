"""Small seeded tables, and their answers by brute force."""

import random
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd

from credalnb import exact
from credalnb.extensions import brute_force

ENDS = [Fraction(0), Fraction(1, 50), Fraction(1, 3), Fraction(4, 5), Fraction(1)]


@dataclass
class Case:
    rows: list
    instances: list
    states: list
    classes: list
    strength: Fraction
    epsilon: Fraction
    link_bounds: dict

    def frame(self, rows):
        """Categoricals, so that states which never occur are declared."""
        return pd.DataFrame(
            {
                f"f{i}": pd.Categorical([row[i] for row in rows], categories=states)
                for i, states in enumerate(self.states)
            }
        )

    @property
    def X(self):
        return self.frame(self.instances)

    @property
    def box(self):
        default = (self.epsilon, 1 - self.epsilon)
        return [self.link_bounds.get(i, default) for i in range(len(self.states))]

    def fit(self, estimator, **parameters):
        model = estimator(prior_strength=self.strength, classes=self.classes, **parameters)
        return model.fit(self.frame(self.rows), [row[-1] for row in self.rows])

    def fit_box(self, estimator, **parameters):
        box = {"epsilon": self.epsilon, "link_bounds": self.link_bounds}
        return self.fit(estimator, **box | parameters)

    def network(self, rows=None):
        return exact.learn(rows or self.rows, self.strength, self.classes, self.states)

    def posteriors(self, instance):
        return brute_force.corner_posteriors(self.network(), instance, self.box)

    def log_matrix(self, ratios):
        with np.errstate(divide="ignore"):
            return np.log([[float(ratios[a, b]) for b in self.classes] for a in self.classes])


def random_case(seed, features=3, rows=14, gaps=3, classes=None, instances=4, experts=0.3):
    """Has ties, one-state features, empty classes, missing cells, and bounds at 0 and 1."""
    rng = random.Random(seed)
    classes = list(range(classes or rng.choice([2, 2, 3, 4])))
    states = [list(range(rng.choice([1, 2, 2, 2, 3, 3]))) for _ in range(rng.randint(1, features))]
    table = []
    for _ in range(rng.randint(max(1, rows // 4), rows)):
        c = rng.choice(classes)
        table.append([c % len(k) if rng.random() < 0.5 else rng.choice(k) for k in states] + [c])
    for _ in range(gaps):
        rng.choice(table)[rng.randrange(len(states))] = None
    return Case(
        table,
        [[rng.choice([*k, None]) for k in states] for _ in range(instances)],
        states,
        classes,
        strength=rng.choice([Fraction(1), Fraction(1, 2), Fraction(4)]),
        epsilon=rng.choice([Fraction(1, 100_000), Fraction(1, 10), Fraction(2, 5)]),
        link_bounds={
            i: tuple(sorted(rng.choices(ENDS, k=2)))
            for i in range(len(states))
            if rng.random() < experts
        },
    )
