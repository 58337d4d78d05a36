"""Each solution is one move: its main word, and then the words that it makes across that one."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from solve_shot import clues, console, directions
from solve_shot.actions import Action, Prompt, Refused
from solve_shot.fields import Field, choice
from solve_shot.games import FIELDS
from solve_shot.games.scrabble.play import Moved, NextTurn
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import EMPTY, Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.scrabble.puzzle import ACROSS, DOWN, Formed, Scrabble, laid
from solve_shot.view import View


def _parse_word(text: str) -> str:
    if not re.fullmatch(r"(?:[^\W\d_]\*?){2,40}", word := "".join(clues.tidy(text).upper().split())):
        raise InputError(f"Give the word's letters, with * after a blank, as in QUI*Z, not {clues.shorten(text)}.")
    return word


_WORD = Field("word", _parse_word, "Your word", "all of it, with * after a blank", "QUI*Z")
_PLACE = (
    Field("row", lambda text: clues.parse_number(text, "The row"), "Row", "of its first letter", kind="number"),
    Field("column", lambda text: clues.parse_number(text, "The column"), "Column", "", kind="number"),
    choice("way", ("across", "down"), "Direction", "", default="across"),
)


class ScrabbleView(View[Scrabble]):
    numbered = False
    one_move = True
    solutions_heading = "Moves, best first"
    step_name = "move"

    @property
    def title(self) -> str:
        return self.puzzle.game.title

    def marks(self, entry: Entry) -> list[str]:
        if not isinstance(entry, Formed):
            return []
        risk = f"worth a try for {entry.gain} more" if entry.gain else "may be refused"
        return (super().marks(entry) or ["cross-word"]) + [risk] * entry.doubtful

    def whereabouts(self, entry: Entry) -> str:
        return f"{directions.place(entry.path[0])}, {'across' if entry.path[0][0] == entry.path[1][0] else 'down'}"

    def headline(self, solution: Solution) -> str:
        main = solution[0]
        return f"{main.word}, {super().marks(main)[0]}, {self.whereabouts(main)}; {'; '.join(self.details(solution))}"

    def details(self, solution: Solution) -> list[str]:
        """What a player should know of a move besides its word, place and score."""
        main, letters = solution[0], laid(self.puzzle, solution[0])
        keeps = f"keeps {main.leave}" if main.leave else "plays every tile"
        return [
            keeps + f" ({main.leave_worth:+.0f})" * (self.puzzle.order == "leave" and bool(main.leave)),
            *(f"a blank as {letters[cell]}" for cell in main.blanks),
            *self.risk_details(main),
        ]

    def risk_details(self, main: Entry) -> list[str]:
        doubt = f"{' or '.join(main.risks)} may be refused" + f" ({1 - main.chance:.0%} risk)" * bool(main.chance)
        return [f"worth a try for {main.gain} more"] * bool(main.gain) + [doubt] * main.doubtful

    def lines(self, solution: Solution) -> console.Text:
        main, *crossed = solution
        letters = laid(self.puzzle, main)
        blanks = main.blanks if isinstance(main, Formed) else ()
        shown = {cell: letter.lower() if cell in blanks else letter for cell, letter in letters.items()}
        yield from console.grid(self.puzzle.board.changed(shown), bracketed=letters)
        yield ""
        for line in console.wrapped(self.headline(solution)):
            yield console.styled(line, console.BOLD)
        if crossed:
            yield from console.wrapped(f"It also makes {', '.join(entry.word for entry in crossed)}.")

    def defined(self, solution: Solution) -> Sequence[Entry]:
        """The move's own word, and those of its cross-words and of the other moves that a player may not know."""
        others = (move[0] for move in self.answer.solutions)
        return [solution[0], *super().defined((*solution[1:], *others))]

    def is_sure(self, entry: Entry) -> bool:
        return False

    def took(self, entry: Entry) -> Action:
        return Moved(entry.word, entry.path, blanks=entry.blanks)

    def refused(self, entry: Entry) -> Action:
        """Of a move that was in doubt, it is the doubtful word that the game refused."""
        return Refused(entry.risks[0] if len(entry.risks) == 1 else entry.word)

    def prompts(self) -> Sequence[Prompt]:
        if self.puzzle.rack:
            return [Prompt("own-word", "I played another move", self._own_move, (_WORD, *_PLACE), "Play")]
        rack = FIELDS["rack"]._replace(label="Your rack now")
        theirs = _WORD._replace(label="Your opponent's word", help="none if they passed, or if it is on the board")
        return [Prompt("next-turn", "Next turn", self._next_turn, (rack, theirs, *_PLACE), "Solve", needed=True)]

    def _own_move(self, word: str | None, **place: Any) -> list[Action]:
        if not word:
            raise InputError("Type the word that you played.")
        path, blanks = self._placed(word, **place)
        return [Moved(word.replace("*", ""), path, blanks=blanks)]

    def _next_turn(self, rack: str | None, word: str | None, **place: Any) -> list[Action]:
        if not rack:
            raise InputError("Type the tiles on your rack, with ? for a blank.")
        path, blanks = self._placed(word, **place) if word else ((), ())
        theirs = (word or "").replace("*", "")
        name = f"{theirs}, rack {rack}" if word else f"rack {rack}"
        return [NextTurn(name, path, their_word=theirs, blanks=blanks, rack=rack)]

    def _placed(self, word: str, row: int | None, column: int | None, way: str) -> tuple[Path, tuple[Cell, ...]]:
        """The squares of a word that was typed, and those of them with a blank."""
        if not (row and column):
            raise InputError(f"Give the row and column of the first letter of {word}, counted from 1.")
        down, across = DOWN if way == "down" else ACROSS
        pieces = [self.puzzle.tiles_of(self.puzzle.language.fold(piece)) for piece in word.split("*")]
        path = tuple((row - 1 + n * down, column - 1 + n * across) for n in range(sum(map(len, pieces))))
        return path, tuple(path[end - 1] for end in accumulate(map(len, pieces[:-1])))

    def hidden_places(self, entry: Entry) -> list[int]:
        """The first hint gives the squares alone, and each further one a tile."""
        return [0, *(place for place, cell in enumerate(entry.path) if cell not in self.puzzle.letters)]

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        hidden, tiles = self.hidden_places(entry)[reveal:], self.puzzle.tiles_of(entry.word)
        return Entry("".join(EMPTY if n in hidden else letter for n, letter in enumerate(tiles)), entry.path)

    def hint_lines(self) -> console.Text:
        if entry := self.next_word():
            yield f"Hint: play at {self.whereabouts(entry)}: {console.styled(' '.join(entry.word), console.BOLD)}"
        else:
            yield "The move has been played."


VIEW = ScrabbleView
