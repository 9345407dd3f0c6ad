"""Ask a program for its answers: a file, a Python function or class, or a command."""
