"""The error that a user can put right."""


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and how to fix it, and is safe to show."""


class ModelUnavailable(Exception):
    """A model that the work needs is not on this machine. The message says why and what to do."""
