"""The error that a user can put right."""


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and how to fix it, and is safe to show."""
