"""What `credalnb evaluate` shows: scores, answers by true class, baselines and leads."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from credalnb.cli.output import Format, as_tuples, say, show, show_json, to_csv
from credalnb.data import Table
from credalnb.experiments.cross_validation import OutOfFold
from credalnb.experiments.margins import margin_over_data_sets
from credalnb.wording import quoted

MEANINGS = {
    "accuracy": "the best guess is right",
    "accuracy_determinate": "  where the set has one class",
    "accuracy_indeterminate": "  where the set has several",
    "determinacy": "the set has one class",
    "set_accuracy": "a set of several holds the true class",
    "set_size": "classes in a set of several",
    "discounted_accuracy": "a right set of two earns 0.50",
    "u65": "a right set of two earns 0.65",
    "u80": "a right set of two earns 0.80",
    "cost": "the mean cost of the best guess",
    "cost_determinate": "  where the set has one class",
    "cost_indeterminate": "  where the set has several",
}
COMPARED = ("accuracy", "u65", "u80", "cost")
MEAN = "mean of the data sets"


@dataclass(frozen=True)
class Trial:
    """One model, cross-validated on one table."""

    data: str
    model: str
    seed: int
    settings: dict[str, Any]
    table: Table
    result: OutOfFold

    def baselines(self) -> dict[str, int]:
        """The single answers to beat, as positions: the most frequent class, and the cheapest."""
        counts = np.bincount(self.result.truth, minlength=len(self.result.classes))
        costs = self.result.costs
        cheapest = {} if costs is None else {"cheapest": int(np.argmin(counts @ costs))}
        return {"majority": int(counts.argmax()), **cheapest}

    def record(self) -> dict[str, Any]:
        """All that was found, for JSON."""
        result, classes = self.result, self.result.classes.tolist()
        right = result.row_scores["accuracy"].mean(axis=0)
        return {
            **result.scores(),
            "sd": result.scores_by_run().std().to_dict(),
            "data": self.data,
            "model": self.model,
            "folds": result.folds.max() + 1,
            "runs": len(result.folds),
            "seed": self.seed,
            "settings": self.settings | {"target": self.table.y.name, "costs": result.costs},
            "classes": classes,
            "class_counts": np.bincount(result.truth, minlength=len(classes)),
            "confusion": result.confusion(),
            "best_guess_right": np.bincount(result.truth, right, minlength=len(classes)),
            "baselines": {
                name: {"class": classes[c], **result.always(c).scores()}
                for name, c in self.baselines().items()
            },
        }


def leads(trials: list[Trial]) -> Iterator[dict[str, Any]]:
    """Each model against the baselines, and against the models that were named before it."""
    for i, trial in enumerate(trials):
        rivals = {name: trial.result.always(c) for name, c in trial.baselines().items()}
        rivals |= {other.model: other.result for other in trials[:i] if other.data == trial.data}
        for name, rival in rivals.items():
            for score in (score for score in COMPARED if score in rival.row_scores):
                lead, margin = trial.result.lead_over(rival, score)
                who = {"data": trial.data, "model": trial.model, "against": name}
                yield {**who, "score": score, "lead": lead, "margin": margin}


def comparisons(trials: list[Trial]) -> pd.DataFrame:
    """The leads on each data set and, if there are several, their means."""
    table = pd.DataFrame(leads(trials))
    if table["data"].nunique() == 1:
        return table
    by_pair = table.groupby(["model", "against", "score"], sort=False)
    means = by_pair["lead"].agg(lead="mean", margin=margin_over_data_sets)
    # A few data sets may agree by chance. Their mean is no surer than their own margins allow.
    least = by_pair["margin"].agg(lambda margins: np.linalg.norm(margins) / len(margins))
    means = means.assign(margin=np.maximum(means["margin"], least)).reset_index()
    return pd.concat([table, means.assign(data=MEAN)])


def show_trials(trials: list[Trial], format: Format) -> None:
    """Print the result. CSV has only the scores."""
    records, compared = [trial.record() for trial in trials], comparisons(trials)
    if format == "json":
        found = records[0] if len(records) == 1 else {"results": records}
        show_json(found | {"comparisons": compared.to_dict("records")})
    elif format == "csv":
        keys = ["data", "model"] if len(records) > 1 else []
        show(pd.concat(scores(r).assign(**{key: r[key] for key in keys}) for r in records), format)
    else:
        for record in records:
            if len(records) > 1:
                say(f"{record['data']}: {record['model']}\n")
            show_record(record)
        show_leads(compared)


def scores(record: dict[str, Any]) -> pd.DataFrame:
    """Each score with its standard deviation."""
    rows = [(name, record[name], sd) for name, sd in record["sd"].items()]
    return pd.DataFrame(rows, columns=["score", "value", "sd"])


def show_record(record: dict[str, Any]) -> None:
    """One trial's scores, its answers by true class, and its baselines."""
    show(scores(record).assign(meaning=[MEANINGS[name] for name in record["sd"]]))
    say("\nThe answers for each true class, in rows per run:")
    headings = [*(f"{{{label}}}" for label in record["classes"]), "several"]
    table = {"true class": record["classes"], "rows": record["class_counts"]}
    table |= zip(headings, record["confusion"].T, strict=True)
    show(table | {"best guess right": record["best_guess_right"]}, digits=1)
    say()
    for name, baseline in record["baselines"].items():
        found = " and ".join(
            f"{s} {baseline[s]:.3f}" for s in ("accuracy", "cost") if s in baseline
        )
        say(f"The {name} baseline always answers {quoted(baseline['class'])}: {found}")
    say()


def show_leads(compared: pd.DataFrame) -> None:
    """A line for each pair of rivals, and a column for each score."""
    keys = ["data", "model", "against"] if compared["data"].nunique() > 1 else ["model", "against"]
    text = compared["lead"].map("{:+z.3f}".format) + compared["margin"].map(" ± {:.3f}".format)
    table = compared.assign(text=text).pivot_table("text", keys, "score", "first", sort=False)
    say("Differences on the same folds. If a 95% interval includes 0, it may be luck:")
    show(table.reset_index())


def held_out_answers(trials: list[Trial]) -> str:
    """CSV with a line for each row of each run of each trial."""
    parts = []
    for trial in trials:
        result, table, classes = trial.result, trial.table, trial.result.classes.tolist()
        ids = next(iter(table.found_ids), None) if table.ids is None else table.ids
        for run, folds in enumerate(result.folds):
            part = {"data": trial.data, "model": trial.model, "run": run + 1, "fold": folds + 1}
            part |= {"row": table.rows, "id": None if ids is None else ids.to_numpy()}
            part["actual"] = result.classes[result.truth]
            part["set"] = as_tuples(result.sets[run], classes)
            part["best_guess"] = result.classes[result.guesses[run]]
            for label, column in zip(classes, result.probabilities[run].T, strict=True):
                part[f"probability({label})"] = column
            parts.append(pd.DataFrame(part))
    return to_csv({name: column.to_numpy() for name, column in pd.concat(parts).items()})
