"""Verify any implementation, in any language, and say what it computes.

`verifying` puts three parts together: `cases` makes the cases, `programs` asks a program for its
answers, and `diagnosis` judges them. All rest on `route`, which has each step of each algorithm,
and the diagnosis on `mistakes`, each of which replaces one step.
"""

from credalnb.conformance.diagnosis.report import Report
from credalnb.conformance.verifying import assert_conforms, examine

__all__ = ["Report", "assert_conforms", "examine"]
