"""Reads seeded rendered boards, in fonts that the nets were not trained on, under each kind of damage.

python -m benchmarks.robustness --boards 2000
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import solve_shot
from solve_shot.cli import limit_threads

limit_threads()

from tools.render import Rendered, Style, degrade, held_out_fonts, puzzles, render  # noqa: E402

LONG_TILES = [(), (), ("QU",), ("U/M",), ("SUB-",), ("TH",), (".",)]
GAMES = {
    "wordsearch": lambda rng, seed: puzzles.wordsearch(
        seed, rng.randint(8, 15), rng.randint(8, 14), count=rng.randint(5, 12), struck=rng.choice([0, 0, 2, 4])
    ),
    "boggle": lambda rng, seed: puzzles.boggle(seed, rng.choice([4, 4, 5]), tiles=rng.choice(LONG_TILES)),
    "wordbrain": lambda rng, seed: puzzles.wordbrain(
        seed, side := rng.randint(4, 7), played=min(side - 3, rng.choice([0, 0, 1, 2])), hints=rng.choice([0, 2])
    ),
    "strands": lambda rng, seed: puzzles.strands(seed, found=rng.choice([0, 1, 2, 3, 4])),
    "crossword": lambda rng, seed: puzzles.crossword(seed, rng.randint(7, 13), filled=rng.randint(0, 5)),
    "wheel": lambda rng, seed: puzzles.wheel(seed, rng.randint(5, 7), filled=rng.choice([0, 2])),
}
DAMAGE = {
    "none": lambda shot, rng: shot,
    "scale": lambda shot, rng: degrade.scale(shot, rng.uniform(400, 600) / shot.image.width),
    "jpeg": lambda shot, rng: degrade.jpeg(degrade.scale(shot, 600 / shot.image.width), rng.randint(25, 60)),
    "blur": lambda shot, rng: degrade.blur(shot, rng.uniform(1, 2.2) * shot.image.width / 1000),
    "tilt": lambda shot, rng: degrade.shadow(degrade.tilt(shot, 0.08, rng.randrange(999)), 0.5, rng.randrange(999)),
    "turn": lambda shot, rng: degrade.rotate(
        shot, rng.choice([90, 180, 270, rng.uniform(0, 360), rng.uniform(-40, 40)])
    ),
}


def drawn(seed: int, game: str, damage: str) -> Rendered:
    rng = Random(seed)
    made = GAMES[game](rng, seed)
    path = made.answer[0].path if game == "boggle" and rng.random() < 0.3 else ()
    style = Style.random(seed, held_out_fonts())
    return DAMAGE[damage](render(made.puzzle, style, played=made.played, path=path, spangram=made.spangram), rng)


def clues(puzzle: solve_shot.Puzzle) -> tuple:
    fold = puzzle.language.fold
    locks = sorted((fold(lock.word), lock.path) for lock in puzzle.lock)
    wheel, theme = sorted(puzzle.wheel or ""), fold(puzzle.theme or "")
    return sorted(map(fold, puzzle.words)), sorted(puzzle.lengths), theme, puzzle.count, wheel, locks


def marks(case: tuple[int, str, str]) -> dict[str, bool]:
    truth = drawn(*case)
    result = solve_shot.solve(truth.image, read=True)
    want, got = truth.puzzle.board.tiles, result.puzzle.board.tiles
    wrong = {cell for cell in want.keys() | got.keys() if want.get(cell) != got.get(cell)}
    return {
        "game": result.game == truth.puzzle.game,
        "board": not wrong,
        "clues": clues(result.puzzle) == clues(truth.puzzle),
        "admitted": result.status != "read" or wrong <= set(result.doubtful),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=360)
    parser.add_argument("--seed", type=int, default=0, help="the first board's")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--damage", nargs="+", choices=DAMAGE, default=list(DAMAGE))
    parser.add_argument("--workers", type=int)
    parser.add_argument("--misses", type=Path, help="a folder for the images that fail")
    arguments = parser.parse_args()
    kinds = [(game, damage) for damage in arguments.damage for game in arguments.games]
    cases = [(arguments.seed + n, *kinds[n % len(kinds)]) for n in range(arguments.boards)]

    groups = defaultdict(list)
    with ProcessPoolExecutor(arguments.workers) as pool:
        for case, scored in zip(cases, pool.map(marks, cases), strict=True):
            for group in (case[1], f"damage: {case[2]}", "all"):
                groups[group].append(scored)
            if arguments.misses and (failed := [name for name, right in scored.items() if not right]):
                arguments.misses.mkdir(exist_ok=True)
                drawn(*case).image.save(arguments.misses / f"{'-'.join(map(str, (*case, *failed)))}.png")
    for group, scores in sorted(groups.items()):
        shares = (f"{name}={sum(s[name] for s in scores) / len(scores):.3f}" for name in scores[0])
        print(f"{group:<14} n={len(scores):<5}", *shares)


if __name__ == "__main__":
    main()
