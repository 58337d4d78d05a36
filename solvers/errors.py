"""Failures that the user can mend. Each message is one line that names the cause and the remedy."""


class InputError(Exception):
    """A puzzle, an option or a word list that cannot be used as it is."""


class TooLargeError(InputError):
    """An input past one of the stated limits."""
