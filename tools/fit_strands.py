"""Fits the weights that rank and doubt Strands covers: python -m tools.fit_strands PUZZLES.jsonl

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

from solve_shot.solvers import meaning
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.linear import Weights, weighed
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search
from solve_shot.solvers.strands.arrays import best
from solve_shot.solvers.strands.features import SEARCH_WEIGHTS, WEIGHTS, WEIGHTS_FILE, Features
from solve_shot.solvers.strands.pieces import codes_of
from solve_shot.solvers.strands.puzzle import StrandsPuzzle
from solve_shot.solvers.strands.ranking import cover_features
from solve_shot.solvers.strands.solver import explorer_for
from tools.fitting import log_odds_weights, softmax_weights
from tools.render.puzzles import lay_out
from tools.strands_rivals import near_misses

ROUNDS = 2  # of the solver's search
FOLDS = 5
# How far a weight is expected to lie from its hand-set value. Cosines are small, so their weights are large.
SPREAD, MEANING_SPREAD = 0.7, 4.0
RIVALS = 50  # of each answer: the covers that the present weights like best
# Beside those named `doubt`, the features that tell a real answer from a cover that came about by chance.
TELLING = {
    "word: compound",
    "part: each",
    "part: rare name",
    "pair: listed",
    "cover: any word ambiguous",
    "cover: mixed verb",
    "shape: spangram's self touches",
    "shape: spangram's off centre",
    "meaning: belonging",
    "meaning: least belonging",
    "meaning: spangram to words",
    "meaning: best part to words",
}


class Choice(NamedTuple):
    """Options with their features, and the place of the right one if it is among them."""

    features: Features
    right: int | None
    near_misses: Sequence[Features] = ()  # choices that other boards might have posed


def variants(record: dict[str, Any], number: int) -> Iterator[StrandsPuzzle]:
    """The puzzle and, for most, a version that users also bring."""
    puzzle = StrandsPuzzle(board=Board.of(record["rows"]), theme=record["theme"] or None, count=record["count"])
    board, answers, chance = puzzle.board, record["answers"], random.Random(number)
    yield puzzle
    match number % 10:
        case 0:  # home-made
            words = [word for word in answers if word != record["spangram"]]
            yield replace(puzzle, board=lay_out(record["spangram"], words, board.width, number)[0])
        case 1:
            yield replace(puzzle, count=None)
        case 2:  # no Strands board at all
            shuffled = dict(zip(board.tiles, chance.sample(list(board.tiles.values()), len(board.tiles)), strict=True))
            yield replace(puzzle, board=board.changed(shuffled), count=chance.choice([puzzle.count, None]))
        case 3 | 4 | 5:  # misread
            cell = chance.choice(list(board.tiles))
            letter = chance.choice(string.ascii_uppercase.replace(board.tiles[cell], ""))
            yield replace(puzzle, board=board.changed({cell: letter}))
        case 6:
            yield replace(puzzle, lock=tuple(map(Lock, chance.sample(answers, chance.randrange(1, len(answers) - 1)))))


def choice_of(puzzle: StrandsPuzzle, answers: list[str], with_near_misses: bool) -> Choice | None:
    explorer = explorer_for(puzzle, Search(built_in, time_limit=600))
    list(islice(explorer.rounds(), ROUNDS))
    if not explorer.covers:
        return None
    features, truth = cover_features(explorer.covers, explorer.pieces, explorer.rules), set(codes_of(answers).tolist())
    right = [place for place, cover in enumerate(explorer.covers) if {*cover.codes} == truth]
    kept = list(dict.fromkeys(right + best(weighed(features, WEIGHTS["rank with meaning"]), RIVALS).tolist()))
    near = near_misses(explorer.covers[right[0]], explorer.pieces, explorer.rules) if right and with_near_misses else ()
    return Choice({name: values[kept] for name, values in features.items()}, 0 if right else None, near)


def usable(choices: Sequence[Choice], with_meaning: bool) -> list[str]:
    return [name for name in choices[0].features if with_meaning or "meaning" not in name]


def fit_rank(choices: Sequence[Choice], with_meaning: bool) -> Weights:
    """Which cover is the answer, where one is."""
    names = [name for name in usable(choices, with_meaning) if "doubt" not in name]
    known = [(choice.features, choice.right) for choice in choices if choice.right is not None]
    known += [(features, 0) for choice in choices for features in choice.near_misses]
    tables = [np.column_stack(np.broadcast_arrays(*(features.get(name, 0) for name in names))) for features, _ in known]
    rights = [np.arange(len(table)) == right for table, (_, right) in zip(tables, known, strict=True)]
    stiffness = np.array([MEANING_SPREAD if "meaning" in name else SPREAD for name in names]) ** -2
    weights = softmax_weights(tables, rights, stiffness, prior=[SEARCH_WEIGHTS.get(name, 0) for name in names])
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def fit_doubt(choices: Sequence[Choice], with_meaning: bool, ranking: Weights) -> Weights:
    """The log odds, from the best cover, that the search has missed the answer."""
    names = [name for name in usable(choices, with_meaning) if "doubt" in name or name in TELLING]
    firsts = [(choice.features, weighed(choice.features, ranking).argmax()) for choice in choices]
    table = np.array([[features[name][first] for name in names] for features, first in firsts], float)
    missed = np.array([choice.right is None for choice in choices])
    weights = log_odds_weights(table, missed, stiffness=2 * table.var(axis=0) + 0.01)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def held_out_top1(groups: Sequence[Sequence[Choice]], with_meaning: bool) -> float:
    """The share whose right cover comes first, each judged by weights that were fitted without its puzzle."""
    hits = []
    for fold in range(FOLDS):
        others = [choice for number, group in enumerate(groups) if number % FOLDS != fold for choice in group]
        weights = fit_rank(others, with_meaning)
        held_out = (choice for group in groups[fold::FOLDS] for choice in group if choice.right is not None)
        hits += [weighed(choice.features, weights).argmax() == choice.right for choice in held_out]
    return float(np.mean(hits))


def gather(record: dict[str, Any], number: int) -> list[Choice]:
    puzzles = enumerate(variants(record, number))
    return [choice for place, puzzle in puzzles if (choice := choice_of(puzzle, record["answers"], place == 0))]


def write_weights(groups: Sequence[Sequence[Choice]]) -> None:
    choices, weights = [choice for group in groups for choice in group], {"search": SEARCH_WEIGHTS}
    for title, with_meaning in ("with meaning", True), ("without meaning", False):
        top1 = held_out_top1(groups, with_meaning)
        print(f"{title}: of held-out answers that the search found, {top1:.1%} rank first")
        weights[f"rank {title}"] = fit_rank(choices, with_meaning)
        weights[f"doubt {title}"] = fit_doubt(choices, with_meaning, weights[f"rank {title}"])
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    lines = parser.parse_args().puzzles.read_text(encoding="utf-8").splitlines()
    if not meaning.load_associations():
        parser.error("run `solve-shot --setup` first")
    write_weights([gather(json.loads(line), number) for number, line in enumerate(lines)])
