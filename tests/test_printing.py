"""Our objects print where ε and ✓ cannot be written, as in a pipe on Windows."""

import io
from contextlib import redirect_stdout
from fractions import Fraction

import pandas as pd
import pytest

from credalnb import CMAClassifier, proofs
from credalnb.conformance import examine
from credalnb.course import check, table


def explanation():
    model = CMAClassifier().fit(pd.DataFrame({"θ": list("abab")}), list("xyxy"))
    return model.explain({"θ": "a"})


OBJECTS = {
    "verdict": lambda: check("one_prior.estimate", Fraction(1, 3)),
    "proof": proofs.derivative_of_factor,
    "table": lambda: table([(1,)], ["ε"]),
    "explanation": explanation,
    "report": lambda: examine(lambda case: {"committee": 2}, "committee"),
}


def printed(value, encoding):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as pipe:
        print(value, flush=True)
    return pipe.buffer.getvalue()


@pytest.mark.parametrize("name", OBJECTS)
def test_a_symbol_is_spelt_out_only_where_it_must_be(name):
    value = OBJECTS[name]()
    whole = printed(value, "utf-8").decode()
    assert printed(value, "cp1252") == whole.encode("cp1252", "backslashreplace")
    assert "\\u" in printed(value, "cp1252").decode("cp1252")
    assert "\\u" not in whole
