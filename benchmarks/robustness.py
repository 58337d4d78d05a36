"""Reads seeded rendered screens, in fonts that the nets were not trained on, under each kind of damage.

python -m benchmarks.robustness --boards 2000

whole    the game, the board and the clues are all right; not counted where a part of the board is hidden
silent   it is answered though something is wrong, and no doubt says so
alarmed  all is right, and yet something is doubted
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import solve_shot
from solve_shot.cli import limit_threads

limit_threads()

from tools.render import Rendered, assorted, held_out_fonts  # noqa: E402

CLUES = ("words", "lengths", "theme", "count", "wheel", "centre", "sides", "marks", "rack")


def drawn(seed: int, game: str, damage: str) -> Rendered:
    return assorted.screen(seed, game, held_out_fonts(), damage)


def clue(puzzle: solve_shot.Puzzle, name: str) -> object:
    """In the form in which two readings of it are compared."""
    value, fold = getattr(puzzle, name), puzzle.language.fold
    if name in ("words", "sides"):
        return sorted(fold(text) if name == "words" else sorted(text) for text in value)
    return (
        sorted(value or ()) if name in ("lengths", "wheel", "rack") else fold(value or "") if name == "theme" else value
    )


def marks(case: tuple[int, str, str]) -> dict[str, bool | None]:
    truth = drawn(*case)
    result = solve_shot.solve(truth.image, read=True)
    want, got, doubts = truth.puzzle.board, result.puzzle.board, set(result.doubts)
    hidden, game = case[2] in assorted.HIDING and bool(truth.lattice), result.game == truth.puzzle.game
    wrong = {cell for cell in want.tiles.keys() | got.tiles.keys() if want.tiles.get(cell) != got.tiles.get(cell)}
    shown = [name for name in CLUES if name in truth.puzzle.given and not hidden]
    misread = {name for name in shown if clue(truth.puzzle, name) != clue(result.puzzle, name)}
    if not game and (not hidden or "game" in doubts):
        unadmitted = "game" not in doubts
    elif (want.height, want.width) == (got.height, got.width):
        unadmitted = bool(wrong - set(result.doubtful) or misread - doubts)
    else:
        unadmitted = "edges" not in doubts
    whole = game and not wrong and not misread
    return {
        "whole": None if hidden else whole,
        "silent": unadmitted and result.status == "read" and bool(solve_shot.solve(result, time_limit=2).solutions),
        "alarmed": bool(doubts or result.doubtful) if whole and not hidden else None,
        "game": None if hidden else game,
        "board": None if hidden else not wrong,
    }


def main() -> None:
    games, damages = list(assorted.MAKERS), [*assorted.DAMAGE, *assorted.HIDING]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--boards", type=int, default=360)
    parser.add_argument("--seed", type=int, default=0, help="the first board's")
    parser.add_argument("--games", nargs="+", choices=games, default=games)
    parser.add_argument("--damage", nargs="+", choices=damages, default=damages)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--least-whole", type=float, default=0, help="exit 1 under this")
    parser.add_argument("--most-silent", type=float, default=1, help="exit 1 over this")
    parser.add_argument("--misses", type=Path, help="a folder for the images that fail")
    arguments = parser.parse_args()
    kinds = [(game, damage) for damage in arguments.damage for game in arguments.games]
    cases = [(arguments.seed + n, *kinds[n % len(kinds)]) for n in range(arguments.boards)]

    groups: dict[str, list[dict[str, bool | None]]] = defaultdict(list)
    with ProcessPoolExecutor(arguments.workers) as pool:
        for case, scored in zip(cases, pool.map(marks, cases), strict=True):
            for group in (case[1], f"damage: {case[2]}", "all"):
                groups[group].append(scored)
            failed = [name for name, mark in scored.items() if mark is (name == "silent") and name != "alarmed"]
            if arguments.misses and failed:
                arguments.misses.mkdir(exist_ok=True)
                drawn(*case).image.save(arguments.misses / f"{'-'.join(map(str, (*case, *failed)))}.png")
    shares = {}
    for group, scores in sorted(groups.items()):
        counted = {name: [score[name] for score in scores if score[name] is not None] for name in scores[0]}
        shares[group] = {name: sum(map(bool, found)) / len(found) for name, found in counted.items() if found}
        print(f"{group:<18} n={len(scores):<5}", *(f"{name}={share:.3f}" for name, share in shares[group].items()))
    if shares["all"].get("whole", 1) < arguments.least_whole or shares["all"]["silent"] > arguments.most_silent:
        raise SystemExit("The reader falls short of its bounds.")


if __name__ == "__main__":
    main()
