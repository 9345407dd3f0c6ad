"""The paper, line by line, in exact fractions: one instance at a time.

Equation numbers are those of Corani and Zaffalon (2008). Read the modules in this order: `counts`,
`network`, `enumeration`, `dash_cooper`, `cma`; then `costs` and `naive_credal`. `mdl` and `utility`
have the test of one cut, and the worth of a set.

Examples:
    >>> from credalnb.exact import cma, dash_cooper, enumeration, learn
    >>> from credalnb.examples import EMAILS
    >>> network = learn(EMAILS)
    >>> enumeration.posterior(network, ("yes", "no"))["ham"]
    Fraction(967, 2578)
    >>> dash_cooper.posterior(network, ("yes", "no"))["ham"]
    Fraction(967, 2578)
    >>> cma.predict_set(network, ("yes", "no"), epsilon=0.1)
    ['ham', 'spam']
"""

from credalnb.exact import cma, costs, dash_cooper, enumeration, naive_credal
from credalnb.exact.counts import Counts, count
from credalnb.exact.network import Feature, Network, estimate, learn

__all__ = [
    "Counts",
    "Feature",
    "Network",
    "cma",
    "costs",
    "count",
    "dash_cooper",
    "enumeration",
    "estimate",
    "learn",
    "naive_credal",
]
