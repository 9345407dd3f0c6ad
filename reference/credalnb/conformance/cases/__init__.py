"""Make cases: load the published ones, or draw fresh ones and solve them exactly."""
