"""The promise of link priors in [0, 1]: a single answer survives dropping features."""

from credalnb.exact import cma, dash_cooper
from credalnb.exact.numbers import Number
from credalnb.proofs.proof import Proof, comparing
from credalnb.proofs.symbols import (
    NETWORK,
    STATE,
    delta,
    link_priors,
    positive,
    symbolic_network,
    u,
)


def single_answer_survives_dropping_features() -> Proof:
    """With link priors in [0, 1], a class that dominates still does when features are dropped.

    R is P(a)/P(b). f(p) is one feature's factor of R, and f_least is what `cma.least_factor`
    returns for that feature at ε = 0.
    """
    proof = Proof.of(single_answer_survives_dropping_features, "Dropping features", NETWORK)

    def ratio(priors: list[Number]) -> Number:
        joint = dash_cooper.joint(symbolic_network(len(priors)), [STATE] * len(priors), priors)
        return joint["a"] / joint["b"]

    kept = link_priors(2)
    reason = "Dropping the third feature gives the same ratio as setting its link prior to 0."
    proof.equal(reason, ratio(kept), ratio([*kept, 0]), "R(p_1, p_2) = R(p_1, p_2, 0)")
    isolated, rho = positive("ρ^∅"), positive("ρ")
    excesses, shortfalls = [], []
    for linked in [(rho + delta, rho), (rho, rho), (rho, rho + delta)]:
        with comparing():
            least = cma.least_factor(isolated, *linked, 0)
        excesses += [cma.factor(p, isolated, *linked) - least for p in (u / (1 + u), 1)]
        shortfalls.append(1 - least)
    reason = "Whichever class the feature speaks for, no p in [0, 1] gives a smaller factor."
    proof.nonnegative(reason, excesses, name="f(p) - f_least")
    reason = "That least factor is at most 1, so leaving it out cannot lower the least ratio."
    proof.nonnegative(reason, shortfalls, name="1 - f_least")
    proof.note("By induction, a least ratio above 1 stays above 1, however many features we drop.")
    return proof
