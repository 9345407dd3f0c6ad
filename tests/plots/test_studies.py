"""The plots of the studies draw the numbers that they are given."""

import io
from pkgutil import resolve_name

import numpy as np
import pytest

from credalnb import NaiveCredalClassifier
from credalnb.data import load_dataset
from credalnb.experiments.cross_validation import cross_predict
from credalnb.experiments.reproduction import STUDIES, stored
from credalnb.experiments.reproduction.figure2 import by_probability
from credalnb.experiments.studies import find_study, usual_datasets
from credalnb.plots.figure2 import figure2
from credalnb.plots.table1 import determinacy_gap


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.filterwarnings("error")
def test_each_plot_and_report_copes_with_one_determinate_data_set(study):
    rows = stored(study).rows
    names = usual_datasets(study)
    rows = rows[rows["data"] == ("iris" if "iris" in names else names[0])]
    assert len(find_study(study).report(rows).table)
    for plot in find_study(study).PLOTS.values():
        assert resolve_name(f"credalnb.plots.{plot}")(rows).axes


def test_figure_2_takes_any_table_and_any_credal_classifier():
    X, y = load_dataset("wine")
    model = NaiveCredalClassifier()
    drawing = figure2(X.to_numpy(), y.tolist(), model, title=r"$\bad{$", runs=1, folds=3)
    bins = by_probability(cross_predict(model, X, y, runs=1, folds=3))
    heights = [bar.get_height() for bar in drawing.axes[0].patches]
    np.testing.assert_allclose(heights, 100 * bins["determinacy"])
    drawing.savefig(io.BytesIO(), format="svg")  # the title is text, not TeX


def test_the_gap_is_drawn_with_the_printed_value_across():
    left, right = determinacy_gap(stored("differences").rows).axes
    audiology = [ax.lines[1].get_xydata()[1] for ax in (left, right)]
    np.testing.assert_allclose(audiology, [[27, 58], [27, 27]], atol=1)
