"""Solve a word game from its screenshot, or from its letters.

>>> import solve_shot
>>> result = solve_shot.solve("shot.png")
>>> result.save("shot.solved.png")
"""

import os
from importlib import import_module

# In a checkout some of the package's folders lie beside it, and git may have made text files of the links to them.
if not os.path.isdir(os.path.join(__path__[0], "solvers")):  # noqa: PTH112, PTH118 (pathlib is slow to import)
    __path__.append(os.path.dirname(__path__[0]))  # noqa: PTH120

TYPE_CHECKING = False  # importing `typing` for this would slow `--help`
if TYPE_CHECKING:
    from solve_shot.checking import Checked, check_words
    from solve_shot.games import GAMES
    from solve_shot.options import Options
    from solve_shot.pipeline import read, solve, warm_up
    from solve_shot.puzzle import Puzzle
    from solve_shot.result import Result
    from solve_shot.shot import Shot
    from solve_shot.solvers.answer import Entry
    from solve_shot.solvers.board import Board
    from solve_shot.solvers.errors import InputError, TooLargeError
    from solve_shot.solvers.language import LANGUAGES
    from solve_shot.solvers.lock import Lock
    from solve_shot.solvers.notice import Notice
    from solve_shot.text_puzzle import format_puzzle, parse_puzzle
    from solve_shot.word_lists import install_words, installed_languages, remove_words

__all__ = [
    "GAMES",
    "LANGUAGES",
    "Board",
    "Checked",
    "Entry",
    "InputError",
    "Lock",
    "Notice",
    "Options",
    "Puzzle",
    "Result",
    "Shot",
    "TooLargeError",
    "check_words",
    "format_puzzle",
    "install_words",
    "installed_languages",
    "parse_puzzle",
    "read",
    "remove_words",
    "solve",
    "warm_up",
]

_HOMES = {
    "solve_shot.checking": ["Checked", "check_words"],
    "solve_shot.games": ["GAMES"],
    "solve_shot.options": ["Options"],
    "solve_shot.pipeline": ["read", "solve", "warm_up"],
    "solve_shot.puzzle": ["Puzzle"],
    "solve_shot.result": ["Result"],
    "solve_shot.shot": ["Shot"],
    "solve_shot.text_puzzle": ["format_puzzle", "parse_puzzle"],
    "solve_shot.word_lists": ["install_words", "installed_languages", "remove_words"],
    "solve_shot.solvers.answer": ["Entry"],
    "solve_shot.solvers.board": ["Board"],
    "solve_shot.solvers.errors": ["InputError", "TooLargeError"],
    "solve_shot.solvers.language": ["LANGUAGES"],
    "solve_shot.solvers.lock": ["Lock"],
    "solve_shot.solvers.notice": ["Notice"],
}


def __getattr__(name: str) -> object:
    """Names are imported at first use, so that the command can start without them."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
