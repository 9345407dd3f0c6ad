"""Search the states of several features at once, as a missing cell of the instance calls for."""

import numpy as np

from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.layout import Layout


class States:
    """The states of some features, one feature after another. Each must have at least one.

    Attributes:
        slots: each state's slot in the layout, shape (states,).
        owner: each state's feature, as a position among the chosen ones.
        starts: the position of each feature's first state, shape (features,).
    """

    def __init__(self, layout: Layout, features: Ints) -> None:
        sizes = layout.n_states[features]
        self.starts = np.cumsum(sizes) - sizes
        self.owner = np.repeat(np.arange(len(features)), sizes)
        first_slots = layout.starts[features] + 1
        self.slots = np.arange(len(self.owner)) + (first_slots - self.starts)[self.owner]

    def least(self, values: Floats) -> Floats:
        """The minimum within each feature: (states, classes) to (features, classes)."""
        return np.minimum.reduceat(values, self.starts)

    def greatest(self, values: Floats) -> Floats:
        """The maximum within each feature."""
        return np.maximum.reduceat(values, self.starts)

    def position_of_greatest(self, values: Floats) -> Ints:
        """The position of a state at which each maximum is reached."""
        is_greatest = values == self.greatest(values)[self.owner]
        return np.maximum.reduceat(is_greatest * np.arange(len(values))[:, None], self.starts)
