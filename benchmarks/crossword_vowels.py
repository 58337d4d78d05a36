"""How much of a published grid the built-in words recover from its vowels: python -m benchmarks.crossword_vowels FILE

FILE has a JSON object on each line, with a solved grid's `rows`. Only those of 15 rows, and dense, are used.
"""

import json
import sys
from pathlib import Path

import numpy as np

import solve_shot
from solve_shot.solvers.board import EMPTY, Board
from solve_shot.solvers.crossword.entries import english_entries

DENSE = 0.75  # the share of an American grid's cells that take a letter, at the least


def marks(grid: Board) -> list[float]:
    vowels = grid.changed({cell: EMPTY for cell, letter in grid.tiles.items() if letter not in "AEIOU"})
    result = solve_shot.solve(solve_shot.Puzzle("crossword", vowels), top=1, time_limit=60)
    written = {entry.path: entry.word for entry in result.solutions[0]}
    slots = [(slot, "".join(map(grid.tiles.__getitem__, slot.path))) for slot in result.answer.slots]
    found = [
        (english_entries().find(word) >= 0, written.get(s.path) == word, word in s.candidates) for s, word in slots
    ]
    return [*np.mean(found, axis=0), result.status == "solved"]


if __name__ == "__main__":
    grids = [Board.of(json.loads(line)["rows"]) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    grids = [grid for grid in grids if grid.height == 15 and len(grid.tiles) >= DENSE * grid.height * grid.width]
    known, first, listed, whole = np.mean(list(map(marks, grids)), axis=0)
    print(f"{len(grids)} grids, {whole:.0%} filled whole. The published word is known in {known:.0%} of slots,")
    print(f"written in {first:.0%}, and among the candidates in {listed:.0%}.")
