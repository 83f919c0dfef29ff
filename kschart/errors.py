"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that is wrong or ambiguous. The message names the argument and the fix."""
