"""Games of Wordle, played from a seed and drawn as an imagined app would."""

from random import Random
from typing import NamedTuple

import numpy as np

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.colours import MARKS, colours
from solve_shot.solvers.lexicon import Trait, built_in
from solve_shot.solvers.wordle import Guesses, words_of_length
from solve_shot.solvers.wordle.puzzle import is_won
from solve_shot.vision.lattice import Lattice
from tools.render import chrome
from tools.render.page import INNER_WIDTH, MIDDLE, Drawn, Page, Play, Point
from tools.render.style import Colour, is_dark, mix, shade

_WHITE, _BLACK = (255, 255, 255), (20, 20, 22)


class Look(NamedTuple):
    fills: dict[str, Colour]  # by mark
    empty: Colour
    outline: Colour | None
    key: Colour
    corner: float  # in tiles
    lips: bool


def play(seed: int, turns: int = 3, length: int = 5, *, won: bool = False, boards: int = 1) -> Puzzle:
    """A player who guesses everyday words, mostly ones that could be right. Of several boards, some get won."""
    rng, lexicon = Random(seed), built_in()
    numbers = words_of_length(lexicon, length)
    numbers = numbers[(lexicon.level[numbers] <= 35) & ~lexicon.having(Trait.PLURAL)[numbers]]
    letters = lexicon.letters_of(numbers)[:, :length]
    answers, fitting = [rng.randrange(len(numbers)) for _ in range(boards)], np.ones(len(numbers), bool)
    answer, rows, marks = answers[-1], [], []
    for turn in range(turns):
        others = [place for place in np.flatnonzero(fitting | (rng.random() < 0.25)).tolist() if place != answer]
        guess = answer if won and turn == turns - 1 else rng.choice(others or [answer - 1 - turn])
        guess = answers[turn - 2] if 1 < turn <= boards and rng.random() < 0.5 else guess
        got = colours(letters[[guess]], letters)[:, 0].T
        fitting &= (got == got[answer]).all(axis=1)
        rows.append(tuple(lexicon.word(numbers[guess])))
        marks.append("/".join("".join(MARKS[colour] for colour in got[each]) for each in answers))
    guesses = Guesses(board=Board(tuple(rows)), marks=tuple(marks), boards=boards)
    return Puzzle("wordle", guesses.board, lengths=() if rows else (length,), **guesses.implied())


