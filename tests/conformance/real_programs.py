"""The programs of the findings page. This runs the named ones, and records their answers:

python -m tests.conformance.real_programs NAME ...
"""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

from credalnb.conformance.cases.vectors import VERSION, Tolerance
from credalnb.conformance.programs.commands import FileCommand
from credalnb.conformance.verifying import Verification

RECORDED = Path(__file__).resolve().with_name("recorded")
ADAPTERS = RECORDED.parents[2] / "docs" / "use" / "adapters"
ARFF, CSV = "{train.arff} {test.arff}", "{train.csv} {test.csv}"


class Program(NamedTuple):
    algorithm: str
    command: str
    epsilon: float = 1e-5

    def classifier(self):
        return FileCommand(self.command, 300, [self.algorithm], self.epsilon, 1)

    def as_typed(self):
        epsilon = f" --epsilon {self.epsilon}" if self.algorithm == "cma" else ""
        return f'credalnb verify --algorithm {self.algorithm}{epsilon} --command "{self.command}"'

    def assess(self, cases, replies):
        return Verification([self.algorithm], Tolerance()).assess(cases, replies)


PROGRAMS = {
    "weka_ip_cma": Program("cma", f"java -cp $WEKA_IP:$WEKA WekaIp.java cma {ARFF}", 0.1),
    "weka_ip_bma": Program("bma", f"java -cp $WEKA_IP:$WEKA WekaIp.java bma {ARFF}"),
    "jncc2": Program("ncc", f"python jncc2.py {ARFF}"),
    "classifip": Program("ncc", f"python classifip_ncc.py {ARFF}"),
    "ncclassifier": Program("ncc", f"Rscript ncclassifier.R {CSV}"),
    "categorical_nb": Program("nb", f"python categorical_nb.py {CSV}"),
    "weka_naive_bayes": Program("nb", f"java -cp $WEKA WekaNaiveBayes.java {ARFF}"),
    "e1071": Program("nb", f"Rscript e1071.R {CSV}"),
}


def record(name):
    program = PROGRAMS[name]
    cases = program.classifier().cases(0, 0)
    replies = program.classifier().ask(cases)
    answers = ",\n".join(json.dumps({"id": key, **a}) for key, a in replies.answers.items())
    text = f'{{"version": {VERSION}, "answers": [\n{answers}\n]}}\n'
    (RECORDED / f"{name}.json").write_text(text, encoding="utf-8")
    print(program.assess(cases, replies))


if __name__ == "__main__":
    os.chdir(ADAPTERS)
    for name in sys.argv[1:]:
        record(name)
