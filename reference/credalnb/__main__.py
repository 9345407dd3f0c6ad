"""`python -m credalnb` is the `credalnb` command."""

from credalnb.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
