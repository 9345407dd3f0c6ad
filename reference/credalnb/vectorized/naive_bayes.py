"""Predict with one naive Bayes network."""

from dataclasses import dataclass

import numpy as np

from credalnb.vectorized.arrays import Floats, Ints, in_blocks
from credalnb.vectorized.layout import Layout


@dataclass(frozen=True)
class NaiveBayes:
    """A naive Bayes network as tables of logarithms."""

    layout: Layout
    log_classes: Floats  # log θ_0, shape (classes,)
    log_tables: Floats  # log θ_ijk, shape (slots, classes); 0 in the "missing" slots

    @property
    def width(self) -> int:
        """About how many numbers one row's prediction holds at a time."""
        return len(self.layout.n_states) + len(self.log_classes)

    def log_joint(self, codes: Ints) -> Floats:
        """log P(c, instance), shape (rows, classes) (Eq. 3)."""

        def block(rows: slice) -> Floats:
            return self.layout.sum_features(codes[rows], lambda slots: self.log_tables[slots])

        total = in_blocks(block, len(codes), self.width)
        total += self.log_classes
        return total

    def log_posterior(self, codes: Ints) -> Floats:
        """log P(c | instance), shape (rows, classes)."""
        relative = self._relative_to_best(codes)
        return relative - np.log(np.exp(relative).sum(axis=1, keepdims=True))

    def posterior(self, codes: Ints) -> Floats:
        """P(c | instance), shape (rows, classes)."""
        odds = np.exp(self._relative_to_best(codes))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def _relative_to_best(self, codes: Ints) -> Floats:
        # Column-major, because numpy reduces a few long columns faster than many short rows.
        joint = np.asfortranarray(self.log_joint(codes))
        joint -= joint.max(axis=1, keepdims=True)  # the best class gets exp(0): no underflow
        return joint
