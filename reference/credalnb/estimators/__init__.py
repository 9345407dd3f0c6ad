"""scikit-learn estimators. They check and encode the columns, then call `credalnb.vectorized`."""

from credalnb.estimators.base import CredalClassifier, NaiveClassifier
from credalnb.estimators.bma import BMAClassifier, NaiveBayesClassifier
from credalnb.estimators.cma import CMAClassifier
from credalnb.estimators.discretizer import MDLDiscretizer
from credalnb.estimators.naive_credal import NaiveCredalClassifier

__all__ = [
    "BMAClassifier",
    "CMAClassifier",
    "CredalClassifier",
    "MDLDiscretizer",
    "NaiveBayesClassifier",
    "NaiveClassifier",
    "NaiveCredalClassifier",
]
