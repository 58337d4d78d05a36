"""The guesses so far, and the colours that each board gave them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import BLANK, Cell
from solve_shot.solvers.colours import MARKS
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import Language
from solve_shot.solvers.position import Position

LENGTHS = range(4, 9)
USUAL_LENGTH = 5
TURNS = 6  # and one more for each further board
MAX_GUESSES = 20
MAX_BOARDS = 8
UNREAD = 255  # the letter of a tile that could not be read


@dataclass(frozen=True, kw_only=True)
class Guesses(Position):
    """The board's rows are the guesses so far."""

    marks: tuple[str, ...] = ()  # with / between the boards' colours
    lengths: tuple[int, ...] = ()  # the answer's, for when there is no guess to show it
    boards: int | None = None
    hard: bool = False

    @property
    def words(self) -> list[str]:
        return ["".join(self.language.fold(tile) or tile for tile in row) for row in self.board.grid]

    @property
    def length(self) -> int:
        return self.board.width or (self.lengths[0] if self.lengths else USUAL_LENGTH)

    @property
    def board_count(self) -> int:
        return self.boards or max((row.count("/") + 1 for row in self.marks), default=1)

    @property
    def turns(self) -> int:
        return TURNS + self.board_count - 1

    @property
    def marks_by_board(self) -> list[tuple[str, ...]]:
        """Of several boards, each has none after the guess that won it."""
        count = min(self.board_count, MAX_BOARDS)
        if count == 1:
            return [self.marks]
        rows = [(*row.split("/"), *count * [""]) for row in self.marks]
        columns = [tuple(row[board] for row in rows) for board in range(count)]
        return [next((own[:n] for n in range(len(own)) if is_won(own[:n])), own) for own in columns]

    def word_paths(self) -> list[tuple[Cell, ...]]:
        return [tuple((row, column) for column in range(self.length)) for row in range(self.board.height)]

    def implied(self) -> dict[str, Any]:
        """A dot is grey; and what stands for a board that is won, as in shared squares, is no colour."""
        marks, count = self.marks, self.board_count
        if 1 < count <= MAX_BOARDS and all(row.count("/") < count for row in marks):
            marks = joined_marks(self.marks_by_board)
        return {"marks": tuple(row.replace(".", "-") for row in marks), "boards": count if count > 1 else None}

    def check(self) -> None:
        words, length, count = self.words, self.length, self.board_count
        if length not in LENGTHS or len(self.lengths) > 1:
            raise InputError(
                f"A Wordle has one word of {LENGTHS[0]} to {LENGTHS[-1]} letters. Check the rows and the length."
            )
        if len(words) > MAX_GUESSES:
            raise InputError(f"A Wordle has at most {MAX_GUESSES} guesses. Give only the rows that are entered.")
        for number, word in enumerate(words, 1):
            if len(word) != length or not set(word) <= {*self.language.alphabet, BLANK}:
                raise InputError(f"Row {number} is no guess of {length} letters. Give only the rows that are entered.")
        if count > MAX_BOARDS:
            raise InputError(f"A Wordle has at most {MAX_BOARDS} boards. Give {MAX_BOARDS} of them at a time.")
        if self.marks and not words:
            raise InputError("Colours say nothing without their guesses. Write each guess on a line of its own.")
        rows = [row for own in self.marks_by_board for row in own]
        if (
            len(self.marks) != len(words)
            or any(len(row) != length or set(row) - set(MARKS) for row in rows)
            or any(row.count("/") >= count for row in self.marks)
        ):
            boards, example = (f" on each of {count} boards", "-Y--G/GG---") if count > 1 else ("", "-Y--G, GG--G")
            raise InputError(
                f"Each guess needs its {length} colours{boards}, G green, Y yellow or - grey, as in `marks: {example}`."
            )
        if len(self.locked) > 1 or any(len(word) != length or not word.isalpha() for word in self.locked):
            raise InputError(f"In Wordle a word taken is the next guess: give one word of {length} letters, or none.")
        if odd := [word for word in self.banned if len(word) != length]:
            raise InputError(f"The ban {min(odd)} is no word of {length} letters. Put commas between the words.")


def is_won(marks: Sequence[str]) -> bool:
    """Of one board."""
    return bool(marks) and set(marks[-1]) == {"G"}


def joined_marks(by_board: Sequence[Sequence[str]]) -> tuple[str, ...]:
    turns = range(max(map(len, by_board)))
    return tuple("/".join(own[turn] if turn < len(own) else "" for own in by_board) for turn in turns)


def letters_of(words: Sequence[str], length: int, language: Language) -> NDArray[np.uint8]:
    places = {letter: place for place, letter in enumerate(language.alphabet)}
    return np.array([places.get(letter, UNREAD) for word in words for letter in word], np.uint8).reshape(-1, length)


def codes_of(marks: Sequence[str], length: int) -> NDArray[np.uint8]:
    return np.array(list(map(MARKS.index, "".join(marks))), np.uint8).reshape(-1, length)
