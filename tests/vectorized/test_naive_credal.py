"""The naive credal test in floats, against the certified route and the authors' own program."""

import json
from math import inf, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from credalnb import NaiveCredalClassifier, read_table
from credalnb.exact import naive_credal
from credalnb.vectorized import decisions
from credalnb.vectorized.naive_credal import NaiveCredal
from tests.exact.cases import cases


@settings(max_examples=150)
@given(cases(max_features=5), st.data())
def test_matches_the_certified_route(case, data):
    non_mar = np.array([data.draw(st.booleans()) for _ in case.n_states])
    options = {"strength": case.strength, "non_mar": np.flatnonzero(non_mar).tolist()}
    options["contamination"] = e = data.draw(st.sampled_from([0, 0, 0.05, 0.5]))
    model = NaiveCredal(case.float_counts, float(case.strength), non_mar, e)
    D, counts = decisions.log_dominance(model, case.codes)[0], case.counts
    for a, b in np.ndindex(D.shape):
        _, least = naive_credal.least_ratio(counts, case.instance, a, b, **options)
        assert D[a, b] == pytest.approx(log(least) if least else -inf, abs=1e-10)
    w = [data.draw(st.sampled_from([1, 1, 2, 5])) for _ in D]
    answer = np.flatnonzero(decisions.predict_set(model, case.codes, np.array(w))[0]).tolist()
    assert answer == naive_credal.predict_set(
        counts, case.instance, costs=dict(enumerate(w)), **options
    )


@pytest.mark.filterwarnings("ignore:.*declared class")
def test_agrees_with_jncc2_on_every_row(shared):
    expected = json.loads((shared / "expected" / "jncc2_sets.json").read_text())
    n_rows = 0
    for name, sets in expected.items():
        X, y = read_table(shared / "uci" / f"{name}.arff")
        labels, classes = y.cat.codes.to_numpy(), range(len(y.cat.categories))
        for mode, non_mar in [("mar", None), ("non_mar_in_training", "all")]:
            if mode in sets:
                model = NaiveCredalClassifier(
                    categorical_features="from_dtype",
                    classes=classes,
                    non_mar=non_mar,
                    non_mar_in="training",
                )
                answers = model.fit(X[::2], labels[::2]).predict_set(X[1::2])
                assert [np.flatnonzero(row).tolist() for row in answers] == sets[mode], (name, mode)
                n_rows += len(answers)
    assert n_rows == 13_689
