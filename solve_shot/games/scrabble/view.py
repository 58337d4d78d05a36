"""Each solution is one move: its main word, and then the words that it makes across that one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import Any

from solve_shot import clues, console
from solve_shot.actions import Action, Prompt, Refused, Told
from solve_shot.fields import Field, choice
from solve_shot.games import FIELDS
from solve_shot.games.scrabble import wording
from solve_shot.games.scrabble.play import Moved, NextTurn, Swapped
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import BLANK, EMPTY, Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.letter_values import split_tiles
from solve_shot.solvers.scrabble.advice import Advice, Formed
from solve_shot.solvers.scrabble.puzzle import ACROSS, DOWN, Scrabble, laid
from solve_shot.solvers.scrabble.tracking import Tracker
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


_SWAPPED = FIELDS["rack"]._replace(name="swapped", label="Tiles swapped", help="none for a pass", example="UVW")


def _swap(swapped: str | None) -> list[Action]:
    return [Swapped(f"Swap {swapped}" if swapped else "Pass", tiles=swapped or "")]


def _review(move: str | None) -> list[Action]:
    if not move:
        raise InputError("Type the move to compare with the best.")
    return [Told(f"the move {move.upper()}", values=(("move", move),))]


class ScrabbleView(View[Scrabble]):
    numbered = False
    one_move = True
    solutions_heading = "Moves, best first"
    step_name = "move"

    @property
    def title(self) -> str:
        return self.puzzle.game.title

    @property
    def ending(self) -> str:
        """The player has gone out if nothing was kept, and the opponent holds all the tiles that are left."""
        puzzle, last = self.puzzle, self.actions[-1] if self.actions else None
        if puzzle.rack or puzzle.kept != "" or not isinstance(last, Moved):
            return ""
        tracker = Tracker(puzzle)
        if not tracker.is_exact or tracker.in_bag or puzzle.game.last_round:
            return ""
        lead = puzzle.lead + 2 * sum(puzzle.values.get(tile, 0) for tile in tracker.pool.elements())
        verdict = f", and {'won' if lead > 0 else 'lost'} by {abs(lead)}" if lead else ", and tied"
        return "You went out" + verdict * bool(puzzle.scores)

    @property
    def longer(self) -> str:
        """With tiles in the bag, it simulates."""
        answer = self.answer
        may_simulate = isinstance(answer, Advice) and answer.may_simulate
        return "Search longer" if len(answer.solutions) > 1 and (may_simulate or not answer.exhaustive) else ""

    def steps(self, solution: Solution) -> Sequence[Entry]:
        return [replace(entry, word=wording.name(entry)) for entry in solution]

    def touched(self, entries: Sequence[Entry]) -> Sequence[Sequence[Cell | str]]:
        """The main word lays every tile."""
        if not entries or entries[0].swap is not None:
            return [split_tiles(entry.swap or "") for entry in entries]
        main, crossing = entries[0], entries[1:]
        tiles = ((BLANK if cell in main.blanks else tile, cell) for cell, tile in laid(self.puzzle, main).items())
        return [list(chain(*tiles)), *(() for _ in crossing)]

    def parts(self, solution: Solution) -> dict[str, Any]:
        if not solution or solution[0].swap is None:
            return super().parts(solution)
        said = {key: value for key, value in vars(solution[0]).items() if value or (key == "outcome" and value == 0)}
        return {"words": (), "swap": solution[0].swap} | said

    def marks(self, entry: Entry) -> list[str]:
        if not isinstance(entry, Formed):
            return []
        risk = f"worth a try for {entry.gain} more" if entry.gain else "may be refused"
        points = (super().marks(entry) or ["cross-word"]) if entry.path else []
        return [*points, *wording.prospects(entry, self.puzzle), *[risk] * entry.doubtful]

    def whereabouts(self, entry: Entry) -> str:
        return wording.place(entry)

    def meaning(self, entry: Entry) -> str:
        return super().meaning(entry) if entry.path else ""

    def headline(self, solution: Solution) -> str:
        main = solution[0]
        assert isinstance(main, Formed)
        play = f", {wording.points(main.score or 0)}, {self.whereabouts(main)}" * bool(main.path)
        return "; ".join([wording.name(main) + play, *wording.prospects(main, self.puzzle), *self.tile_details(main)])

    def details(self, solution: Solution) -> list[str]:
        """What a player should know of a move besides its word, place and marks."""
        main = solution[0]
        return [*self.tile_details(main), *[wording.line(main)] * bool(main.line)] if isinstance(main, Formed) else []

    def tile_details(self, main: Formed) -> list[str]:
        letters, is_weighed = laid(self.puzzle, main), self.puzzle.order != "score"
        keeps = f"keeps {main.leave}" if main.leave else "plays every tile" if main.path else "keeps nothing"
        is_behind = is_weighed and (main.cost or 0) >= 0.5 and main.outcome is None and main.wins is None
        return [
            keeps + (f" ({round(main.leave_worth):+})" if is_weighed and main.leave and main.leave_worth else ""),
            *(f"a blank as {letters[cell]}" for cell in main.blanks),
            *([f"{main.cost:.0f} behind the best"] if is_behind else []),
            *self.risk_details(main),
        ]

    def comparisons(self) -> list[str]:
        return list(wording.comparisons(self.answer, self.puzzle)) if isinstance(self.answer, Advice) else []

    def remarks(self) -> list[str]:
        tiles = wording.tiles(self.answer, self.puzzle) if isinstance(self.answer, Advice) else ()
        return [*self.comparisons(), *tiles]

    def risk_details(self, main: Entry) -> list[str]:
        doubt = f"{' or '.join(main.risks)} may be refused" + f" ({1 - main.chance:.0%} risk)" * bool(main.chance)
        return [f"worth a try for {main.gain} more"] * bool(main.gain) + [doubt] * main.doubtful

    def lines(self, solution: Solution) -> console.Text:
        main, *crossed = solution
        if letters := laid(self.puzzle, main):
            shown = {cell: letter.lower() if cell in main.blanks else letter for cell, letter in letters.items()}
            yield from console.grid(self.puzzle.board.changed(shown), bracketed=letters)
            yield ""
        for line in console.wrapped(self.headline(solution)):
            yield console.styled(line, console.BOLD)
        if crossed:
            yield from console.wrapped(f"It also makes {', '.join(entry.word for entry in crossed)}.")
        if isinstance(main, Formed) and main.line:
            yield from console.wrapped(f"T{wording.line(main)[1:]}.")
        for remark in self.remarks():
            yield from console.wrapped(remark)

    def defined(self, solution: Solution) -> Sequence[Entry]:
        """The move's own word, and those of its cross-words and of the other moves that a player may not know."""
        others = (move[0] for move in self.answer.solutions)
        return [solution[0], *super().defined((*solution[1:], *others))]

    def is_sure(self, entry: Entry) -> bool:
        return False

    def took_label(self, entry: Entry) -> str:
        return super().took_label(entry) if entry.swap is None else "Swapped" if entry.swap else "Passed"

    def took(self, entry: Entry) -> Action:
        if entry.swap is not None:
            return Swapped(wording.name(entry), tiles=entry.swap)
        return Moved(entry.word, entry.path, blanks=entry.blanks)

    def refused(self, entry: Entry) -> Action | None:
        """Of a move that was in doubt, it is the doubtful word that the game refused."""
        if entry.swap is not None:
            return None
        return Refused(entry.risks[0] if len(entry.risks) == 1 else entry.word)

    def prompts(self) -> Sequence[Prompt]:
        if self.puzzle.rack:
            return [
                Prompt("own-word", "I played another move", self._own_move, (_WORD, *_PLACE), "Play"),
                Prompt("swap", "I swapped tiles, or passed", _swap, (_SWAPPED,), "Go on"),
                *[Prompt("review", "How good is my move?", _review, (FIELDS["move"],), "Compare")] * (not self.hinted),
            ]
        rack = FIELDS["rack"]._replace(label="Your rack now")
        theirs = _WORD._replace(label="Your opponent's word", help="none if they passed, or if it is on the board")
        texts, fields = {"rack": self.puzzle.kept or ""}, (rack, theirs, *_PLACE)
        return [Prompt("next-turn", "Next turn", self._next_turn, fields, "Solve", texts, needed=True)]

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
        if entry.swap is not None:
            return list(range(1 + bool(entry.swap)))
        return [0, *(place for place, cell in enumerate(entry.path) if cell not in self.puzzle.letters)]

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        if entry.swap is not None:
            return Formed("", (), swap=entry.swap if reveal > 1 else EMPTY * len(split_tiles(entry.swap)))
        hidden, tiles = self.hidden_places(entry)[reveal:], self.puzzle.tiles_of(entry.word)
        return Entry("".join(EMPTY if n in hidden else letter for n, letter in enumerate(tiles)), entry.path)

    def hint_lines(self) -> console.Text:
        if (entry := self.next_word()) and entry.swap is not None:
            yield f"Hint: {console.styled(entry.word, console.BOLD)}"
        elif entry:
            yield f"Hint: play at {self.whereabouts(entry)}: {console.styled(' '.join(entry.word), console.BOLD)}"
        else:
            yield "The move has been played."


VIEW = ScrabbleView
