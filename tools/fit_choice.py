"""Fits the weights that choose the game, and writes them into the package: python -m tools.fit_choice

It reads rendered screens of every game and of no game, under every kind of damage. `--captures FOLDER` adds images that
each have a JSON file beside them with their `game`, or "none"; each is read as it is, and twice more with damage.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

from solve_shot.cli import limit_threads

limit_threads()

import numpy as np  # noqa: E402
from PIL import Image  # noqa: E402

from solve_shot import Puzzle, limits  # noqa: E402
from solve_shot.choice import BIAS, CONCLUSIVE, WEIGHTS_FILE, chances, score  # noqa: E402
from solve_shot.interpretation import LIKELY, candidates_of  # noqa: E402
from solve_shot.solvers.lexicon import built_in  # noqa: E402
from solve_shot.vision.decode import decode  # noqa: E402
from solve_shot.vision.picture import Picture  # noqa: E402
from solve_shot.vision.restoring import restored  # noqa: E402
from solve_shot.vision.views import views  # noqa: E402
from solve_shot.vision.writing.letters import Reader  # noqa: E402
from tools.fitting import softmax_weights  # noqa: E402
from tools.render import Style, assorted  # noqa: E402
from tools.render.fonts import installed  # noqa: E402
from tools.render.no_game import NO_GAMES, no_game  # noqa: E402

Table = dict[str, dict[str, float]]  # by game and by fact

NONE, ANY = "none", ""  # a fact that several games state has a weight that they share, and each one's own on top
CAPTURE_WORTH = 2  # of rendered screens
STIFFNESS = 0.08
MARGIN = 3  # over the best score that a game got wrongly
LEAST_CONCLUSIVE = 7
FOLDS = 4


class Example(NamedTuple):
    name: str  # those of one image start with the same word
    game: str
    facts: Table
    worth: float = 1


def examples_of(name: str, game: str, image: Image.Image, worth: float = 1) -> list[Example]:
    """One for each view, as far as the first in which the game finds anything. Before that, no game is right."""
    found = []
    for scene in views(Picture(restored(np.asarray(image))), Reader()):
        candidates = candidates_of(scene, Puzzle(), built_in)
        facts = {owner: {fact: float(holds) for fact, holds in own.facts.items()} for owner, own in candidates}
        found += [Example(name, game if game in facts else NONE, facts, worth)] * bool(facts)
        if game in facts:
            break
    return found


def rendered(seed: int) -> list[Example]:
    rng, fonts = Random(f"choice {seed}"), installed("print")
    damage = rng.choice(["none"] * 8 + list(assorted.DAMAGE) + list(assorted.HIDING))
    if seed % 4 == 0:
        image = no_game(kind := rng.choice(list(NO_GAMES)), Style.random(seed, fonts))
        return examples_of(
            f"{seed} {kind} {damage}", NONE, assorted.DAMAGE.get(damage, assorted.DAMAGE["none"])(image, rng)
        )
    game = rng.choice([*assorted.MAKERS, "boggle", "wordsearch", "wordbrain", "crossword", "wheel"])
    return examples_of(f"{seed} {game} {damage}", game, assorted.screen(seed, game, fonts, damage).image)


def captured(label: Path) -> list[Example]:
    file, rng = next(path for path in label.parent.glob(f"{label.stem}.*") if path != label), Random(label.stem)
    image, game = decode(file.read_bytes(), limits.MAX_PIXELS)[0], json.loads(label.read_text(encoding="utf-8"))["game"]
    damaged = ((damage, assorted.DAMAGE[damage](image, rng), 1) for damage in rng.sample(list(assorted.DAMAGE)[1:], 2))
    return [
        example
        for damage, edited, worth in (("none", image, CAPTURE_WORTH), *damaged)
        for example in examples_of(f"{label.stem} {game} {damage}", game, edited, worth)
    ]


def fit(examples: list[Example]) -> Table:
    own = sorted({(game, fact) for e in examples for game, facts in e.facts.items() for fact in (*facts, BIAS)})
    shared = [(ANY, fact) for fact, games in Counter(fact for _, fact in own).items() if games > 2 and fact != BIAS]
    keys = own + shared

    def row(game: str, facts: dict[str, float]) -> list[float]:
        return [(1.0 if fact == BIAS else facts.get(fact, 0.0)) * (owner in (game, ANY)) for owner, fact in keys]

    tables = [np.array([[0] * len(keys), *(row(*each) for each in e.facts.items())]) for e in examples]
    rights = [np.array([e.game == NONE, *(game == e.game for game in e.facts)]) * e.worth for e in examples]
    weights = dict(zip(keys, softmax_weights(tables, rights, STIFFNESS).tolist(), strict=True))
    fitted: Table = {}
    for game, fact in own:
        fitted.setdefault(game, {})[fact] = round(weights[game, fact] + weights.get((ANY, fact), 0), 2)
    for game, table in fitted.items():
        wrongly = (score(e.facts[game], table) for e in examples if game in e.facts and game != e.game)
        table[CONCLUSIVE] = round(max(max(wrongly, default=0) + MARGIN, LEAST_CONCLUSIVE), 2)
    return fitted


def report(examples: list[Example]) -> None:
    """Each image is judged by weights that were fitted without it."""
    folds = [Random(e.name.split()[0]).randrange(FOLDS) for e in examples]
    tables = [fit([e for e, own in zip(examples, folds, strict=True) if own != fold]) for fold in range(FOLDS)]
    outcomes = Counter[str]()
    for example, fold in zip(examples, folds, strict=True):
        odds = chances(example.facts, tables[fold])
        game, chance = max([*odds.items(), (NONE, 1 - sum(odds.values()))], key=lambda pair: pair[1])
        outcome = ("right" if game == example.game else "wrong") + " and doubted" * (chance < LIKELY and game != NONE)
        outcomes["refused" if game == NONE != example.game else outcome] += 1
        if game != example.game:
            print(f"{example.name}: {example.game} taken for {game} at {chance:.2f}")
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screens", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first screen's")
    parser.add_argument("--captures", type=Path)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--keep", type=Path, help="a file for the facts, which are read from it if it is there")
    arguments = parser.parse_args()
    if arguments.keep and arguments.keep.exists():
        examples = [Example(*values) for values in json.loads(arguments.keep.read_text(encoding="utf-8"))]
    else:
        labels = sorted(arguments.captures.rglob("*.json")) if arguments.captures else []
        with ProcessPoolExecutor(arguments.workers) as pool:
            seeds = range(arguments.seed, arguments.seed + arguments.screens)
            examples = [e for some in (*pool.map(rendered, seeds), *pool.map(captured, labels)) for e in some]
        if arguments.keep:
            arguments.keep.write_text(json.dumps(examples), encoding="utf-8")
    report(examples)
    WEIGHTS_FILE.write_text(json.dumps(fit(examples), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
