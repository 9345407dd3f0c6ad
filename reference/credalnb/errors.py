"""What the package raises when the input, not the program, is at fault."""

MAX_CLASSES = 200


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and the fix."""
