"""Fits the weights that choose the game, and writes them into the package: python -m tools.fit_choice

It reads rendered screens of every game and of no game, under every kind of damage. `--captures FOLDER` adds images that
each have a JSON file beside them with their `rows` and `game`, or "none". Each is read as it is, and twice more with
damage.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

from solve_shot.cli import limit_threads

limit_threads()

import numpy as np  # noqa: E402
from PIL import Image  # noqa: E402

from solve_shot import Puzzle, limits  # noqa: E402
from solve_shot.choice import BIAS, CONCLUSIVE, RULES_OUT, WEIGHTS_FILE, chances, score  # noqa: E402
from solve_shot.images.decode import decode  # noqa: E402
from solve_shot.interpretation import LIKELY, candidates_of  # noqa: E402
from solve_shot.solvers.lexicon import built_in  # noqa: E402
from solve_shot.vision.picture import Picture  # noqa: E402
from solve_shot.vision.restoring import restored  # noqa: E402
from solve_shot.vision.scene import Grid  # noqa: E402
from solve_shot.vision.views import views  # noqa: E402
from solve_shot.vision.writing.letters import Reader  # noqa: E402
from tools.fitting import softmax_weights  # noqa: E402
from tools.render import Style, assorted  # noqa: E402
from tools.render.fonts import installed  # noqa: E402
from tools.render.no_game import NO_GAMES, no_game  # noqa: E402

Table = dict[str, dict[str, float]]  # by game and by fact

NONE = "none"
CAPTURE_WORTH = 6  # of rendered screens
USUAL_WEIGHT = 3  # every fact starts from this, and none may end up speaking the other way
STIFFNESS, BIAS_STIFFNESS, PINNED = 0.15, 0.05, 1e4
MARGIN = 3  # over the best score that a game got wrongly
FOLDS = 4


class Example(NamedTuple):
    name: str  # those of one image start with the same word
    game: str
    facts: Table
    worth: float = 1


def examples_of(
    name: str, game: str, rows: Sequence[str], image: Image.Image, worth: float = 1, *, row: bool = False
) -> list[Example]:
    """One for each view, as far as the first in which the game finds its board. Before that, no game is right.

    With `row`, the board is letters in a row, and no ring.
    """
    found = []
    for scene in views(Picture(restored(np.asarray(image))), Reader()):
        candidates = candidates_of(scene, Puzzle(), built_in)
        facts = {owner: {fact: float(holds) for fact, holds in own.facts.items()} for owner, own in candidates.items()}
        reading = candidates[game].read() if game in candidates else None
        is_found = reading and _is_about_right(reading.grid, rows) and reading.clues.get("row", False) == row
        found += [Example(name, game if is_found else NONE, facts, worth)] * bool(facts)
        if is_found:
            break
    return found


def _is_about_right(grid: Grid | None, rows: Sequence[str]) -> bool:
    """A row or two may be hidden."""
    if not grid or not rows:
        return not rows
    read, true = (Counter("".join(lines).replace(" ", "")) for lines in (grid.rows, rows))
    return (read & true).total() >= 0.5 * true.total() and (read & true).total() >= 0.7 * read.total()


def rendered(seed: int) -> list[Example]:
    rng, fonts = Random(f"choice {seed}"), installed("print")
    damage = rng.choice(["none"] * 8 + list(assorted.DAMAGE) + list(assorted.HIDING))
    if seed % 4 == 0:
        image = no_game(kind := rng.choice(list(NO_GAMES)), Style.random(seed, fonts))
        return examples_of(
            f"{seed} {kind} {damage}", NONE, (), assorted.DAMAGE.get(damage, assorted.DAMAGE["none"])(image, rng)
        )
    game = rng.choice([*assorted.MAKERS, "boggle", "wordsearch", "wordbrain", "crossword", "wheel", "wheel"])
    drawn = assorted.screen(seed, game, fonts, damage)
    return examples_of(f"{seed} {game} {damage}", game, drawn.puzzle.board.rows, drawn.image, row=drawn.puzzle.row)


def captured(label: Path) -> list[Example]:
    file, rng = next(path for path in label.parent.glob(f"{label.stem}.*") if path != label), Random(label.stem)
    image, truth = decode(file.read_bytes(), limits.MAX_PIXELS)[0], json.loads(label.read_text(encoding="utf-8"))
    game, rows = truth["game"], truth.get("rows") or ()
    damaged = ((damage, assorted.DAMAGE[damage](image, rng), 1) for damage in rng.sample(list(assorted.DAMAGE)[1:], 2))
    return [
        example
        for damage, edited, worth in (("none", image, CAPTURE_WORTH), *damaged)
        for example in examples_of(
            f"{label.stem} {game} {damage}", game, rows, edited, worth, row=truth.get("row", False)
        )
    ]


def fit(examples: list[Example]) -> Table:
    keys = sorted({(game, fact) for e in examples for game, facts in e.facts.items() for fact in (*facts, BIAS)})

    def row(game: str, facts: dict[str, float]) -> list[float]:
        return [(1.0 if fact == BIAS else facts.get(fact, 0.0)) * (owner == game) for owner, fact in keys]

    tables = [np.array([[0] * len(keys), *(row(*each) for each in e.facts.items())]) for e in examples]
    rights = [np.array([e.game == NONE, *(game == e.game for game in e.facts)]) * e.worth for e in examples]
    is_fact = np.array([fact != BIAS for _, fact in keys])
    prior, stiffness = USUAL_WEIGHT * is_fact, np.where(is_fact, STIFFNESS, BIAS_STIFFNESS)
    while (contrary := is_fact & ((weights := softmax_weights(tables, rights, stiffness, prior)) < -0.01)).any():
        prior[contrary], stiffness[contrary] = 0, PINNED
    fitted: Table = {}
    for (game, fact), weight in zip(keys, weights.tolist(), strict=True):
        fitted.setdefault(game, {})[fact] = round(weight, 2) + 0.0
    for game, table in fitted.items():
        for e in (e for e in examples if game in e.facts and e.game not in (game, NONE)):
            enough, key = round(score(e.facts[game], table) + MARGIN, 2), RULES_OUT.format(e.game)
            if enough > table.get(key, CONCLUSIVE):
                table[key] = enough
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
    parser.add_argument("--screens", type=int, default=1500)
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
