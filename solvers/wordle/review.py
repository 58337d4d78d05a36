"""A finished game, guess by guess: how well each was chosen, and how kind its colours were."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from solve_shot.solvers.colours import Letters, colours, patterns
from solve_shot.solvers.wordle.choosing import Marks, Words, likeliest_first
from solve_shot.solvers.wordle.planner import Floats
from solve_shot.solvers.wordle.puzzle import UNREAD, codes_of

MOST_NAMED = 20


@dataclass(frozen=True)
class Turn:
    guess: str
    left: int  # the words that fitted before it, on all boards
    candidates: tuple[str, ...]  # the likeliest of those
    best: str  # the guess that would have been offered
    skill: int  # 100, less 1 for each hundredth of a guess that it was expected to cost over the best
    luck: int  # the chance in 100 that its colours would have left more to find; an equal outcome counts half


def review(words: Words) -> Iterator[Turn]:
    puzzle, everything = words.puzzle, words.priors(np.ones(len(words.letters), bool))
    boards = [(everything, codes_of(marks, puzzle.length)) for marks in puzzle.marks_by_board]
    for turn, (guess, letters) in enumerate(zip(puzzle.words, words.guessed, strict=True)):
        if not (boards := [(priors, marks) for priors, marks in boards if turn < len(marks) and priors.any()]):
            return
        opener = [] if turn else words.openers()[:1]
        costs = words.ranked([(priors, marks[:turn]) for priors, marks in boards], 1, [*opener, guess])
        best = next(iter(opener or costs))
        skill = round(100 * float(np.clip(1 + costs[best] - costs[guess], 0, 1)))
        left = sum(np.count_nonzero(priors) for priors, _ in boards)
        likeliest = likeliest_first(np.max([priors / priors.sum() for priors, _ in boards], axis=0))[0][:MOST_NAMED]
        luck = np.mean([_luck(letters, words.letters, priors, marks[turn]) for priors, marks in boards])
        yield Turn(guess, int(left), tuple(words.written(words.letters[likeliest])), best, skill, round(100 * luck))
        got, unread = colours(letters[None], words.letters)[:, 0].T, letters == UNREAD
        boards = [(priors * ((got == marks[turn]) | unread).all(axis=1), marks) for priors, marks in boards]


def _luck(guess: Letters, answers: Letters, priors: Floats, marks: Marks) -> float:
    chances = np.bincount(patterns(guess[None], answers)[0], priors / priors.sum(), 3 ** len(guess))
    to_find = np.append(chances[:-1], -1)  # a win leaves less than anything
    own = to_find[int("".join(map(str, marks)), 3)]
    return float(chances @ (1 + np.sign((to_find - own).round(12))) / 2)
