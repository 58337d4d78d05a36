"""A seeded screen of any game, in any state of play and any style, for benchmarks and for fitting."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from solve_shot import Puzzle
from solve_shot.vision.lattice import Lattice
from tools.render import Rendered, Style, bee, degrade, letterboxed, puzzles, render, scrabble, tiles, wordle
from tools.render.degrade import Subject
from tools.render.painter.tile_boards import BONUSES
from tools.render.puzzles import Made

_LONG_TILES = [(), (), (), ("QU",), ("U/M",), ("SUB-",), ("TH",), ("IN",), (".",)]


def _wordsearch(rng: Random, seed: int) -> Made:
    size = rng.randint(8, 15), rng.randint(8, 14)
    made = puzzles.wordsearch(seed, *size, count=rng.randint(5, 12), struck=rng.choice([0, 0, 2, 4]))
    return puzzles.shaped(made, seed) if rng.random() < 0.12 else made


def _wordbrain(rng: Random, seed: int) -> Made:
    side = rng.randint(3, 7)
    played, hints = min(side - 3, rng.choice([0, 0, 1, 2])), rng.choice([0, 2])
    lacking = rng.choice([0, 0, 0, side, rng.randint(1, side)]) * (side > 3)
    return puzzles.wordbrain(seed, side, played=played, hints=hints, lacking=lacking)


def _boggle(rng: Random, seed: int) -> Made:
    return puzzles.boggle(seed, rng.choice([4, 4, 4, 4, 5, 5, 6, rng.randint(6, 10)]), tiles=rng.choice(_LONG_TILES))


def _scored(rng: Random, puzzle: Puzzle) -> Puzzle:
    """With values and bonuses on its tiles, which only the varied screens show."""
    worth = {tile: rng.randint(1, 2 if tile in "AEINORST" else 10) for tile in puzzle.board.tiles.values()}
    values = {cell: worth[tile] for cell, tile in puzzle.board.tiles.items()}
    bonuses = {cell: rng.choice(BONUSES) for cell in rng.sample(list(values), rng.choice([0, 2, 3, 5]))}
    return puzzle.changed(board=replace(puzzle.board, values=values, bonuses=bonuses))


def _crossword(rng: Random, seed: int) -> Made:
    if rng.random() < 0.25:  # sparse, as a teacher makes them
        words = rng.sample(puzzles.common_words(4, 10), rng.randint(9, 22))
        return puzzles.crossword(seed, rng.randint(12, 19), filled=rng.choice([0, 0, 2]), words=words)
    make = rng.choice([puzzles.crossword, puzzles.blocked_crossword, puzzles.blocked_crossword])
    return make(seed, rng.choice([7, 9, 11, 13, 15]), filled=rng.randint(0, 5))


def _wheel(rng: Random, seed: int) -> Made:
    if rng.random() < 1 / 3:
        return Made(tiles.rack(rng.getrandbits(32), bank=rng.random() < 0.3))
    loose = rng.random() < 0.4
    return puzzles.wheel(seed, rng.randint(3 if loose else 5, 7), filled=rng.choice([0, 1]), loose=loose)


def _wordle(rng: Random, seed: int) -> Made:
    if rng.random() < 1 / 3:
        return Made(wordle.play(seed, rng.randint(1, 6), boards=rng.choice([2, 2, 4, 4, 4, 8])))
    return Made(wordle.play(seed, rng.randint(1, 5), rng.choice([5, 5, 5, 4, 6])))


MAKERS: dict[str, Callable[[Random, int], Made]] = {
    "wordsearch": _wordsearch,
    "boggle": _boggle,
    "wordbrain": _wordbrain,
    "strands": lambda rng, seed: puzzles.strands(seed, found=rng.randint(0, 4)),
    "crossword": _crossword,
    "wheel": _wheel,
    "scrabble": lambda rng, seed: Made(scrabble.play(seed, rng.randint(2, 16)).puzzle),
    "wordle": _wordle,
    "bee": lambda rng, seed: Made(bee.play(seed, found=rng.choice([0, 0, 3]))),
    "letterboxed": lambda rng, seed: Made(letterboxed.play(seed)),
    "waffle": lambda rng, seed: Made(tiles.waffle(seed, rng.choice([5, 5, 7]), rng.choice([0, 0, 3, 7]))),
    "quartiles": lambda rng, seed: Made(tiles.quartiles(seed)),
}
DAMAGE: dict[str, Callable[[Subject, Random], Subject]] = {
    "none": lambda shot, rng: shot,
    "scale": lambda shot, rng: degrade.scale(shot, rng.uniform(400, 600) / degrade.size_of(shot)[0]),
    "jpeg": lambda shot, rng: degrade.jpeg(degrade.scale(shot, 600 / degrade.size_of(shot)[0]), rng.randint(25, 60)),
    "blur": lambda shot, rng: degrade.blur(shot, rng.uniform(1, 2.2) * degrade.size_of(shot)[0] / 1000),
    "tilt": lambda shot, rng: degrade.shadow(degrade.tilt(shot, 0.08, rng.randrange(999)), 0.5, rng.randrange(999)),
    "turn": lambda shot, rng: degrade.rotate(
        shot, rng.choice([90, 180, 270, rng.uniform(0, 360), rng.uniform(-40, 40)])
    ),
    "tint": degrade.tinted,
    "grey": degrade.greyed,
    "washed": degrade.washed_out,
    "forwarded": degrade.forwarded,
    "chat": degrade.in_chat,
    "split": degrade.in_split_screen,
    "page": degrade.atop_page,
    "monitor": degrade.on_monitor,
    "scribble": degrade.scribbled,
}


HIDING: dict[str, Callable[[Rendered, Lattice, Random], Rendered]] = {
    "cut": lambda shot, _, rng: degrade.cut(shot, rng.uniform(0.3, 0.55)),
    "banner": lambda shot, board, rng: degrade.cover(
        shot, (-2, -board.width), (0, 2 * board.width), rng.randrange(999)
    ),
    "popup": lambda shot, board, rng: degrade.cover(
        shot,
        at := (rng.randrange(board.height), rng.randrange(max(board.width - 1, 1))),
        (at[0], at[1] + 1),
        rng.randrange(999),
    ),
}


def screen(seed: int, game: str, fonts: Sequence[Path], damage: str = "none") -> Rendered:
    rng = Random(seed)
    made = MAKERS[game](rng, seed)
    path = made.answer[0].path if game == "boggle" and rng.random() < 0.3 else ()
    style = Style.random(rng.getrandbits(32), fonts, varied=rng.random() < 0.8)
    puzzle = _scored(rng, made.puzzle) if game == "boggle" and style.varied and rng.random() < 0.35 else made.puzzle
    shot = render(puzzle, style, played=made.played, path=path, spangram=made.spangram)
    if damage in HIDING:
        return HIDING[damage](shot, shot.lattice, rng) if shot.lattice else shot
    return DAMAGE[damage](shot, rng)
