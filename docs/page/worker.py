"""The Python end of assets/live/worker.js."""

import json
import sys
from pkgutil import resolve_name

from credalnb.course.libraries import import_libraries, load_on_import

__all__ = ["answer", "import_libraries", "load_on_import"]

sys.dont_write_bytecode = False  # each run of a chapter's cell imports the package afresh


def answer(message: str) -> str:
    """Call the function that a message names. Both the message and the answer are JSON."""
    request = json.loads(message)
    try:
        value = resolve_name(request["name"])(*request["args"])
        return json.dumps({"value": value}, allow_nan=False)
    except Exception as error:
        return json.dumps({"error": str(error) or type(error).__name__})
