"""Words in playing order, each on the board as it stands after the falls."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from solve_shot import console, directions
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import HOLE, Board, Cell, Path
from solve_shot.solvers.wordbrain.gravity import places
from solve_shot.solvers.wordbrain.puzzle import WordBrain
from solve_shot.view import View


class WordBrainView(View[WordBrain]):
    small_boards = True
    in_order = True
    message_first = True  # a stranded level must be restarted

    def hint(self, reveal: int) -> Answer:
        """The words already played stay in it, since the hint's tiles have fallen by them."""
        hint = super().hint(reveal)
        if not self.next_word():
            return hint
        played = tuple(takewhile(lambda entry: entry.played, self.answer.solutions[0]))
        return replace(hint, solutions=(played + hint.solutions[0],))

    def hint_lines(self) -> console.Text:
        solution = self.answer.solutions[0]
        fallen = (replace(entry, path=path) for entry, (_, path) in zip(solution, self.falls(solution), strict=True))
        return View(self.puzzle, replace(self.answer, solutions=(tuple(fallen),))).hint_lines()

    def whereabouts(self, entry: Entry) -> str:
        solution = next((solution for solution in self.answer.solutions if entry in solution), (entry,))
        return directions.start(self.falls(solution)[solution.index(entry)][1])

    def lines(self, solution: Solution) -> console.Text:
        if len(solution) > 1:
            yield "In playing order; each place is where the tile stands after the falls."
        yield from self.listed(solution, [console.winding(path) for _, path in self.falls(solution)])

    def touched(self, entries: Sequence[Entry]) -> Sequence[Path]:
        return [path for _, path in self.falls(tuple(entries))]

    def standing(self, played: Solution) -> Board:
        """The board once these words are gone."""
        return self.falls((*played, Entry("", ())))[-1][0]

    def falls(self, solution: Solution) -> list[tuple[Board, Path]]:
        """The board as it stands before each word, and that word's path on it."""
        board, turns = self.puzzle.board, []
        gone: set[Cell] = set()
        for entry in solution:
            now = places(board, gone)
            standing = board.changed(dict.fromkeys(board.tiles, HOLE) | {now[tile]: board.tiles[tile] for tile in now})
            turns.append((standing, tuple(now[tile] for tile in entry.path)))
            gone.update(entry.path)
        return turns


VIEW = WordBrainView
