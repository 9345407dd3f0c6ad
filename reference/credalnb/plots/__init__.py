"""Figures, one subject to a module, all drawn in `credalnb.plots.style`."""
