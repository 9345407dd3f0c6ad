"""The how-to for a variant runs as copied, and its hooks serve any new classifier."""

import re
from contextlib import redirect_stdout
from io import StringIO
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from credalnb import CMAClassifier, load_dataset
from credalnb.active import query
from credalnb.errors import InputError
from credalnb.generated_sets import CONTACT_LENSES

PAGE = (Path(__file__).parents[2] / "docs/use/own_variant.md").read_text(encoding="utf-8")
STEPS = re.findall(r"^```python\n(.*?)^```\n\n```text\n(.*?)^```$", PAGE, re.DOTALL | re.MULTILINE)
X, Y = load_dataset("contact-lenses")


def printed(code, names):
    with redirect_stdout(StringIO()) as output:
        exec(code, names)
    return output.getvalue()


@pytest.fixture(scope="module")
def page():
    """The names that the first four steps define."""
    names = {"__name__": __name__}
    for code, shown in STEPS[:4]:
        assert printed(code, names) == shown
    return names


@pytest.mark.slow
def test_the_comparison_prints_what_the_page_shows(page, shared):
    [(code, shown)] = STEPS[4:]
    assert printed(code, dict(page)) == shown


def test_the_estimator_agrees_with_the_fractions_and_ends_in_cma(page):
    D = page["AtMostKClassifier"](k=2).fit(X, Y).log_dominance(X)
    pairs = list(product(sorted(set(Y)), repeat=2))
    for row, found in zip(CONTACT_LENSES[::5], D[::5], strict=True):
        exact = [
            page["least_ratio"](page["lenses"], row[:-1], *p, 2, page["EPSILON"]) for p in pairs
        ]
        assert_allclose(np.exp(found).ravel(), np.array(exact, float))
    every_link = page["AtMostKClassifier"](k=4).fit(X, Y)
    assert_array_equal(every_link.predict_set(X), CMAClassifier().fit(X, Y).predict_set(X))


def test_a_variant_gets_explanations_outer_bounds_and_active_learning(page, monkeypatch):
    model = page["AtMostKClassifier"]().fit(X, Y)
    for row in range(len(X)):
        why = model.explain(X[row : row + 1])
        pair = why.compare(*why.pairs[0])
        assert pair.class_term + pair.least_terms.sum() == pytest.approx(pair.least)
        assert ("undoes the lead" in " ".join(str(why).split())) == (len(why.answer) > 1)
    assert not model.predict_proba_bounds(X).exact.any()
    assert query(X, Y.where(Y.index < 12), n=1, model=model).rows[0] >= 12
    monkeypatch.delattr(page["AtMostK"], "worst_terms")
    with pytest.raises(InputError, match="give AtMostK the method worst_terms"):
        model.explain(X[:1])
    model.costs = [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
    with pytest.raises(InputError, match="one cost per class"):
        model.fit(X, Y)


def test_a_subclass_of_cma_with_another_model_gets_no_answer_of_the_box(page):
    class Subclass(CMAClassifier):
        def learn(self, counts, strength, names):
            super().learn(counts, strength, names)
            self.model_ = page["AtMostK"](self.model_, 1)

    model, variant = Subclass().fit(X, Y), page["AtMostKClassifier"]().fit(X, Y)
    assert str(model.explain(X[1:2])) == str(variant.explain(X[1:2]))
    assert_allclose(model.predict_proba_bounds(X), variant.predict_proba_bounds(X))
    with pytest.raises(InputError, match="only over a box"):
        model.critical_log_odds(X)
