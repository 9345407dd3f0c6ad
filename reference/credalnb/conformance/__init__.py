"""Verify any implementation, in any language, and name its mistake.

There are four jobs, and `verifying` puts them together:

- to solve a case: `route` has each step of the exact route, and `solving` each stage;
- to choose the cases: `recipes`, `drawing`, `cases`, `vectors`;
- to ask for answers: `answers`, `program`, and for sets alone `tables`;
- to judge them: `comparing`, `diagnosis` with its `mistakes` and `symptoms`, and the `report`.
"""

from credalnb.conformance.report import Report
from credalnb.conformance.verifying import assert_conforms, examine

__all__ = ["Report", "assert_conforms", "examine"]
