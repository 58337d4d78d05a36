"""A puzzle checked against the game's rules, with the words that the player has made already taken off the board."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import BLANK, EMPTY, HOLE, Board, Cell, Path
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import Language
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.trace import face
from solve_shot.solvers.wordbrain.gravity import places
from solve_shot.solvers.wordbrain.puzzle import WordBrain

MAX_CELLS = 120


class WordSlot(NamedTuple):
    pattern: str  # folded, with _ for each unknown letter
    turn: int | None = None  # where a hint stood among the slots, if that is known
    lock: Lock | None = None

    @property
    def length(self) -> int:
        return len(self.pattern)

    def takes(self, word: str) -> bool:
        return len(word) == self.length and all(
            wanted in (EMPTY, letter) for wanted, letter in zip(self.pattern, word, strict=True)
        )


class Level(NamedTuple):
    board: Board  # without the tiles of `played`; the rest have not been moved
    letters: dict[Cell, str]  # what each tile may stand for
    slots: tuple[WordSlot, ...]  # those still open, in playing order
    played: tuple[Entry, ...]

    @property
    def mid_game(self) -> bool:
        """The game deals full boards, never wider than they are high."""
        return len(self.board.tiles) < self.board.height * self.board.width or self.board.width > self.board.height


def level_of(puzzle: WordBrain) -> Level:
    board, language = puzzle.board, puzzle.language
    if board.height * board.width > MAX_CELLS:
        raise TooLargeError(
            f"This board is {board.height}x{board.width}, and a WordBrain board may have {MAX_CELLS} cells at most. "
            "If it is another game, choose it (--game NAME)."
        )
    letters = {cell: _letters(tile, language) for cell, tile in board.tiles.items()}
    locks = _distinct(puzzle.lock, language)
    _check_tiles(locks, letters, language)
    slots = _with_locks(_hinted_slots(puzzle), locks, language)

    played: list[Entry] = []
    while lock := next((lock for lock in locks if lock.path and _touching(board, lock.path)), None):
        played.append(Entry(lock.word, lock.path, played=True))
        board = board.changed(dict.fromkeys(lock.path, HOLE))
        locks.remove(lock)
    open_slots = [(turn, slot) for turn, slot in enumerate(slots) if not slot.lock or slot.lock in locks]
    turns = {turn: place for place, (turn, _) in enumerate(open_slots)}
    renumbered = (slot if slot.turn is None else slot._replace(turn=turns[slot.turn]) for _, slot in open_slots)
    return Level(board, letters, tuple(renumbered), tuple(played))


def _letters(tile: str, language: Language) -> str:
    choices, starts, ends = face(tile, language)
    if starts or ends or not choices or not set(choices) <= set(language.alphabet):
        raise InputError(
            f"A WordBrain tile holds one letter of the {language.name} alphabet, and {tile} is not one. "
            f"Correct it, or write {BLANK} for a letter that you cannot read."
        )
    return "".join(choices)


def _hinted_slots(puzzle: WordBrain) -> list[WordSlot]:
    hints = ["".join(puzzle.language.fold(letter) or EMPTY for letter in hint) for hint in puzzle.hints]
    lengths = list(puzzle.lengths or map(len, hints))
    _check_lengths(lengths, len(puzzle.board.tiles))
    if list(map(len, hints)) == lengths:
        return [WordSlot(hint, turn if hint.strip(EMPTY) else None) for turn, hint in enumerate(hints)]
    slots = [WordSlot(EMPTY * length) for length in lengths]
    unhinted = list(range(len(slots)))
    for hint in hints:
        turn = next((turn for turn in unhinted if lengths[turn] == len(hint)), None)
        if turn is None:
            raise InputError(
                f"The hint {hint} fits no slot: it has {len(hint)} letters, and no such slot is free among "
                f"{_listed(lengths)}. Correct the hints or the lengths."
            )
        unhinted.remove(turn)
        slots[turn] = WordSlot(hint)
    return slots


def _check_lengths(lengths: Sequence[int], tiles: int) -> None:
    if not lengths:
        raise InputError(
            "WordBrain needs the length of each word, in the slots' order.", "Give them as in --lengths 3,6."
        )
    if sum(lengths) != tiles:
        raise InputError(
            f"The lengths add up to {sum(lengths)}, but the board has {tiles} tiles. "
            "Check both, and leave out the slots whose tiles are gone."
        )
    if min(lengths) < 2:
        raise InputError(f"A word has two letters or more, but one slot has {min(lengths)}. Correct the lengths.")


def _distinct(locks: Iterable[Lock], language: Language) -> list[Lock]:
    """A word that is locked twice is one word, unless it is on two sets of tiles."""
    unique = {(language.fold(lock.word), lock.path): lock for lock in locks}
    placed = {word for word, path in unique if path}
    return [lock for (word, path), lock in unique.items() if path or word not in placed]


def _check_tiles(locks: Sequence[Lock], letters: dict[Cell, str], language: Language) -> None:
    free = dict(letters)
    for lock in locks:
        word = language.fold(lock.word)
        shown = [free.pop(cell, "") for cell in lock.path]
        if shown and not (len(shown) == len(word) and all(map(str.__contains__, shown, word))):
            raise InputError(
                f"The tiles given for {lock.word} do not spell it, or belong to another word that was taken. "
                "Correct them, or give the word without its tiles."
            )


def _with_locks(slots: list[WordSlot], locks: Sequence[Lock], language: Language) -> list[WordSlot]:
    """Seats each lock in a slot, by augmenting paths. One that meets a hint is taken to be that hint's word."""
    seated: dict[int, Lock] = {}

    def seat(lock: Lock, tried: set[int]) -> bool:
        fitting = (turn for turn, slot in enumerate(slots) if slot.takes(language.fold(lock.word)))
        for turn in sorted(fitting, key=lambda turn: (slots[turn].pattern.count(EMPTY), turn in seated)):
            if turn not in tried:
                tried.add(turn)
                if turn not in seated or seat(seated[turn], tried):
                    seated[turn] = lock
                    return True
        return False

    for lock in locks:
        if not seat(lock, set()):
            raise InputError(
                f"The taken word {lock.word} fits no free slot among {_listed(slot.pattern for slot in slots)}. "
                "Take it back if its tiles are gone, or correct the lengths and hints."
            )
    return [
        WordSlot(language.fold(seated[turn].word), lock=seated[turn]) if turn in seated else slot
        for turn, slot in enumerate(slots)
    ]


def _touching(board: Board, path: Path) -> bool:
    fallen = places(board, ())
    return all(max(abs(r - s), abs(c - d)) == 1 for (r, c), (s, d) in pairwise(fallen[cell] for cell in path))


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
