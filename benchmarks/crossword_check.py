"""How often a mistake in a half-done grid is named: python -m benchmarks.crossword_check FILE

FILE has a JSON object on each line, with a solved grid's `rows` and its `clues`. Each is solved with its upper rows
filled in: as they are, and with one letter changed to another that the grid has.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np

import solve_shot
from solve_shot.solvers.board import EMPTY, Board, Cell


def suspects(board: Board, clues: dict[str, str]) -> list[tuple[Cell, ...]]:
    result = solve_shot.solve(solve_shot.Puzzle("crossword", board, clues=clues), time_limit=60)
    return [slot.path for slot in result.answer.slots if slot.suspect]


def marks(solved: Board, clues: dict[str, str], chance: random.Random) -> tuple[bool, bool]:
    done = [cell for cell in solved.tiles if cell[0] < solved.height // 2]
    half, cell = solved.changed(dict.fromkeys(solved.tiles.keys() - done, EMPTY)), chance.choice(done)
    wrong = chance.choice([letter for letter in solved.tiles.values() if letter != solved.tiles[cell]])
    return any(cell in path for path in suspects(half.changed({cell: wrong}), clues)), bool(suspects(half, clues))


if __name__ == "__main__":
    puzzles, chance = map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()), random.Random(0)
    found = [marks(Board.of(puzzle["rows"]), puzzle["clues"], chance) for puzzle in puzzles]
    named, accused = np.sum(found, axis=0)
    print(f"Of {len(found)} grids, the wrong letter is named in {named}, and the right grid is accused in {accused}.")
