"""Diagnose: compare the answers with the expected ones, and say what the program computes."""
