"""One module per command: `learning_curves.py` defines `learning_curves`, run as `learning-curves`.

The function's docstring is the help. `credalnb --help` imports every module here, so heavy
libraries are imported inside the functions.
"""
