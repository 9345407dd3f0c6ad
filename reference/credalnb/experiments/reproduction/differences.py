"""Which variation of CMA matches the printed determinacy? Table 1 again, under each."""

import pandas as pd

from credalnb.experiments.reproduction import table1
from credalnb.experiments.reproduction.printed import TABLE_1
from credalnb.experiments.reproduction.protocol import Answer, Data, Protocol
from credalnb.experiments.reproduction.results import StudyReport
from credalnb.experiments.reproduction.variations import VARIATIONS
from credalnb.vectorized.arrays import Ints

PLOTS = {"differences": "table1:determinacy_gap"}


def answer(data: Data, train: Ints, test: Ints) -> dict[str, Answer]:
    """Every variation's answers."""
    fold = data.fold(train, test)
    return {name: variation(fold) for name, variation in VARIATIONS.items()}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """A row for each variation."""
    return protocol.score_methods(data, answer, "variation", *table1.SCORES)


def gaps(rows: pd.DataFrame, score: str) -> pd.DataFrame:
    """A score less its printed value, for each data set (rows) and variation (columns)."""
    ours = rows.pivot(index="data", columns="variation", values=score)
    return ours.sub(TABLE_1[score].reindex(ours.index), axis=0)


def ranking(rows: pd.DataFrame) -> pd.DataFrame:
    """How far each variation is from the printed table, in points. The nearest comes first."""
    determinacy = gaps(rows, "determinacy").abs()
    table = pd.DataFrame(
        {
            "mean gap": 100 * determinacy.mean(),
            "worst gap": 100 * determinacy.max(),
            "within 3": (determinacy <= 0.03).sum(),
            "accuracy gap": 100 * gaps(rows, "accuracy_determinate").abs().mean(),
        }
    )
    return table.sort_values("mean gap", kind="stable").reset_index()


def report(rows: pd.DataFrame) -> StudyReport:
    """The variations, nearest first."""
    notes = (
        "The gaps are in determinacy, and 'within 3' counts data sets.\n"
        "The accuracy gap is the mean gap in the accuracy on the determinate rows.\n"
        "'upper end 1' lets a link prior reach 1, and not only 1 - epsilon."
    )
    return StudyReport("Distance from the printed Table 1, in points", ranking(rows), notes)
