"""What the games that are played on a lattice of letters all ask of an image."""

import re
from collections.abc import Callable

import numpy as np

from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.vision.grid import HOLE, UNREAD, Grid
from solve_shot.vision.letter_grid.finder import NO_GLYPH
from solve_shot.vision.reading import Reading
from solve_shot.vision.writing.text import Phrase

KEYBOARD_RUNS = ("WERTY", "ZERTY", "WERTZ", "SDFG", "XCVB")
ALPHABET_RUN = "ABCDEFGHIJKLMNOPQRST"


def board_certainty(reading: Reading, lexicon: Callable[[], Lexicon]) -> float:
    """From 0 to 1: are these letters a board to search at all, and not icons, text or guesses typed in a Wordle?"""
    grid, tiles = reading.grid, reading.tiles
    if not grid or not tiles:
        return 0.0
    letters = [letter for letter in grid.letters.values() if letter.text != HOLE]
    clear = sum(not letter.doubtful for letter in letters)
    enough = [3, 8] if len(letters) > 0.75 * len(grid.lattice.cells) else [12, 22]  # text lines up here and there
    certainty = np.interp(tiles.legibility, [0.55, 0.85], [0, 1]) * np.interp(clear, enough, [0.1, 1])
    certainty *= np.interp(clear / len(grid.lattice.cells), [0.25, 0.55], [0, 1])
    unread = sum(letter.text == UNREAD for letter in letters)
    certainty *= np.interp(unread / max(len(letters), 16), [0.15, 0.3], [1, 0.1])
    if reading.found and not reading.marked:
        certainty *= np.interp(reading.found.weights[reading.found.members != NO_GLYPH].mean(), [0.45, 0.65], [0, 1])
        if clear < 0.85 * len(letters):
            certainty *= np.interp(reading.found.scatter, [0.06, 0.1], [1, 0.1])
    return float(certainty) * (0.1 if _is_typing(reading, grid, lexicon) else 1)


def _is_typing(reading: Reading, grid: Grid, lexicon: Callable[[], Lexicon]) -> bool:
    """Is this a keyboard, or rows of guesses or prose that were typed on one?"""
    rows = ["".join(row.split()) for row in grid.rows]
    if len(rows) <= 4 and any(run in row for row in rows for run in KEYBOARD_RUNS):
        return True
    if (ALPHABET_RUN in "".join(rows) and len(rows) != grid.lattice.width) or _is_written_across(rows, lexicon):
        return True
    if len(rows) > 9 or not 4 <= grid.lattice.width <= 8:
        return False
    guesses = sum(lexicon().find(row) != NO_WORD or not row.strip(HOLE + UNREAD) for row in rows)
    wordle_shaped = grid.lattice.width == 5 and len(rows) != 5
    return guesses >= len(rows) - 1 > 0 and ((wordle_shaped and guesses == len(rows)) or _has_keyboard(reading))


def _is_written_across(rows: list[str], lexicon: Callable[[], Lexicon]) -> bool:
    """Are the rows made of whole words, with gaps between them or in Wordles that stand side by side?"""
    runs = [run for row in rows for run in re.findall(r"[^\W_]{3,}", row)]
    runs = [part for run in runs for part in (re.findall(".{5}", run) if len(run) % 5 == 0 else [run])]
    if len(runs) < 5 or max(map(len, runs)) < 5:
        return False
    return sum(lexicon().find(run) != NO_WORD for run in runs) > 0.8 * len(runs)


def _has_keyboard(reading: Reading) -> bool:
    glyphs = reading.glyphs[reading.glyphs.letter > 0.5]
    names, (x, y) = glyphs.capitals, glyphs.centres.T
    for key in np.flatnonzero(np.isin(names, ["R", "F"]) & (y > reading.picture.height / 2))[:60]:
        level = np.flatnonzero(np.abs(y - y[key]) < 0.4 * glyphs.heights[key])
        if re.search("E.?R.?T.?[YZ].?U|S.?D.?F.?G.?H", "".join(names[level[np.argsort(x[level])]])):
            return True
    return False


def heading(reading: Reading) -> Phrase | None:
    """The line above the board that is most like a theme: large, near, in the middle, and with no number."""
    if not (lattice := reading.lattice):
        return None
    (left, top), (right, _) = lattice.outline[:2]
    lines = [
        phrase
        for phrase in reading.text
        if phrase.box.bottom < top and abs(phrase.box.x - (left + right) / 2) < 0.1 * (right - left)
        if re.fullmatch(r"[^\W\d]{2}\D+", phrase.text) and max(word.confidence for word in phrase.words) > 0.4
    ]
    return max(lines, key=lambda line: line.box.height / (1 + (top - line.box.y) / (right - left)), default=None)
