"""The experiments of Corani and Zaffalon (2008), and tests of their claims.

Examples:
    >>> from credalnb.data import load_dataset
    >>> tables = {"iris": load_dataset("iris")}
    >>> run_study("table1", tables, Protocol(runs=2)).rows[["data", "determinacy"]]
       data  determinacy
    0  iris          1.0
    >>> len(stored("table1").rows)
    31
"""

from credalnb.experiments.reproduction.protocol import Protocol, run_study
from credalnb.experiments.reproduction.results import Results, stored
from credalnb.experiments.studies import STUDIES

__all__ = ["STUDIES", "Protocol", "Results", "run_study", "stored"]
