"""The command line, start-up and reading included, beside a script that uses scikit-learn."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks import tables
from tests.benchmarks.harness import Race

PROGRAM = Path(sys.executable).with_name("credalnb")
ADAPTER = Path(__file__).parents[2] / "tests" / "conformance" / "independent" / "credal.mjs"

SCRIPT = """
import sys, pandas as pd
from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
X = pd.read_csv("train.csv"); y = X.pop("class")
"""
CLASSIFY = f"""{SCRIPT}
model = make_pipeline(OrdinalEncoder(), CategoricalNB()).fit(X, y)
pd.DataFrame(model.predict_proba(pd.read_csv("new.csv"))).to_csv(sys.stdout)
"""
EVALUATE = f"""{SCRIPT}
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=int(sys.argv[1]))
print(cross_val_score(CategoricalNB(), OrdinalEncoder().fit_transform(X), y, cv=folds).mean())
"""


def run(folder, *command):
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def in_empty_folder(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        run(folder, PROGRAM, *arguments)


def on_tables():
    """Commands that read a CSV file of words"""
    for shape, runs in [((200_000, 30, 5), "1"), ((500, 15, 3), "10")]:
        with tempfile.TemporaryDirectory() as folder:
            X, y = tables.words(*shape)
            tables.frame(X, y).to_csv(Path(folder, "train.csv"), index=False)
            tables.frame(X, y.where(y.index < 200)).to_csv(Path(folder, "pool.csv"), index=False)
            X.to_csv(Path(folder, "new.csv"), index=False)
            size, ours = tables.size(*shape), partial(partial, run, folder, PROGRAM)
            script = partial(partial, run, folder, sys.executable, "-c")
            evaluate = ours("evaluate", "train.csv", "--runs", runs)
            work, peer = f"`evaluate --runs {runs}`", script(EVALUATE, runs)
            yield Race(work, size, evaluate, "script", peer, headline=runs == "1")
            classify = ours("classify", "train.csv", "new.csv", "--format", "csv")
            yield Race("`classify`", size, classify, "script", script(CLASSIFY), headline=True)
            yield Race("`query`", size, ours("query", "pool.csv"))
            yield Race("`explain`", size, ours("explain", "train.csv", "new.csv", "--row", "2"))


def other_commands():
    """The other commands"""
    yield Race("`--help`", "", partial(in_empty_folder, "--help"))
    if "CREDALNB_DATA" in os.environ:
        yield Race("`reproduce`", "Table 1", partial(in_empty_folder, "reproduce"))
    for size, arguments in [
        ("iris", ["evaluate", "iris"]),
        ("six e-mails", ["compare"]),
        ("wine", ["learning-curves", "wine"]),
        ("all cases", ["vectors"]),
        ("all cases, in JavaScript", ["verify", "--command", f"node {ADAPTER}"]),
        ("all chapters", ["notebooks", "course"]),
        ("30 students", ["worksheets", "sheets", "--students", "30"]),
    ]:
        yield Race(f"`{arguments[0]}`", size, partial(in_empty_folder, *arguments))
