"""What chapter 12c says of the bootstrap committee once the empty classes are removed."""

import pytest

from credalnb.data import load_paper_dataset
from credalnb.experiments import learning_curves


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, least, greatest",
    [
        ("glass", -1, -0.1),
        ("autos", -1, -0.1),
        ("c-14-heart-disease", -0.01, 0.01),
        ("h-14-heart-disease", -0.01, 0.01),
    ],
)
def test_only_the_heart_data_lose_because_of_empty_classes(
    name, least, greatest, shared, monkeypatch
):
    monkeypatch.setenv("CREDALNB_DATA", str(shared / "uci"))
    monkeypatch.setattr(learning_curves, "PAIRS", (("random", "nb"), ("committee", "nb")))
    X, y = load_paper_dataset(name)
    random, committee = learning_curves.learning_curves(X, y.astype(str), jobs=1).areas
    assert least < (committee - random).mean() < greatest
