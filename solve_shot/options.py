"""The options of `solve`, which the command and the HTTP API pass on."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, make_dataclass, replace
from threading import Event
from typing import TYPE_CHECKING, Any

from solve_shot import limits
from solve_shot.clues import check_size
from solve_shot.files import File, FilePath
from solve_shot.games import KEYS
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import find_language
from solve_shot.solvers.lock import Lock


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)  # `Options` has those
class _Options:
    """The options that are no part of a puzzle."""

    lang: str | None = None
    top: int = 5
    min_length: int | None = None
    seed: int = 0
    time_limit: float = 10.0
    improve: bool = False
    dictionary: FilePath | File | None = None
    add_words: FilePath | File | None = None
    stop: Event = field(default_factory=Event)  # set it from another thread to end the search with the best so far

    hint: bool = False
    reveal: int = 1  # how many of the next word's tiles a hint shows; with 0, only what it means
    read: bool = False
    board: Puzzle | FilePath | File | None = None  # solve this, and draw it on the image
    corners: Sequence[Sequence[float]] | None = None  # with `size`, where the board is: as in a result
    size: Sequence[int] | None = None  # rows and columns

    def check(self) -> None:
        _check_range("top", self.top, 1, limits.MAX_TOP)
        _check_range("min-length", 2 if self.min_length is None else self.min_length, 1, limits.MAX_SIDE)
        _check_range("reveal", self.reveal, 0, limits.MAX_SIDE)
        _check_range("seed", self.seed, 0, 2**32 - 1)
        _check_range("time-limit", self.time_limit, 0.01, limits.MAX_SECONDS)
        if self.corners is not None or self.size is not None:
            points, size = (() if self.corners is None else self.corners), self.size or ()
            if [len(p) for p in points] != [2] * 4 or not all(math.isfinite(v) for p in points for v in p):
                raise InputError("`corners` must be the x and y of four cells' centres, clockwise from the top left.")
            if len(size) != 2 or min(size) < 2:
                raise InputError("With `corners`, give the `size`: at least 2 rows and 2 columns.")
            check_size(*size)

    @property
    def given(self) -> dict[str, Any]:
        """The keys of a puzzle that are given here, parsed."""
        texts = {key: _as_text(getattr(self, key)) for key in KEYS}
        return {key: KEYS[key].parse(text) for key, text in texts.items() if text}

    def applied(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle with those keys in place of its own, but for locks and bans, which add to them."""
        clues = self.given
        for key in ("lock", "ban"):
            own = getattr(puzzle, key)
            clues[key] = own + tuple(item for item in clues.get(key, ()) if item not in own)
        if "lengths" in clues and "hints" not in clues and sorted(clues["lengths"]) != sorted(puzzle.lengths):
            clues["hints"] = ()  # they belonged to other slots
        language = find_language(self.lang) if self.lang else puzzle.language
        return replace(puzzle, language=language, pictured_clues=puzzle.pictured_clues.difference(clues), **clues)


if TYPE_CHECKING:
    Options = _Options
else:
    # Each key of a text puzzle is an option too. A list may be one string, separated by commas.
    _KEYS = [(key, Any, None) for key in KEYS]
    _DOC = {"__doc__": __doc__}  # or one is made of the signature, which is slow
    Options = make_dataclass("Options", _KEYS, bases=(_Options,), namespace=_DOC, frozen=True, kw_only=True)


def _as_text(value: object) -> str:
    if isinstance(value, Lock):
        return str(value)
    if isinstance(value, Mapping):
        return "\n".join(f"{key}: {entry}" for key, entry in value.items())
    if isinstance(value, set | frozenset):
        return ",".join(sorted(map(_as_text, value)))  # so that results repeat
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_as_text, value))
    return "" if value is None else str(value).strip()


def _check_range(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise (TooLargeError if value > most else InputError)(f"`{name}` must be from {least} to {most}, not {value}.")
