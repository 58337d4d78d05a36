"""Usual inputs beside ten times as much, and the worst that the limits allow: `python -m benchmarks.ten_times`.

Each is a cold command with its overlay. Times are multiples of a usual screenshot's, in the same run. It fails if any
input passes its cap on time or memory.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

from benchmarks.interfaces import encoded
from tools.render import Style, degrade, puzzles, render
from tools.render.no_game import no_game

SEED = 9000
PHONE = (1170, 2532)
MOST_MEGABYTES = 500
# The peak is read in a small process of its own, since a child's figure starts from its parent's.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, timeout=120)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


class Case(NamedTuple):
    name: str
    data: bytes
    cap: float = 8  # on its time
    is_dictionary: bool = False


def cases() -> Iterator[Case]:
    rng, shot = Random(SEED), render(puzzles.wordsearch(SEED).puzzle, Style(size=PHONE))

    def letters(count: int) -> str:
        return "".join(rng.choices("AEIOUBCDLMNRST", k=count))

    def typed(rows: list[str], words: int) -> bytes:
        listed = (rng.choice(rows)[start : start + 6] for start in rng.choices(range(len(rows) - 5), k=words))
        return "\n".join(
            [f"words: {', '.join(word.replace('?', '') or letters(6) for word in listed)}", *rows]
        ).encode()

    def picture(pixels: np.ndarray) -> bytes:
        return encoded(Image.fromarray(pixels.astype(np.uint8)))

    yield Case("A usual screenshot", encoded(shot.image))
    yield Case("30 megapixels", encoded(degrade.scale(shot, 10**0.5).image, "jpeg"))
    yield Case("1,024 cells", encoded(render(puzzles.wordsearch(SEED, 32, 32).puzzle, Style(size=PHONE)).image))
    yield Case("Noise", picture(np.random.default_rng(SEED).integers(0, 256, (*PHONE[::-1], 3))))
    for side in (9, 24):
        yield Case(f"A chequer of {side} px", picture(255 * ((np.indices(PHONE[::-1]) // side).sum(axis=0) % 2)))
    yield Case("Dense prose", encoded(no_game("prose", Style(size=PHONE, seed=SEED))))
    yield Case("15x15 with 20 words, typed", typed([letters(15) for _ in range(15)], 20))
    yield Case("100x100 with 2,000 words", typed([letters(100) for _ in range(100)], 2000))
    yield Case("100x100 blanks with 2,000 words", typed(["?" * 100] * 100, 2000))
    for count in (10**5, 10**6):
        words = "\n".join(letters(rng.randint(4, 12)) for _ in range(count)).encode()
        yield Case(f"{count:,} dictionary words", words, cap=20, is_dictionary=True)
    yield Case("A 63 MB dictionary on one line", b"AB," * 21_000_000, is_dictionary=True)


def cost(case: Case, folder: Path) -> tuple[float, int]:
    """Seconds and megabytes."""
    (path := folder / "input").write_bytes(case.data)
    (board := folder / "board.txt").write_text("game: boggle\nTEAR\nSNIL\nODBE\nMACS\n")
    given = [board, "--dictionary", path] if case.is_dictionary else [path]
    call = [sys.executable, "-c", PEAK_MEMORY, sys.executable, "-m", "solve_shot", *given, "-o", folder / "out.png"]
    started = time.perf_counter()
    megabytes = int(subprocess.run(call, capture_output=True, check=True).stdout)
    return time.perf_counter() - started, megabytes


def main() -> None:
    over, unit = [], 0.0
    with tempfile.TemporaryDirectory() as folder:
        for case in cases():
            unit = unit or min(cost(case, Path(folder))[0] for _ in range(3))
            seconds, megabytes = cost(case, Path(folder))
            print(f"{case.name:32} {seconds / unit:5.1f} {megabytes:5} MB", flush=True)
            over += [case.name] * (seconds / unit > case.cap or megabytes > MOST_MEGABYTES)
    if over:
        raise SystemExit(f"Past their caps: {'; '.join(over)}")


if __name__ == "__main__":
    main()
