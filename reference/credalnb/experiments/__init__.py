"""Measure classifiers: set-valued scores, cross-validation, and the papers' experiments."""
