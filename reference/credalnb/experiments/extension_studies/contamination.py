"""Does fixing a share of the prior cure the naive credal classifier's indeterminacy?"""

import pandas as pd

from credalnb.experiments.reproduction.protocol import Answer, Data, Protocol
from credalnb.experiments.reproduction.results import StudyReport, in_percent, mean_with_margin
from credalnb.vectorized.arrays import Ints
from credalnb.vectorized.decisions import best_guess, predict_set
from credalnb.vectorized.naive_credal import NaiveCredal

PLOTS: dict[str, str] = {}
SHARES = (0.0, 0.05, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999)
SCORES = ("accuracy", "determinacy", "accuracy_determinate", "u65", "u80")


def answer(data: Data, train: Ints, test: Ints) -> dict[float, Answer]:
    """The set for each share, and the class of naive Bayes, which no share changes."""
    fold = data.fold(train, test)
    models = {share: NaiveCredal(fold.counts, contamination=share) for share in SHARES}
    guess = best_guess(models[0].companion, fold.test)
    return {share: (guess, predict_set(model, fold.test)) for share, model in models.items()}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """A row for each share."""
    return protocol.score_methods(data, answer, "contamination", *SCORES)


def report(rows: pd.DataFrame) -> StudyReport:
    """The means for each share, and the gains over naive Bayes."""
    means = rows.groupby("contamination").mean(numeric_only=True).rename("{:g}".format)
    table = in_percent(means, "determinacy", "u65", "u80")
    for utility in ("u65", "u80"):
        gains = (rows[utility] - rows["accuracy"]).groupby(rows["contamination"])
        table[f"{utility} - naive Bayes"] = gains.apply(mean_with_margin).tolist()
    notes = "The u65 and u80 of naive Bayes are its accuracy. ± gives a 95% interval."
    return StudyReport(
        "The naive credal classifier: means over the data sets, in percent", table, notes
    )