def screen(page: Page, given: Puzzle, play: Play) -> Drawn:
    """What is played is in the next row, not yet entered. The board is the guesses of the first one."""
    puzzle, typed = given.as_own_type(), "".join(play.played)
    rng, look, count = page.rng, any_look(page), puzzle.board_count
    chrome.heading(page, rng.choice(["Word of the Day", "GUESS IT", "Five Letters", "WORDY"]))
    if page.style.keyboard:
        _keyboard(page, puzzle, look)
    height, width = max(puzzle.turns, len(puzzle.marks) + bool(typed)), puzzle.length
    abreast, gap, flat = (1, 0, 1) if count == 1 else (2 + 2 * (count > 4), rng.uniform(0.1, 1), rng.uniform(0.7, 1))
    across, down = abreast * (width + gap) - gap, (-(-count // abreast) * (height + gap) - gap) * flat
    pitch = min(INNER_WIDTH / across, (page.bottom - page.top - 20) / down) * rng.uniform(0.68 + 0.25 * (count > 1), 1)
    side, squash = pitch * rng.uniform(0.84, 0.96), min(flat, rng.choice([1, 1, 1, rng.uniform(0.85, 1)]))
    left = MIDDLE - pitch * (across - 1) / 2
    top = page.top + 10 + pitch / 2 + rng.random() * (page.bottom - page.top - 20 - pitch * down)
    for board, marks in enumerate(puzzle.marks_by_board):
        words = [*puzzle.words[: len(marks)], typed * (not is_won(marks)), *height * [""]]
        for row, column in np.ndindex(height, width):
            x, y = column + board % abreast * (width + gap), row + board // abreast * (height + gap)
            letter, is_entered = words[row][column : column + 1], row < len(marks)
            fill = look.fills[marks[row][column]] if is_entered else look.empty
            outline = None if is_entered else page.faint if letter else look.outline
            tile(page, look, (left + x * pitch, top + y * pitch * squash), (side, side * squash), fill, letter, outline)
    steps, entered = (pitch * page.scale, pitch * squash * page.scale), len(puzzle.marks)
    return Drawn(Lattice.upright(*page.pixel((left, top)), *steps, entered, width) if entered else None)


def any_look(page: Page) -> Look:
    rng, ground = page.rng, page.theme.page
    dark = is_dark(ground)

    def vivid(least: float, most: float, lightness: tuple[float, float]) -> Colour:
        return shade(
            rng.uniform(least, most) / 360, rng.uniform(*lightness), rng.uniform(0.3 if least > 70 else 0.5, 0.95)
        )

    if rng.random() < 0.25:  # high contrast
        green, yellow = vivid(14, 27, (0.48, 0.62)), vivid(198, 220, (0.5, 0.76))
    else:
        green, yellow = vivid(85, 172, (0.3, 0.52)), vivid(36, 56, (0.44, 0.62))
    grey = shade(
        rng.uniform(0.55, 0.68), rng.uniform(0.2, 0.45) if dark else rng.uniform(0.35, 0.7), rng.uniform(0, 0.16)
    )
    while max(abs(a - b) for a, b in zip(grey, ground, strict=True)) < 24:
        grey = mix(grey, page.theme.text, 0.1)
    empty = rng.choice(
        [ground, ground, ground, _WHITE, mix(ground, _BLACK if dark else page.theme.text, 0.12 + 0.4 * dark)]
    )
    faint = max(abs(a - b) for a, b in zip(empty, ground, strict=True)) < 12
    outline = mix(ground, page.theme.text, rng.uniform(0.12, 0.4)) if faint or page.style.bordered else None
    key = mix(grey, _WHITE, rng.uniform(0.35, 0.5) if dark else rng.uniform(0.65, 0.9))
    corner = rng.choice([0, 0, 0.06, 0.12, 0.22, 0.5])
    return Look({"G": green, "Y": yellow, "-": grey}, empty, outline, key, corner, rng.random() < 0.15)


def tile(
    page: Page, look: Look, centre: Point, size: Point, fill: Colour, letter: str, outline: Colour | None = None
) -> None:
    if look.lips and not outline:
        page.box((centre[0], centre[1] + 0.04 * size[1]), size, mix(fill, _BLACK, 0.3), look.corner * min(size))
    page.box(centre, size, fill, look.corner * min(size), outline)
    page.text(centre, page.cased(letter), size[1] * page.style.letter_size * 1.1, _ink(fill))


def _ink(fill: Colour) -> Colour:
    return _WHITE if is_dark(mix(fill, _BLACK, 0.22)) else _BLACK


def _keyboard(page: Page, puzzle: Guesses, look: Look) -> None:
    rows = (row for marks in puzzle.marks_by_board for row in zip(puzzle.words, marks, strict=False))
    tiles = [tile for row in rows for tile in zip(*row, strict=True)]
    best = dict(sorted(tiles, key=lambda tile: MARKS.index(tile[1])))
    height, size, coloured = page.rng.uniform(36, 56), page.rng.uniform(12, 20), page.rng.random() < 0.9
    for row, keys in reversed(list(enumerate(page.rng.choice(chrome.KEYBOARDS)))):
        y = page.take_bottom(height + 6)
        for place, key in enumerate(keys):
            centre = (MIDDLE + (place - (len(keys) - 1) / 2) * 37, y)
            fill = look.fills[best[key]] if key in best and coloured else look.key
            page.box(centre, (32, height), fill, 4)
            page.text(centre, page.cased(key), size, _ink(fill))
        for x, label in ((34, "ENTER"), (356, "DEL")) if row == 2 else ():
            page.box((x, y), (50, height), look.key, 4)
            page.text((x, y), label, 11, _ink(look.key))
