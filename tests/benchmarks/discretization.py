"""MDL beside Weka's supervised Discretize."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from credalnb import MDLDiscretizer
from tests.benchmarks import tables
from tests.benchmarks.harness import Race, Reported

WEKA = Path("/usr/share/java/weka.jar")  # from Debian's package
TIMER = Path(__file__).with_name("TimeDiscretize.java")


def write_arff(path, X, y):
    header = ["@relation table", *(f"@attribute f{i} numeric" for i in range(X.shape[1]))]
    header += [f"@attribute class {{{','.join(map(str, np.unique(y)))}}}", "@data"]
    np.savetxt(path, np.column_stack([X, y]), "%.10g", ",", header="\n".join(header), comments="")


def weka_seconds(path):
    return Reported(subprocess.check_output(["java", "-cp", WEKA, TIMER, path]))


def mdl():
    """MDL discretization"""
    for shape in [(100_000, 20, 2), (100_000, 20, 5), (20_000, 20, 30), (1_000, 20, 3)]:
        X, y = tables.measurements(*shape)
        race = Race(
            "`MDLDiscretizer.fit`", tables.size(*shape), partial(MDLDiscretizer().fit, X, y)
        )
        with tempfile.TemporaryDirectory() as folder:
            if WEKA.exists():
                write_arff(path := Path(folder, "table.arff"), X, y)
                race.peer_name, race.peer = "Weka", partial(weka_seconds, path)
            race.headline = shape in [(100_000, 20, 5), (1_000, 20, 3)]
            yield race
