"""The finished board, and the swaps in turn. A hint is one swap."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from solve_shot import console, directions
from solve_shot.actions import Action, Prompt
from solve_shot.fields import Field
from solve_shot.games.waffle.play import Swapped, miscoloured, name_of, swapped
from solve_shot.solvers.answer import Answer, Entry, Solution
from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.waffle import Finish, Waffle
from solve_shot.solvers.waffle.swaps import Swap
from solve_shot.view import View, WordedHint


@dataclass(frozen=True)
class Step(Entry):
    goal: tuple[tuple[Cell, str], ...] = ()


@dataclass(frozen=True)
class SwapHint(WordedHint):
    """Its one solution has no words."""

    swaps: tuple[tuple[Swap, ...], ...] = ()


def _parse_tiles(text: str) -> Path:
    if len(digits := [int(digit) - 1 for digit in re.findall("[0-9]", text[:99])]) != 4:
        raise InputError("Give the row and the column of each of the two tiles, as in 1,2 4,3.")
    return (digits[0], digits[1]), (digits[2], digits[3])


TILES = Field("tiles", _parse_tiles, "The two tiles", "the row and column of each, from 1", "1,2 4,3", (), "prose")


class WaffleView(View[Waffle]):
    in_order = True
    hints_by_meaning = False
    step_name = "swap"

    @property
    def ending(self) -> str:
        return (
            "Every tile is green"
            if self.answer.status == "solved" and set(self.puzzle.colours.values()) == {"G"}
            else ""
        )

    @property
    def suspects(self) -> list[Cell]:
        return list(self.answer.suspects) if isinstance(self.answer, Finish) else []

    def swaps(self, solution: Solution) -> tuple[Swap, ...]:
        plans: dict[Solution, tuple[Swap, ...]] = dict(zip(self.answer.solutions, self.answer.swaps, strict=False))
        return plans.get(solution, ())

    def parts(self, solution: Solution) -> dict[str, Any]:
        return {"words": solution, "swaps": self.swaps(solution)}

    def steps(self, solution: Solution) -> Sequence[Entry]:
        tiles, goal, steps = dict(self.puzzle.board.tiles), tuple(goal_of(solution).items()), []
        for first, second in self.swaps(solution):
            steps.append(Step(f"{tiles[first]} ↔ {tiles[second]}", (first, second), goal=goal))
            tiles[first], tiles[second] = tiles[second], tiles[first]
        return steps

    def before(self, solution: Solution, step: int) -> Waffle:
        """The board on which that swap is made."""
        puzzle = self.puzzle
        for swap in self.swaps(solution)[:step]:
            puzzle = swapped(puzzle, swap, goal_of(solution))
        return puzzle

    def whereabouts(self, entry: Entry) -> str:
        return " and ".join(map(directions.place, entry.path))

    def meaning(self, entry: Entry) -> str:
        return "" if isinstance(entry, Step) else super().meaning(entry)

    def remarks(self) -> list[str]:
        return [] if self.hinted else [words_of(best) for best in self.answer.solutions[:1]]

    def took_label(self, entry: Entry) -> str:
        return "Swapped"

    def took(self, entry: Entry) -> Action:
        if not isinstance(entry, Step):
            return super().took(entry)
        return Swapped(entry.word, entry.path, goal=entry.goal, miscoloured=miscoloured(self.puzzle, dict(entry.goal)))

    def refused(self, entry: Entry) -> Action | None:
        return None if isinstance(entry, Step) else super().refused(entry)

    def prompts(self) -> Sequence[Prompt]:
        def own_swap(tiles: Path) -> list[Action]:
            goal = tuple(goal_of(self.answer.solutions[0]).items())
            return [self.took(Step(name_of(self.puzzle, tiles), tiles, goal=goal))]

        return [Prompt("own-swap", "I made another swap", own_swap, (TILES,))] if self.next_word() else []

    def hidden_places(self, entry: Entry) -> list[int]:
        return [0]

    def hint(self, reveal: int) -> Answer:
        if not (step := self.next_word()):
            return super().hint(1)
        hint, line = super().hint(1), f"Hint: swap {self._told(step)}."
        return SwapHint(
            **vars(replace(hint, solutions=((),))), hint=(line,), swaps=(self.swaps(self.answer.solutions[0])[:1],)
        )

    def start_of(self, entry: Entry, reveal: int) -> Entry:
        return entry

    def lines(self, solution: Solution) -> console.Text:
        goal, steps = goal_of(solution), self.steps(solution)
        moved = {cell: letter for cell, letter in goal.items() if letter != self.puzzle.tiles[cell]}
        yield from console.filled(self.puzzle.board, moved)
        yield from console.wrapped(words_of(solution))
        yield f"\n{len(steps)} swap{'s' * (len(steps) != 1)}{':' if steps else ''}"
        for number, step in enumerate(steps, 1):
            yield f"{number:>3}  {self._told(step)}"

    def _told(self, step: Entry) -> str:
        tiles = zip(step.word.split(" ↔ "), step.path, strict=True)
        return " with ".join(f"{letter} at {directions.place(cell)}" for letter, cell in tiles)


def goal_of(solution: Solution) -> dict[Cell, str]:
    return {cell: letter for entry in solution for cell, letter in zip(entry.path, entry.word, strict=True)}


def words_of(solution: Solution) -> str:
    across, down = ([e.word for e in solution if (e.path[0][0] == e.path[1][0]) == level] for level in (True, False))
    return f"Across: {', '.join(across)}. Down: {', '.join(down)}."


VIEW = WaffleView
