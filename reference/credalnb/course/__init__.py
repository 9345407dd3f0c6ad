"""What the chapters use: things to show, and exercises that mark themselves.

Examples:
    >>> from fractions import Fraction
    >>> check("one_prior.estimate", Fraction(1, 2)).correct
    False
"""

from credalnb.course.checking import Verdict, check
from credalnb.course.display import source, table
from credalnb.course.figures import figure, subplots
from credalnb.course.quoting import quoted

__all__ = ["Verdict", "check", "figure", "quoted", "source", "subplots", "table"]
