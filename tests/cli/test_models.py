from dataclasses import fields
from fractions import Fraction

import pytest

from credalnb.cli.models import ESTIMATORS, ModelOptions, takes
from credalnb.errors import InputError

FEATURES = ["Age", "a=b", "income"]
CLASSES = ["well", "sick", "1:2"]


@pytest.mark.parametrize("model", ESTIMATORS)
def test_a_model_takes_exactly_the_options_that_its_estimator_has(model):
    parameters = ModelOptions(model).build(FEATURES).get_params()
    options = {field.name for field in fields(ModelOptions) if takes(model, field.name)}
    assert options == parameters.keys() - {"classes", "categorical_features", "numeric_features"}


@pytest.mark.parametrize(
    ("options", "parameter", "expected"),
    [
        ({"non_mar": ["age", "income"]}, "non_mar", ["Age", "income"]),
        ({"model": "ncc", "non_mar": ["all"]}, "non_mar", "all"),
        ({"non_mar": ["all"], "non_mar_in": "training"}, "non_mar_in", "training"),
        ({"link_bounds": ["a=b=0:0.5"]}, "link_bounds", {"a=b": (0, 0.5)}),
        ({"model": "bma", "link_prior": ["age=1", "0.1"]}, "link_prior", [1, 0.1, 0.1]),
        ({"model": "bma", "link_prior": ["1/3"]}, "link_prior", [Fraction(1, 3)] * 3),
        ({"model": "bma", "link_prior": ["income=0"]}, "link_prior", [0.5, 0.5, 0]),
        ({"model": "ncc", "contamination": 0.5}, "contamination", 0.5),
        ({"model": "bma", "utility": "u80"}, "utility", "u80"),
        ({"costs": ["SICK=5"]}, "costs", [1, 5, 1]),
        ({"costs": ["1:2=3"]}, "costs", [3, 1, 1]),
        ({"costs": ["sick=5", "sick:well=9"]}, "costs", [[0, 1, 1], [5, 0, 9], [1, 1, 0]]),
    ],
)
def test_options_become_parameters(options, parameter, expected):
    assert ModelOptions(**options).build(FEATURES, CLASSES).get_params()[parameter] == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "ncc", "epsilon": 0.1}, "--epsilon has no effect on --model ncc"),
        ({"link_prior": ["0.9"]}, "use --model bma"),
        ({"non_mar_in": "training"}, "name the features with --non-mar"),
        ({"epsilon": 0.0}, "above 0"),
        ({"epsilon": float("nan")}, "not a finite number"),
        ({"prior_strength": -1.0}, "above 0"),
        ({"non_mar": ["wage"]}, "no feature is called 'wage'"),
        ({"link_bounds": ["age=0.8"]}, "age=0.8:0.99"),
        ({"link_bounds": ["age=0:1", "Age=0.5:1"]}, "twice"),
        ({"model": "bma", "link_prior": ["high"]}, "age=0.9"),
        ({"model": "bma", "link_prior": ["0.1", "0.9"]}, "twice"),
        ({"contamination": 0.5}, "use --model ncc"),
        ({"costs": ["ill=5"]}, "no class is called 'ill'"),
        ({"costs": ["sick"]}, "sick=5"),
        ({"costs": ["5"]}, "needs a class"),
        ({"model": "bma", "link_prior": ["2"]}, "between 0 and 1, not 2"),
        ({"costs": ["sick=5", "Sick=4"]}, "twice"),
    ],
)
def test_an_option_that_is_wrong_or_idle_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        ModelOptions(**options).build(FEATURES, CLASSES)
