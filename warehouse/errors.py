"""The one kind of error that users see without a traceback."""


class UserError(Exception):
    """A fault in the input or the set-up. The message says what to change."""
