"""Put one mutant to the probes, the proofs and the tests, each in a process of its own."""

import importlib
import os
import resource
import signal
import sys
import time
from functools import partial
from importlib.machinery import SourceFileLoader

import pytest
from hypothesis import Phase, settings

from credalnb.errors import InputError
from tests.mutation import probes

AVERAGING, NAIVE, COSTS = probes.averaging, probes.naive_credal, probes.costs
MODULES = {  # the probes that reach each module
    **dict.fromkeys(["network", "enumeration", "dash_cooper", "cma"], (AVERAGING,)),
    **dict.fromkeys(["naive_credal", "polynomials"], (NAIVE,)),
    "costs": (COSTS,),
    **dict.fromkeys(["counts", "numbers"], (AVERAGING, NAIVE)),
}
SAME, WRONG, FAILS, REFUSAL = range(4)  # what a mutant does to the probes; a killed process FAILS
CODE = {}  # of the modules that each fork imports anew, compiled once


def with_mutant(mutant, job, seconds):
    """The exit code of job(), in a fork that imports the mutant in place of its module."""
    if pid := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        return code if code >= 0 else FAILS
    code = FAILS
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)  # of CPU time, for loops that never end
        resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(1, 2)
        CODE[f"credalnb.exact.{mutant.module}"] = compile(mutant.source, "<mutant>", "exec")
        get_code = SourceFileLoader.get_code
        SourceFileLoader.get_code = lambda loader, name: CODE.get(name) or get_code(loader, name)
        for name in CODE:
            del sys.modules[name]
        del sys.modules["credalnb"].exact
        code = job()
    finally:
        os._exit(code)


def outcomes(family):
    """Each probe's answer, or the error that it raises."""
    for probe in family(importlib.import_module("credalnb.exact")):
        try:
            yield "answer", probe()
        except Exception as error:
            yield "error", str(error) if isinstance(error, InputError) else None


class Judge:
    """Knows the answers of the shipped code, and which functions each proof runs."""

    def __init__(self):
        # A test need only fail. Finding its smallest failing case would take most of the run.
        settings.register_profile("mutants", phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutants")
        self.expected = {f: list(outcomes(f)) for f in (AVERAGING, NAIVE, COSTS, probes.refusals)}
        proofs = importlib.import_module("credalnb.proofs")
        for name, module in list(sys.modules.items()):
            if name.startswith(("credalnb.exact", "credalnb.proofs")):
                CODE[name] = module.__loader__.get_code(name)
        self.calls, seconds = {}, {}
        for name in proofs.THEOREMS:
            calls = self.calls[name] = set()
            start = time.process_time()
            sys.settrace(partial(note_call, calls))
            getattr(proofs, name)()
            sys.settrace(None)
            seconds[name] = time.process_time() - start
        self.theorems = sorted(seconds, key=seconds.get)

    def effect(self, mutant):
        """Does it give a wrong answer, fail on good input, or only change what is refused?"""

        def job():
            for family in MODULES[mutant.module]:
                for got, expected in zip(outcomes(family), self.expected[family], strict=True):
                    if got != expected:
                        return WRONG if got[0] == "answer" else FAILS
            same = list(outcomes(probes.refusals)) == self.expected[probes.refusals]
            return SAME if same else REFUSAL

        return with_mutant(mutant, job, seconds=3)

    def proofs_reject(self, mutant):
        """Run the proofs that call the mutated function, quickest first, until one fails."""
        where = (f"credalnb.exact.{mutant.module}", mutant.function)
        names = [name for name in self.theorems if where in self.calls[name]] or self.theorems

        def job():
            proofs = importlib.import_module("credalnb.proofs")
            for name in names:
                getattr(proofs, name)()
            return 0

        return with_mutant(mutant, job, seconds=10) != 0

    def tests_reject(self, mutant):
        """Run the tests of `exact/`, until one fails."""
        averaging = AVERAGING in MODULES[mutant.module]
        files = ["test_limits", "test_routes" if averaging else "test_naive_credal", "test_costs"]
        options = ["-x", "-p", "no:cacheprovider", "--assert=plain", "--tb=no"]

        def job():
            return any(pytest.main([*options, f"tests/exact/{file}.py"]) for file in files)

        return with_mutant(mutant, job, seconds=30) != 0


def note_call(calls, frame, *_):
    """Record the module and the top-level definition, if the frame is in `exact/`."""
    if "exact" in frame.f_code.co_filename:
        calls.add((frame.f_globals["__name__"], frame.f_code.co_qualname.partition(".")[0]))
