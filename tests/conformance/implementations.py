"""Implementations to put to the checker."""

import math
import os
import shlex
import subprocess

import numpy as np
from scipy.special import logit

from credalnb.active import scores
from credalnb.active.vertices import vertices
from credalnb.conformance.cases.solution import Solution
from credalnb.conformance.cases.vectors import published
from credalnb.conformance.route import EXACT
from credalnb.vectorized import averaging, decisions, mdl
from credalnb.vectorized.counts import Counts, count
from credalnb.vectorized.layout import Layout
from credalnb.vectorized.naive_credal import NaiveCredal


def shell_command(*words):
    """The words, quoted for this system's shell."""
    words = [str(word) for word in words]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def by_route(route=EXACT, only=None):
    """A route as an implementation. It answers NaN for a stage in which it divides 0 by 0."""

    def answer(request):
        solution, stages = Solution(request, route), {}
        for stage in only or solution.stages():
            try:
                stages[stage] = solution.floats(stage)
            except (ZeroDivisionError, ValueError):
                stages[stage] = math.nan
        return stages

    return answer


def altered(stage, change):
    """The expected values, with one stage changed."""

    def answer(request):
        [case] = [c for c in published([request["algorithm"]]) if c.id == request["id"]]
        return case.expected | {stage: change(case.expected[stage])}

    return answer


def float_counts(request):
    n_states, n_classes = request["n_states"], request["n_classes"]
    if "rows" in request:
        codes = np.array(request["rows"], dtype=int).reshape(-1, len(n_states))
        return count(codes, np.array(request["labels"], dtype=int), n_states, n_classes)
    classes = np.array(request["class_counts"], dtype=float)
    tables = [np.array(table, dtype=float).T for table in request["counts"]]
    cells = np.vstack([part for table in tables for part in (np.zeros((1, n_classes)), table)])
    return Counts(Layout(n_states), classes, cells, classes - [t.sum(axis=0) for t in tables])


def float_mdl(request):
    values, labels = np.array(request["values"], dtype=float), np.array(request["labels"])
    cuts = mdl.cut_points(values, labels)
    return {"cut_points": cuts, "bins": mdl.bin_codes(np.array(request["probes"]), cuts)}


def vectorized(request):
    """The package's float route."""
    algorithm = request["algorithm"]
    if algorithm == "mdl":
        return float_mdl(request)
    if algorithm == "committee":
        return {"committee": scores.committee(np.array([request["members"]]))}
    counts, x, s = float_counts(request), np.array([request["instance"]]), request["strength"]
    nodes, log_odds = averaging.estimate(counts, s), logit(request.get("link_prior", 0.5))
    slots = [counts.layout.states_of(i) for i in range(x.size)]
    answer = {
        "class_counts": counts.classes,
        "counts": [counts.cells[k].T for k in slots],
        "class_estimates": nodes.classes,
        "linked_estimates": [nodes.linked[k].T for k in slots],
        "isolated_estimates": [nodes.isolated[k] for k in slots],
        "log_linked_likelihood": nodes.log_linked_likelihood,
        "log_isolated_likelihood": nodes.log_isolated_likelihood,
        "link_probability": nodes.link_probability(log_odds),
    }
    if algorithm == "bma":
        return answer | {"posterior": averaging.summary_network(nodes, log_odds).posterior(x)}
    if algorithm == "cma":
        model = averaging.credal_average(nodes, *averaging.log_odds_box(request["epsilon"]))
    else:
        model = NaiveCredal(counts, s, np.array(request.get("non_mar", [False] * x.size)))
    posterior, D = model.companion.posterior(x), decisions.log_dominance(model, x)
    lower, upper = decisions.probability_bounds(D)
    answer |= {"posterior": posterior, "log_dominance": D, "lower": lower, "upper": upper}
    if algorithm != "active":
        return answer | {"set": decisions.predict_set(model, x)}
    return answer | {
        "uncertainty": scores.uncertainty(posterior),
        "credal_uncertainty": -np.exp(-scores.credal_uncertainty(D)),
        "vertices": vertices(lower[0], upper[0]),
        "credal_committee": scores.credal_committee(lower, upper),
    }
