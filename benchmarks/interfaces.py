"""Times every game through each interface: `python -m benchmarks.interfaces`.

Times are given as multiples of `python -c "import numpy"`, measured in the same run.
"""

import argparse
import io
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import solve_shot
from benchmarks.server_overhead import in_process, seconds
from benchmarks.server_process import running_server
from solve_shot.cli import limit_threads

limit_threads()

from tools.render import Style, bee, held_out_fonts, letterboxed, puzzles, render, scrabble, tiles, wordle  # noqa: E402
from tools.render.puzzles import Made  # noqa: E402

# Each game's small and large puzzle, by seed.
INPUTS = {
    "wordsearch 8x8": lambda seed: puzzles.wordsearch(seed, 8, 8, count=6),
    "wordsearch 20x20": lambda seed: puzzles.wordsearch(seed, 20, 20, count=18),
    "boggle 4x4": lambda seed: puzzles.boggle(seed, 4),
    "boggle 6x6": lambda seed: puzzles.boggle(seed, 6),
    "wordbrain 3x3": lambda seed: puzzles.wordbrain(seed, 3),
    "wordbrain 6x6": lambda seed: puzzles.wordbrain(seed, 6),
    "strands, 5 found": lambda seed: puzzles.strands(seed, found=5),
    "strands, fresh": puzzles.strands,
    "crossword 7x7": lambda seed: puzzles.crossword(seed, 7),
    "crossword 15x15": lambda seed: puzzles.crossword(seed, 15),
    "wheel of 5": lambda seed: puzzles.wheel(seed, 5),
    "wheel of 7": lambda seed: puzzles.wheel(seed, 7),
    "scrabble, 3 turns": lambda seed: _scrabble(seed, 3),
    "scrabble, 18 turns": lambda seed: _scrabble(seed, 18),
    "wordle, 1 guess": lambda seed: Made(wordle.play(seed, 1)),
    "wordle, 4 guesses": lambda seed: Made(wordle.play(seed, 4)),
    "wordle, 4 boards": lambda seed: Made(wordle.play(seed, 4, boards=4)),
    "waffle 5x5": lambda seed: Made(tiles.waffle(seed)),
    "waffle 7x7": lambda seed: Made(tiles.waffle(seed, 7)),
    "quartiles": lambda seed: Made(tiles.quartiles(seed)),
    "bee": lambda seed: Made(bee.play(seed)),
    "letterboxed": lambda seed: Made(letterboxed.play(seed)),
}


def _scrabble(seed: int, turns: int) -> Made:
    return Made(scrabble.play(seed, turns).puzzle)


def median(work: Callable[[], object], repeats: int) -> float:
    return statistics.median(seconds(work) for _ in range(repeats))


def python(*arguments: object, **environment: str) -> bytes:
    call = [sys.executable, *map(str, arguments)]
    return subprocess.run(call, capture_output=True, env=os.environ | environment, check=False).stdout


def command(*arguments: object, **environment: str) -> bytes:
    return python("-m", "solve_shot", *arguments, **environment)


def encoded(image, suffix: str = "png") -> bytes:
    file = io.BytesIO()
    image.save(file, suffix)
    return file.getvalue()


def time_interfaces(folder: Path, seed: int, unit: float, repeats: int) -> None:
    print(f"{'screenshot':18} command  Python    HTTP |   read   solve    draw")
    with running_server() as server:
        for number, (name, make) in enumerate(INPUTS.items(), seed):
            made, style = make(number), Style(size=(1170, 2532), font=Random(number).choice(held_out_fonts()))
            data = encoded(render(made.puzzle, style, spangram=made.spangram).image)
            (folder / "shot.png").write_bytes(data)
            result = solve_shot.solve(data)
            ways = (
                partial(command, folder / "shot.png", "-o", folder / "out.png"),
                partial(in_process, data),
                partial(server.send, "/api/solve?format=png", data),
                partial(solve_shot.solve, data, read=True),
                partial(solve_shot.solve, result.shot),
                result.png,
            )
            times = [median(way, repeats) / unit for way in ways]
            print("{:18} {:7.1f} {:7.1f} {:7.1f} | {:6.1f} {:7.1f} {:7.1f}".format(name, *times), result.status)

    (folder / "typed.txt").write_text(solve_shot.format_puzzle(puzzles.boggle(seed).puzzle))
    typed = partial(command, folder / "typed.txt", "--no-overlay")
    print(f"--help {median(partial(command, '--help'), 9) / unit:.1f}; typed Boggle {median(typed, 9) / unit:.1f}")
    print(f"The very first run: {seconds(partial(typed, SOLVE_SHOT_CACHE=str(folder / 'cache'))) / unit:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    solve_shot.warm_up()
    unit = median(partial(python, "-c", "import numpy"), 15)
    print(f"1.0 is {unit * 1000:.0f} ms.")
    with tempfile.TemporaryDirectory() as folder:
        time_interfaces(Path(folder), arguments.seed, unit, arguments.repeats)


if __name__ == "__main__":
    main()
