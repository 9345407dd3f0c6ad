"""Table 1: BMA's accuracy where CMA is determinate, and where it is not."""

import pandas as pd

from credalnb.experiments.reproduction.printed import TABLE_1
from credalnb.experiments.reproduction.protocol import Arrays, Data, Protocol
from credalnb.experiments.reproduction.results import StudyReport, percent
from credalnb.vectorized.arrays import Ints

PLOTS = {"table1": "table1:accuracy_drop"}
HEADINGS = {
    "accuracy": "BMA accuracy",
    "accuracy_determinate": "determinate",
    "accuracy_indeterminate": "indeterminate",
    "determinacy": "CMA determinacy",
}
SCORES = ["classes", *HEADINGS, "set_accuracy", "set_size"]


def answer(data: Data, train: Ints, test: Ints) -> Arrays:
    """BMA's class and CMA's set for each test row."""
    fold = data.fold(train, test)
    return {"guess": fold.guess, "sets": fold.cma_sets()}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """One row: the scores over all the runs, and their standard deviations from run to run."""
    guess, sets = protocol.answers(data, answer).values()
    sd = pd.DataFrame(map(data.scores, guess, sets))[list(HEADINGS)].std().round(12)
    return pd.DataFrame([data.scores(guess, sets)])[SCORES].assign(**sd.add_suffix("_sd"))


def set_summary(rows: pd.DataFrame) -> tuple[float, float]:
    """How often a set of several classes is right, and what share of the classes it holds.

    As in the paper, these are means over the data sets that have more than two classes.
    """
    rows = rows[rows["classes"] > 2]
    return rows["set_accuracy"].mean(), (rows["set_size"] / rows["classes"]).mean()


def beside_the_paper(rows: pd.DataFrame) -> pd.DataFrame:
    """Table 1 as text, with a last row of means. A cell is `ours ±sd (printed)`."""
    ours = rows.set_index("data")
    paper = TABLE_1.reindex(ours.index)
    ours.loc["mean"], paper.loc["mean"] = ours[list(HEADINGS)].mean(), paper.mean()
    table = {}
    for score, heading in HEADINGS.items():
        cells = ours[score].map(percent).str.rjust(5)  # so that the decimal points line up
        if score in ("accuracy", "determinacy"):
            cells += (" ±" + ours[f"{score}_sd"].map(percent)).replace(" ±n.a.", " " * 5)
        table[heading] = cells + " (" + paper[score].map(percent) + ")"
    return pd.DataFrame(table).reset_index(names="data set")


def report(rows: pd.DataFrame) -> StudyReport:
    """Our Table 1 beside the printed one, and the summary figures of the paper's Section 3."""
    notes = [
        "The middle columns are BMA's accuracy where CMA gives one class, and where it gives more.",
        "The paper's figures are in brackets. ± is the standard deviation from run to run.",
        "The last row holds the means of the rows above it, for the paper too.",
    ]
    accuracy, share = set_summary(rows)
    if pd.notna(accuracy):
        notes.append(
            f"With more than two classes, an indeterminate set holds the true class {accuracy:.1%} "
            f"of the time,\nand {share:.1%} of the classes. On all its data sets the paper has "
            "90% and 35%."
        )
    if (rows.set_index("data")["determinacy"] - TABLE_1["determinacy"] > 0.05).any():
        notes.append("Our determinacy is higher on some: see credalnb reproduce differences")
    return StudyReport("Table 1, in percent", beside_the_paper(rows), "\n".join(notes))
