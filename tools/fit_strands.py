"""Fits the weights that rank Strands covers: python -m tools.fit_strands PUZZLES.jsonl

Each line holds a solved puzzle: {"rows": [...], "theme": ..., "count": ..., "answers": [...], "spangram": ...}.
Leave out the puzzles that you will measure on. Needs the meaning model (`solve-shot --setup`).
"""

import argparse
import json
import random
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers import meaning
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.linear import Weights, weighed
from solve_shot.solvers.search import Search
from solve_shot.solvers.strands.features import SEARCH_WEIGHTS, WEIGHTS_FILE, Features
from solve_shot.solvers.strands.pieces import codes_of
from solve_shot.solvers.strands.puzzle import StrandsPuzzle
from solve_shot.solvers.strands.ranking import cover_features, doubt_features
from solve_shot.solvers.strands.solver import explorer_for
from tools.strands_boards import lay_out

ROUNDS = 2  # of the solver's search
FOLDS = 5
# How far a weight is expected to lie from its hand-set value. Cosines are small, so their weights are large.
SPREAD, MEANING_SPREAD = 0.7, 6.0


class Choice(NamedTuple):
    """Options with their features, and the place of the right one if it is among them."""

    features: Features
    right: int | None


def variants(record: dict[str, Any], number: int) -> Iterator[StrandsPuzzle]:
    """The puzzle and, for some, a version that users also bring: home-made, with no count, or misread."""
    puzzle = StrandsPuzzle(board=Board.of(record["rows"]), theme=record["theme"] or None, count=record["count"])
    yield puzzle
    if number % 10 == 0:
        words = [word for word in record["answers"] if word != record["spangram"]]
        yield replace(puzzle, board=lay_out(record["spangram"], words, puzzle.board.width, number)[0])
    elif number % 10 == 1:
        yield replace(puzzle, count=None)
    elif number % 10 == 2:
        chance = random.Random(number)
        misread = {chance.choice(list(puzzle.board.tiles)): chance.choice(string.ascii_uppercase)}
        yield replace(puzzle, board=puzzle.board.changed(misread))


def choice_of(puzzle: StrandsPuzzle, answers: list[str]) -> Choice | None:
    explorer = explorer_for(puzzle, Search(built_in, time_limit=600))
    list(islice(explorer.rounds(), ROUNDS))
    if not explorer.covers:
        return None
    truth = set(codes_of(answers).tolist())
    right = next((place for place, cover in enumerate(explorer.covers) if {*cover.codes} == truth), None)
    return Choice(cover_features(explorer.covers, explorer.pieces, explorer.rules), right)


def without_meaning(choice: Choice) -> Choice:
    return choice._replace(features={name: values for name, values in choice.features.items() if "meaning" not in name})


def doubt_of(choice: Choice, weights: Weights) -> Choice:
    """The choice between doubting the best cover and trusting that the answer was found."""
    first = weighed(choice.features, weights).argmax()
    features = {name: np.array([values[first], 0]) for name, values in doubt_features(choice.features).items()}
    return Choice(features, 0 if choice.right is None else 1)


def fit(choices: Sequence[Choice]) -> dict[str, float]:
    """The likeliest weights of a softmax over each choice's options, by Newton's method."""
    names = list(choices[0].features)
    known = [(np.column_stack([*features.values()]), right) for features, right in choices if right is not None]
    tables = [table.astype(np.float64) - table[right] for table, right in known]
    prior = np.array([SEARCH_WEIGHTS.get(name, 0.0) for name in names])
    stiffness = np.array([MEANING_SPREAD if "meaning" in name else SPREAD for name in names]) ** -2

    def loss(weights: NDArray[np.float64]) -> float:
        return float(
            sum(np.logaddexp.reduce(table @ weights) for table in tables) + stiffness @ (weights - prior) ** 2 / 2
        )

    weights = prior
    while True:
        slope, curve = stiffness * (weights - prior), np.diag(stiffness)
        for table in tables:
            scores = table @ weights
            chances = np.exp(scores - np.logaddexp.reduce(scores))
            mean, likely = chances @ table, chances > 1e-6
            slope += mean
            curve += (table[likely] - mean).T * chances[likely] @ (table[likely] - mean)
        step, before = np.linalg.solve(curve, slope), loss(weights)
        if step @ slope < 0.01:
            return dict(zip(names, weights.round(2).tolist(), strict=True))
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step


def held_out_top1(groups: Sequence[Sequence[Choice]]) -> float:
    """The share whose right cover comes first, each judged by weights that were fitted without its puzzle."""
    hits = []
    for fold in range(FOLDS):
        weights = fit([choice for n, group in enumerate(groups) if n % FOLDS != fold for choice in group])
        held_out = (choice for group in groups[fold::FOLDS] for choice in group if choice.right is not None)
        hits += [weighed(features, weights).argmax() == right for features, right in held_out]
    return float(np.mean(hits))


def gather(records: list[dict[str, Any]]) -> list[list[Choice]]:
    return [
        [choice for puzzle in variants(record, number) if (choice := choice_of(puzzle, record["answers"]))]
        for number, record in enumerate(records)
    ]


def write_weights(gathered: list[list[Choice]]) -> None:
    plain = [list(map(without_meaning, group)) for group in gathered]
    weights = {"search": SEARCH_WEIGHTS}
    for title, groups in {"with meaning": gathered, "without meaning": plain}.items():
        print(f"{title}: of held-out answers that the search found, {held_out_top1(groups):.1%} rank first")
        choices = [choice for group in groups for choice in group]
        ranking = fit(choices)
        weights[title] = ranking | fit([doubt_of(choice, ranking) for choice in choices])
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    lines = parser.parse_args().puzzles.read_text(encoding="utf-8").splitlines()
    if not meaning.load():
        parser.error("run `solve-shot --setup` first")
    write_weights(gather([json.loads(line) for line in lines]))
