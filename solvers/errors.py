"""Failures that the user can mend. Each message is one line that names the cause and the remedy."""

from solve_shot.solvers.notice import Notice


class InputError(Exception):
    """A puzzle, an option or a word list that cannot be used as it is."""

    def __init__(self, text: str, for_command: str = "") -> None:
        self.notice = Notice("bad-input", "{text}", "{advice}").about(text=text, advice=for_command)
        super().__init__(str(self.notice))


class TooLargeError(InputError):
    """An input past one of the stated limits."""
