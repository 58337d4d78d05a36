"""Fits the WordBrain solver's weights: python -m tools.fit_wordbrain LEVELS.jsonl

Each line of the file is a level, with `rows` as in a result, its `answers` in playing order, and any `theme`.
A level with no theme whose words could all be pictured, as the game's early ones can, has `"pictures": true`.
Keep the levels that you measure on out of it.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers import meaning
from solve_shot.solvers.board import Board
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, built_in
from solve_shot.solvers.wordbrain.beam import Beam, Layer, Plan
from solve_shot.solvers.wordbrain.dealing import path_features
from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.heaps import column_heights, fingerprints
from solve_shot.solvers.wordbrain.level import level_of
from solve_shot.solvers.wordbrain.lines import best_lines
from solve_shot.solvers.wordbrain.odds import FITTED_STYLES, level_features
from solve_shot.solvers.wordbrain.puzzle import WordBrain
from solve_shot.solvers.wordbrain.ranking import evidence_of, solution_features
from solve_shot.solvers.wordbrain.styles import Styles
from solve_shot.solvers.wordbrain.weights import WEIGHTS_FILE, Weights, fitted
from solve_shot.solvers.wordbrain.words import category_features, word_features, words_of_length
from tools.fitting import Table, log_odds_weights, softmax_weights

WIDTH = 150
ANY_ORDER_EVERY = 6  # only a search in any order shows what a word's length is worth
SEARCHED_LEVELS = 400  # enough for the few weights of the search
LAID_LEVELS = 80  # and for one mean
DECOYS = 25  # random answers for each real one, to learn a style from


class Level(NamedTuple):
    board: Board
    answers: list[str]
    theme: str | None
    pictures: bool

    @property
    def style(self) -> str:
        return "theme" if self.theme else "pictures" if self.pictures else "common"

    @property
    def puzzle(self) -> WordBrain:
        return WordBrain(board=self.board, lengths=tuple(map(len, self.answers)))


class Choice(NamedTuple):
    """Candidates as rows of features, and how often each was the right one."""

    features: Table
    right: Table


def fit(choices: Sequence[Choice], ridge: float) -> list[float]:
    return softmax_weights(*zip(*choices, strict=True), ridge).tolist()


def fit_words(levels: Sequence[Level], lexicon: Lexicon) -> dict[str, float]:
    """Which word of its length an answer is. The game repeats its favourites, so repeats count for less."""
    uses = np.zeros(len(lexicon), np.float32)
    for word, times in Counter(word for level in levels for word in level.answers).items():
        if (number := lexicon.find(word)) != NO_WORD:
            uses[number] = times**0.75
    choices = []
    for length in np.unique(lexicon.lengths[uses > 0]):
        numbers = np.flatnonzero(lexicon.lengths == length)
        features = dict(word_features(lexicon, numbers)) | dict(category_features(lexicon, numbers))
        choices.append(Choice(np.array(list(features.values()), np.float32).T, uses[numbers]))
    return dict(zip(features, fit(choices, ridge=2), strict=True))


def fit_style(levels: Sequence[Level], lexicon: Lexicon, weights: Weights, *, in_company: bool) -> dict[str, float]:
    """Tells each answer from decoys drawn as any answers are, which gives the log of the ratio of their chances."""
    chance, tables, real = np.random.default_rng(0), [], []

    @cache
    def decoys(length: int) -> Table:
        words = words_of_length(lexicon, length, weights["word"])
        shares = np.exp(words.chances, dtype=float)
        return chance.choice(words.numbers, 50_000, p=shares / shares.sum())

    for place, level in enumerate(levels):
        styles = Styles(lexicon, level.theme if place % 3 == 0 else None, weights)  # a typed puzzle seldom gives it
        answers = [word for word in level.answers if lexicon.find(word) != NO_WORD]
        numbers = np.array([[lexicon.find(word), *chance.choice(decoys(len(word)), DECOYS)] for word in answers]).T
        vectors = styles.meanings.vectors(list(map(lexicon.spelling, numbers.ravel()))).reshape(*numbers.shape, -1)
        features = dict(styles.lone_features(numbers.ravel(), np.concatenate(vectors)))
        if in_company:
            features |= dict(styles.company_features(numbers, vectors, numbers[:1], vectors[:1]))
        tables.append(np.array(list(features.values()), np.float32).T)
        real.append(np.arange(numbers.size) < len(answers))
    table = np.concatenate(tables)
    stiffness = 20 * table.var(axis=0) + 0.01
    found = dict(zip(features, log_odds_weights(table, np.concatenate(real), stiffness).tolist(), strict=True))
    return found | {"each": found["each"] + float(np.log(DECOYS))}


def fit_odds(levels: Sequence[Level]) -> Weights:
    """Which style a level has, by its shape."""
    shapes, styles = [level_features(level_of(level.puzzle)) for level in levels], np.array(FITTED_STYLES)
    choices = [
        Choice(np.kron(np.eye(len(styles)), list(shape.values())), styles == level.style)
        for level, shape in zip(levels, shapes, strict=True)
    ]
    found = np.reshape(fit(choices, ridge=0.5), (len(styles), -1)).tolist()
    return {
        f"odds of {style}": dict(zip(shapes[0], row, strict=True)) for style, row in zip(styles, found, strict=True)
    }


def fit_styles(levels: Sequence[Level], lexicon: Lexicon, weights: Weights) -> Weights:
    return fit_odds(levels) | {
        style: fit_style([one for one in levels if one.style == style], lexicon, weights, in_company=style == "theme")
        for style in FITTED_STYLES
    }


def best_line_features(beam: Beam, real: Game) -> Iterator[tuple[Layer, dict[str, Table]]]:
    """For each layer, the summed features of the best line to each heap. Words are valued as `real` values them."""
    game = beam.game
    totals: dict[str, Table] = {}
    for layer in beam.layers[1:]:
        moves = layer.moves.only(layer.first_move[:-1])
        totals = {name: values[moves.parents] for name, values in totals.items()}
        for number in np.unique(moves.slots):
            slot, these = game.slots[number], np.flatnonzero(moves.slots == number)
            played = game.vocabularies[slot].words.only(moves.words[these])
            known = real.vocabularies[real.slots[number]].words
            paths = moves.paths[these, : slot.length].T
            features = {
                "chance": known.chances[np.searchsorted(known.numbers, played.numbers)],
                "rare letters": real.rarity(played),
                **dict(path_features(game.frame, paths, column_heights(layer.heaps[..., these]))),
            }
            for name, values in features.items():
                totals.setdefault(name, np.zeros(len(layer.scores), np.float32))[these] += values
        yield layer, totals


def winning_heaps(beam: Beam) -> list[NDArray[np.intp]]:
    """For each layer but the first, the heaps from which the beam went on to finish."""
    winning = [np.zeros(1, np.intp)]
    for layer in beam.layers[:1:-1]:
        leads_to = np.arange(len(layer.scores)).repeat(np.diff(layer.first_move))
        winning.append(np.unique(layer.moves.parents[np.isin(leads_to, winning[-1])]))
    return winning[::-1]


def true_beam(level: Level, lexicon: Lexicon, weights: Weights) -> Beam:
    spelt_out = level_of(WordBrain(board=level.board, hints=tuple(level.answers)))
    return Beam(Game(spelt_out, lexicon, frozenset(), weights), Plan(WIDTH)).run()


def heap_choices(level: Level, game: Game, any_order: bool) -> Iterator[tuple[list[tuple[str, str]], Choice]]:
    """After each word, the true line against those that the beam holds."""
    true = true_beam(level, game.lexicon, game.weights)
    if not true.finished:
        return
    rivals = Beam(game, Plan(WIDTH, any_order)).run()
    steps = zip(best_line_features(true, game), best_line_features(rivals, game), winning_heaps(true), strict=False)
    for words_left, ((right, its_line), (others, their_lines), winning) in zip(
        range(len(game.slots) - 1, 0, -1), steps, strict=False
    ):
        wrong = ~np.isin(fingerprints(others.heaps), fingerprints(right.heaps[..., winning]))
        if wrong.all():  # a beam that has lost the true line holds no fair sample of its rivals
            return
        best = winning[[right.scores[winning].argmax()]]
        heaps = np.concatenate([right.heaps[..., best], others.heaps[..., wrong]], axis=2)
        features = {("line", name): np.r_[its_line[name][best], their_lines[name][wrong]] for name in its_line}
        features |= {("heap", name): values for name, values in game.outlook.features(heaps, words_left)}
        table = np.array(list(features.values()), np.float32).T
        yield list(features), Choice(table - table[0], np.eye(1, len(table), dtype=np.float32)[0])


def games(levels: Sequence[Level], lexicon: Lexicon, weights: Weights) -> Iterator[tuple[Level, Game]]:
    """The levels whose answers the solver knows."""
    for level in levels:
        game = Game(level_of(level.puzzle), lexicon, frozenset(), weights)
        seats = zip(level.answers, game.slots, strict=True)
        if all(lexicon.find(word) in game.vocabularies[slot].words.numbers for word, slot in seats):
            yield level, game


def fit_search(levels: Sequence[Level], lexicon: Lexicon, weights: Weights) -> Weights:
    """The rivals are those that the present weights find, so a second run can improve on a first."""
    searched = random.Random(0).sample(levels, min(len(levels), SEARCHED_LEVELS))
    named = [
        choice
        for place, (level, game) in enumerate(games(searched, lexicon, weights))
        for choice in heap_choices(level, game, any_order=not place % ANY_ORDER_EVERY)
    ]
    found: Weights = {"line": {}, "heap": {}}
    for (model, name), weight in zip(named[0][0], fit([choice for _, choice in named], ridge=3), strict=True):
        found[model][name] = weight
    return found


def fit_laying(levels: Sequence[Level], lexicon: Lexicon, weights: Weights) -> dict[str, float]:
    """What the game's own paths score for each letter. Each fit of the search shifts that."""
    beams = (true_beam(level, lexicon, weights) for level in levels[:: max(len(levels) // LAID_LEVELS, 1)])
    lines = [best_lines(beam, len(beam.game.slots), 1)[0] for beam in beams if beam.finished]
    moves = [move for line in lines for move in line.moves]
    return {"letter": sum(move.laying for move in moves) / sum(len(move.spots) for move in moves)}


def fit_solutions(levels: Sequence[Level], lexicon: Lexicon, weights: Weights) -> dict[str, float]:
    """Which of the lines that a search finds is the level's."""
    choices = []
    for level, game in games([one for one in levels if one.style != "common"], lexicon, weights):  # seldom in doubt
        beam = Beam(game, Plan(WIDTH)).run()
        lines = best_lines(beam, len(game.slots), 30) if beam.finished else []
        right = np.array([sorted(map(ENGLISH.fold, line.words)) == sorted(level.answers) for line in lines], np.float32)
        if right.any():
            features = dict(solution_features(lines, evidence_of(lines, game)))
            table = np.array(list(features.values())).T
            choices.append(Choice(table - table[0], right))
    return dict(zip(features, fit(choices, ridge=0.5), strict=True))


def fit_all(levels: Sequence[Level], lexicon: Lexicon) -> Weights:
    weights = fitted() | {"word": fit_words(levels, lexicon)}
    weights |= fit_styles(levels, lexicon, weights)
    weights |= fit_search(levels, lexicon, weights)
    weights["laying"] = fit_laying(levels, lexicon, weights)
    return weights | {"solution": fit_solutions(levels, lexicon, weights)}


def read_levels(path: Path) -> list[Level]:
    levels = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [
        Level(
            Board.of(one["rows"]), list(map(ENGLISH.fold, one["answers"])), one.get("theme"), bool(one.get("pictures"))
        )
        for one in levels
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=Path)
    levels, lexicon = read_levels(parser.parse_args().levels), built_in(ENGLISH)
    if not meaning.load_associations():
        parser.error("run `solve-shot --setup` first")
    weights = fit_all(levels, lexicon)
    rounded = {model: {name: round(value, 3) for name, value in named.items()} for model, named in weights.items()}
    WEIGHTS_FILE.write_text(json.dumps(rounded, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
