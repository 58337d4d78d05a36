"""Fits the weights that say which crossword answers are sure: python -m tools.fit_crossword_trust PUZZLES BOOK

The files are as for `tools.fit_crossword`, which must be run first. Each grid is answered from several states.
"""

import json
import random
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from solve_shot.games.crossword.clue_book import open_book
from solve_shot.solvers.board import EMPTY, Board
from solve_shot.solvers.crossword.answering import hearing, questions_of, written_in
from solve_shot.solvers.crossword.clues import trust
from solve_shot.solvers.crossword.clues.odds import Answerer, answerer_for
from solve_shot.solvers.crossword.entries import english_entries
from solve_shot.solvers.crossword.grid import runs_of
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.search import Search
from tools.fitting import named_weights

LONE_CLUES = 6  # of each grid
LEAST_BELIEF = 0.5  # below it no word is sure, so the weights are spent on the rest

Example = tuple[dict[str, float], bool]


def states(solved: Board, clues: dict[str, str], chance: random.Random) -> Iterator[tuple[Crossword, Board]]:
    """The grid empty, begun, and half done from each side; and some slots alone. Each with its solution."""
    middle = solved.height // 2
    begun = [(0, range(0)), (0, range(middle // 2))]
    for axis, done in (*begun, *product((0, 1), (range(middle), range(middle + 1, solved.height)))):
        board = solved.changed({cell: EMPTY for cell in solved.tiles if cell[axis] not in done})
        yield Crossword(board=board, clues=clues), solved
    for run in chance.sample(runs_of(Crossword(board=solved)), LONE_CLUES):
        row = " ".join(x if n and chance.random() < 0.5 else EMPTY for n, x in enumerate(run.pattern[::-1]))[::-1]
        yield Crossword(board=Board.of([row]), clues={"1A": clues[run.label]}), Board.of([" ".join(run.pattern)])


def examples(puzzle: Crossword, solved: Board, answerer: Answerer) -> Iterator[Example]:
    runs = runs_of(puzzle)
    questions = questions_of(puzzle, [run for run in runs if not run.filled], puzzle.clues)
    heard = hearing(puzzle, questions, answerer, Search(english_entries, time_limit=600))
    words = {heard.slots[name]: belief for name, belief in written_in(runs, heard.beliefs, frozenset()).items()}
    answers = {heard.slots.get(run.label): run.pattern for run in runs_of(Crossword(board=solved))}
    for slot, facts in trust.features(words, heard.crossings, with_book=bool(answerer.book_trust)).items():
        if words[slot].chance >= LEAST_BELIEF:
            yield facts, words[slot].word == answers[slot]


def fit(found: list[Example]) -> None:
    features = {name: np.array([facts[name] for facts, _ in found], float) for name in found[0][0]}
    weights = named_weights(features, np.array([is_right for _, is_right in found]))
    trust.WEIGHTS.write_text(json.dumps({"right": weights}, indent=1) + "\n")


if __name__ == "__main__":
    answerers = [answerer_for(english_entries(), book) for book in (None, open_book(sys.argv[2], ENGLISH))]
    found, chance = list[Example](), random.Random(0)
    for number, line in enumerate(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()):
        given = json.loads(line)
        for turn, state in enumerate(states(Board.of(given["rows"]), given["clues"], chance)):
            found += examples(*state, answerers[(number + turn) % 4 == 0])
    fit(found)
