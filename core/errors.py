"""The ways in which `core` refuses its input."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, in words fit to show a user."""


class NotSeparable(InputError):
    """A hard margin was asked for, and no boundary of this kernel separates the classes."""
