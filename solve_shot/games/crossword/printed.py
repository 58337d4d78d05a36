"""What is printed around a crossword's grid: its clues, or a fill-in's list."""

from collections.abc import Sequence
from typing import Any

from solve_shot.games.crossword.clue_texts import read_clues
from solve_shot.games.crossword.fill_in_list import read_list
from solve_shot.games.reading import Given
from solve_shot.solvers.board import Board
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import slot_paths
from solve_shot.vision.scene import EMPTY, Grid, Link, Scene

SHORT_LIST = Notice(
    "short-list",
    "Only {read} words were read for {slots} slots. Check the list.",
    "Mend it with --words.",
    doubt="words",
)
STRAY_CLUES = Notice(
    "stray-clues",
    "Many of the clues' numbers or lengths do not fit the grid as it was read. Check its blocks, and the clues.",
    doubt="clues",
)


def read_printed(
    scene: Scene, grid: Grid, bars: Sequence[Link], given: Given
) -> tuple[dict[str, Any], tuple[Notice, ...]]:
    """The fields that were read, and what to say of them."""
    if given.clues.get("words") or given.clues.get("clues"):
        return {}, ()
    slots = slot_paths(Board.of(grid.rows), bars)
    paths = {(direction[0].upper(), number): path for number, direction, path in slots}
    lengths = [len(path) for path in paths.values()]
    if EMPTY in "".join(grid.rows) and (words := read_list(scene, lengths, given)):
        return {"words": words}, (SHORT_LIST.about(read=len(words), slots=len(paths)),) * (len(words) < len(paths))
    clues, fitting = read_clues(scene, grid, paths, given)
    return ({"clues": clues} if clues else {}), (STRAY_CLUES,) * (not fitting)
