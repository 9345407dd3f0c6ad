"""`python -m credalnb` is the `credalnb` command."""

import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first on the path. A student's fractions.py may be there.
    if not sys.flags.safe_path:
        del sys.path[0]

    from credalnb.cli import main

    raise SystemExit(main())
