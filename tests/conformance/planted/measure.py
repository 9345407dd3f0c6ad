"""How many planted mistakes the vectors catch: `python -m tests.conformance.planted.measure`.

The mistakes are Stryker's mutants of the JavaScript implementation, and the bugs in bugs.toml.
It needs Node, npm and a POSIX system, and takes some minutes.
"""

import argparse
import json
import shutil
import subprocess
import tomllib
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from credalnb.conformance.cases.formats import request_lines
from credalnb.conformance.cases.vectors import VERSION, Tolerance, published
from credalnb.conformance.diagnosis.comparison import compare

HERE = Path(__file__).parent
ORIGINAL = HERE.parent / "independent" / "credal.mjs"
SOURCE = ORIGINAL.read_text(encoding="utf-8")
STRYKER = "@stryker-mutator/instrumenter@9.6.1"
SECONDS = (
    10  # of processor time for one mutant; it then counts as hanging, which `verify` fails too
)


def bugs():
    """Each batch of bugs, as the source under each bug's name."""
    batches = tomllib.loads((HERE / "bugs.toml").read_text(encoding="utf-8"))
    assert all(SOURCE.count(old) == 1 for batch in batches.values() for old, _ in batch.values())
    return {
        title: {name: SOURCE.replace(old, new) for name, (old, new) in batch.items()}
        for title, batch in batches.items()
    }


def mutants(folder):
    """The source of each of Stryker's mutants, under its place and its change."""
    subprocess.run(
        [shutil.which("npm"), "install", "--silent", "--prefix", folder, STRYKER], check=True
    )
    listed = subprocess.check_output(["node", shutil.copy(HERE / "mutants.mjs", folder), ORIGINAL])
    lines, result = SOURCE.splitlines(keepends=True), {}
    for mutant in json.loads(listed):
        start, end = (
            len("".join(lines[: at["line"]])) + at["column"]
            for at in (mutant["location"]["start"], mutant["location"]["end"])
        )
        new = mutant["replacement"]
        if mutant["mutatorName"].endswith(("Operator", "Expression")) and not new.startswith(
            ("case", "default")
        ):
            new = f"({new})"  # Stryker replaces a node of the tree, whatever binds around it
        name = f"line {mutant['location']['start']['line'] + 1}: {SOURCE[start:end]} → {new}"
        result[f"{' '.join(name.split())} (#{mutant['id']})"] = SOURCE[:start] + new + SOURCE[end:]
    return result


def limit_time():
    import resource  # which Windows lacks

    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


@contextmanager
def output_of(source, questions):
    """The lines that a program prints for a file of cases, as they come."""
    (script := questions.with_name("mutant.mjs")).write_text(source, encoding="utf-8")
    command = ["node", "--max-old-space-size=500", script]
    with questions.open() as stdin:
        streams = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, preexec_fn=limit_time, **streams) as process:
            try:
                yield process.stdout
            finally:
                process.kill()


class Questions:
    """Some cases, with the lines that the unchanged program prints for them."""

    def __init__(self, cases, path):
        self.cases, self.path = sorted(cases, key=lambda case: case.size), path
        path.write_text(request_lines(self.cases))
        with output_of(SOURCE, path) as output:
            self.right = output.readlines()

    def changed_answers(self, source):
        """Each answer that is not the unchanged program's. After a crash, the rest are empty."""
        with output_of(source, self.path) as output:
            for case, right in zip(self.cases, self.right, strict=True):
                if (line := output.readline()) != right:
                    yield case, json.loads(line) if line.endswith(b"}\n") else {}


def fails(case, answer, stages):
    """Is one of these stages wrong or absent, as `verify --complete` would find?"""
    given = {stage: answer.get(stage, "absent") for stage in stages}
    return not all(c.agrees for c in compare(case, given, Tolerance()))


def outcome(source, with_sets, others):
    """The narrowest check that fails it: "sets", "D" or "stages". Empty if none does."""
    found = ""
    for case, answer in with_sets.changed_answers(source) if reaches_sets(source) else ():
        if fails(case, answer, ["set"]):
            return "sets"
        if found != "D" and fails(case, answer, ["log_dominance"]):
            found = "D"
        elif not found and fails(case, answer, case.expected):
            found = "stages"
    wrong = (fails(case, answer, case.expected) for case, answer in others.changed_answers(source))
    return found or "stages" * any(wrong)


def reaches_sets(source):
    """Is the change outside MDL and the scores, on which no set depends?"""
    start, end = SOURCE.index("// MDL discretization"), SOURCE.index("// The protocol")
    return not (source.startswith(SOURCE[:start]) and source.endswith(SOURCE[end:]))


def main():
    parser = argparse.ArgumentParser(description="Count the planted mistakes that are caught.")
    parser.add_argument("batches", nargs="*", help="of bugs.toml, or stryker; by default all")
    parser.add_argument("--vectors-version", type=int, default=VERSION)
    options = parser.parse_args()
    cases = published(version=options.vectors_version)
    with TemporaryDirectory() as name:
        folder, batches = Path(name), bugs()
        with_sets = Questions([c for c in cases if "set" in c.expected], folder / "sets.jsonl")
        others = Questions([c for c in cases if "set" not in c.expected], folder / "others.jsonl")
        for title in options.batches or [*batches, "stryker"]:
            batch = mutants(folder) if title == "stryker" else batches[title]
            results = Counter()
            for name, source in batch.items():
                results[result := outcome(source, with_sets, others)] += 1
                if result in ("", "D"):
                    print("changes D but no set:" if result else "not caught:", name, flush=True)
            print(
                f"{title}: {len(batch) - results['']} of {len(batch)} caught; {results['sets']} "
                f"from sets alone, and {results['D']} more change D\n",
                flush=True,
            )


if __name__ == "__main__":
    main()
