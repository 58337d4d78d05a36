"""Wider and wider beams, until the best solution is clear."""

from solvers.answer import Answer
from solvers.puzzle import Puzzle
from solvers.search import Search
from solvers.wordbrain.beam import Beam
from solvers.wordbrain.game import Game
from solvers.wordbrain.level import level_of
from solvers.wordbrain.lines import best_lines, solution_of
from solvers.wordbrain.weights import fitted


def solve(puzzle: Puzzle, search: Search) -> Answer:
    level = level_of(puzzle)
    if not level.slots:
        return Answer("solved", (level.played,), exhaustive=True)
    game = Game(level, search.lexicon, puzzle.banned, fitted())
    for width, any_order in (300, False), (3000, False), (3000, True):
        beam = Beam(game, width, any_order, search.expired).run()
        if beam.finished:
            lines = best_lines(beam, len(level.slots), search.top)
            return Answer("solved", tuple(solution_of(line, game) for line in lines))
    return Answer("unsolved", message="No solution was found. Check the letters and the lengths.")
