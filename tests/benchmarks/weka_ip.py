"""CMA beside the authors' own, whose compiled classes are in the folder that $WEKA_IP names."""

import os
import subprocess
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np

from tests.benchmarks import tables
from tests.benchmarks.classifiers import CMA, fit_and
from tests.benchmarks.harness import Race, Reported

TIMER = Path(__file__).with_name("TimeCma.java")
N_STATES = 5


@cache  # one launch already gives the best of its rounds
def their_seconds(*arguments):
    command = ["java", "-cp", os.environ["WEKA_IP"], TIMER, *map(str, arguments)]
    return Reported(subprocess.check_output(command))


def weka_ip():
    """CMA beside the authors' own, with its ε of 0.1"""
    for shape in [(20_000, 20, 5), (500, 15, 3), (20_000, 20, 2)]:
        X, y = tables.codes(*shape, N_STATES)
        ours = fit_and(partial(CMA, epsilon=0.1), "predict_set", X, y)
        race = Race("CMA `fit` + `predict_set`", tables.size(*shape), ours)
        race.headline = shape[2] > 2
        with tempfile.TemporaryDirectory() as folder:
            if "WEKA_IP" in os.environ:
                np.savetxt(path := Path(folder, "rows.txt"), np.column_stack([X, y]), "%d")
                race.peer_name = "the authors' CMA, in a warm JVM"
                race.peer = partial(their_seconds, path, shape[2], N_STATES)
            yield race
