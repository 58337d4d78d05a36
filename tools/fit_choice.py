"""Fits the weights that choose the game, and writes them into the package: python -m tools.fit_choice

It reads rendered screens of every game and of no game. `--captures FOLDER` adds images that each have a JSON file
beside them with their `game`, or "none". A weight stays near 1 unless the screens show that it should not.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

from solve_shot.cli import limit_threads

limit_threads()

import numpy as np  # noqa: E402
from PIL import Image  # noqa: E402

from solve_shot import Puzzle, limits  # noqa: E402
from solve_shot.choice import BIAS, WEIGHTS_FILE, chances  # noqa: E402
from solve_shot.interpretation import readings_of  # noqa: E402
from solve_shot.solvers.lexicon import built_in  # noqa: E402
from solve_shot.vision.decode import decode  # noqa: E402
from solve_shot.vision.picture import Picture  # noqa: E402
from solve_shot.vision.views import views  # noqa: E402
from solve_shot.vision.writing.letters import Reader  # noqa: E402
from tools.fitting import softmax_weights  # noqa: E402
from tools.render import Style, assorted  # noqa: E402
from tools.render.fonts import SYSTEM_FONTS  # noqa: E402
from tools.render.no_game import NO_GAMES, no_game  # noqa: E402

FAMILIES = (
    "Roboto-Medium",
    "Roboto-Bold.",
    "Lato-Bold.",
    "LiberationS*-Bold.",
    "Quicksand-Bold",
    "DejaVuSans.",
    "Inter-Regular",
)
FONTS = sorted(path for family in FAMILIES for path in SYSTEM_FONTS.rglob(f"{family}*tf"))
NONE = "none"
CAPTURE_WORTH = 3  # of rendered screens
STIFFNESS, BIAS_STIFFNESS = 4.0, 1.0
DAMAGE = ["none"] * 5 + ["scale", "jpeg", "blur"]


class Example(NamedTuple):
    name: str
    game: str
    evidence: dict[str, dict[str, float]]
    worth: float = 1


def evidence_in(image: Image.Image) -> dict[str, dict[str, float]]:
    scene = next(views(Picture(np.asarray(image)), Reader()))
    readings = readings_of(scene, Puzzle(), built_in)
    return {game: {name: float(value) for name, value in r.evidence.items()} for game, r in readings.items()}


def rendered(seed: int) -> Example:
    rng = Random(seed)
    if seed % 3 == 0:
        kind = rng.choice(list(NO_GAMES))
        return Example(f"{seed} {kind}", NONE, evidence_in(no_game(kind, Style.random(seed, FONTS))))
    game, damage = rng.choice(list(assorted.MAKERS)), rng.choice(DAMAGE)
    return Example(f"{seed} {damage}", game, evidence_in(assorted.screen(seed, game, FONTS, damage).image))


def captured(label: Path) -> Example:
    image = next(path for path in label.parent.glob(f"{label.stem}.*") if path != label)
    evidence = evidence_in(decode(image.read_bytes(), limits.MAX_PIXELS)[0])
    return Example(label.stem, json.loads(label.read_text(encoding="utf-8"))["game"], evidence, CAPTURE_WORTH)


def fit(examples: list[Example]) -> dict[str, dict[str, float]]:
    """Where the right game read nothing, the right choice is no game."""
    keys = sorted({(game, name) for e in examples for game, found in e.evidence.items() for name in (*found, BIAS)})
    tables = [
        np.array([[0] * len(keys), *(_row(game, found, keys) for game, found in e.evidence.items())]) for e in examples
    ]
    rights = [
        np.array([e.game not in e.evidence, *(game == e.game for game in e.evidence)]) * e.worth for e in examples
    ]
    prior = [float(name != BIAS) for _, name in keys]
    weights = softmax_weights(
        tables, rights, [BIAS_STIFFNESS if name == BIAS else STIFFNESS for _, name in keys], prior
    )
    fitted: dict[str, dict[str, float]] = {}
    for (game, name), weight in zip(keys, weights.tolist(), strict=True):
        fitted.setdefault(game, {})[name] = round(weight, 2)
    return fitted


def _row(game: str, found: dict[str, float], keys: list[tuple[str, str]]) -> list[float]:
    return [{**found, BIAS: 1.0}.get(name, 0.0) * (owner == game) for owner, name in keys]


def chosen(example: Example, weights: dict[str, dict[str, float]]) -> str:
    odds = chances(example.evidence, weights)
    return max([*odds, NONE], key=lambda game: odds.get(game, 1 - sum(odds.values())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screens", type=int, default=900)
    parser.add_argument("--captures", type=Path)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--keep", type=Path, help="a file for the evidence, which is read from it if it is there")
    arguments = parser.parse_args()
    if arguments.keep and arguments.keep.exists():
        examples = [Example(*values) for values in json.loads(arguments.keep.read_text(encoding="utf-8"))]
    else:
        with ProcessPoolExecutor(arguments.workers) as pool:
            examples = list(pool.map(rendered, range(arguments.screens)))
            examples += pool.map(captured, sorted(arguments.captures.rglob("*.json")) if arguments.captures else ())
        if arguments.keep:
            arguments.keep.write_text(json.dumps(examples), encoding="utf-8")

    folds = [fit([e for place, e in enumerate(examples) if place % 4 != fold]) for fold in range(4)]
    misses = [(e, game) for place, e in enumerate(examples) if (game := chosen(e, folds[place % 4])) != e.game]
    print(*(f"{e.name}: {e.game} taken for {game}" for e, game in misses), sep="\n")
    unfitted = sum(chosen(e, {}) != e.game for e in examples)
    print(f"Of {len(examples)}, each left out of its fit: {len(misses)} wrong; {unfitted} at face value.")
    WEIGHTS_FILE.write_text(json.dumps(fit(examples), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
