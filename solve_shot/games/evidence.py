"""What the games that are played on a lattice of letters all ask of an image."""

import re
from collections.abc import Callable

from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.vision.grid import HOLE, UNREAD, Grid
from solve_shot.vision.scene import Scene
from solve_shot.vision.writing.phrases import Phrase

KEYBOARD_RUNS = ("WERTY", "ZERTY", "WERTZ", "SDFG", "XCVB")
ALPHABET_RUN = "ABCDEFGHIJKLMNOPQRST"


def board_evidence(scene: Scene, lexicon: Callable[[], Lexicon]) -> dict[str, float]:
    """What speaks against these letters being a board to search: they may be icons, text or typed guesses."""
    grid, layout = scene.letters, scene.layout
    assert grid and layout
    letters = [letter for letter in grid.letters.values() if letter.text != HOLE]
    clear, cells = sum(not letter.doubtful for letter in letters), len(grid.lattice.cells)
    few, enough = (3, 8) if len(letters) > 0.75 * cells else (12, 22)  # text lines up here and there
    texts = [letter.text for letter in letters]
    return {
        "illegible": ramp(layout.legibility, 0.85, 0.55, -9),
        "few clear letters": ramp(clear, enough, few, -6),
        "mostly unclear": ramp(clear / cells, 0.55, 0.25, -9),
        "unread cells": ramp(texts.count(UNREAD) / max(len(letters), 16), 0.15, 0.3, -6),
        "unlike letters": ramp(layout.likeness, 0.65, 0.45, -9),
        "out of line": ramp(layout.jitter, 0.05, 0.11, -10),
        "digits": ramp(layout.digits, 0.08, 0.3, -8),
        "many long tiles": ramp(sum(len(text) > 1 for text in texts) / max(len(texts), 9), 0.2, 0.45, -10),
        "typed words": -9.0 * _is_typing(scene, grid, lexicon),
    }


def ramp(value: float, start: float, end: float, most: float) -> float:
    """Evidence that is 0 up to `start`, and grows to `most` at `end`."""
    return most * min(max((value - start) / (end - start), 0), 1)


def _is_typing(scene: Scene, grid: Grid, lexicon: Callable[[], Lexicon]) -> bool:
    """Is this a keyboard, or rows of guesses or prose that were typed on one?"""
    rows = ["".join(row.split()) for row in grid.rows]
    if len(rows) <= 4 and any(run in row for row in rows for run in KEYBOARD_RUNS):
        return True
    if (ALPHABET_RUN in "".join(rows) and len(rows) != grid.lattice.width) or _is_written_across(rows, lexicon):
        return True
    if len(rows) > 9 or not 4 <= grid.lattice.width <= 8:
        return False
    guesses = sum(lexicon().find(row) != NO_WORD or not row.strip(HOLE + UNREAD) for row in rows)
    like_guesses = grid.lattice.width == 5 and len(rows) != 5
    return guesses >= len(rows) - 1 > 0 and ((like_guesses and guesses == len(rows)) or bool(scene.keys))


def _is_written_across(rows: list[str], lexicon: Callable[[], Lexicon]) -> bool:
    """Are the rows made of whole words, with gaps between them or in Wordles that stand side by side?"""
    runs = [run for row in rows for run in re.findall(r"[^\W_]{3,}", row)]
    runs = [part for run in runs for part in (re.findall(".{5}", run) if len(run) % 5 == 0 else [run])]
    if len(runs) < 5 or max(map(len, runs)) < 5:
        return False
    return sum(lexicon().find(run) != NO_WORD for run in runs) > 0.8 * len(runs)


def heading(scene: Scene) -> Phrase | None:
    """The line above the board that is most like a theme: large, near, in the middle, and with no number."""
    if not scene.layout:
        return None
    (left, top), (right, _) = scene.layout.lattice.outline[:2]
    lines = [
        phrase
        for phrase in scene.text
        if phrase.box.bottom < top and abs(phrase.box.x - (left + right) / 2) < 0.1 * (right - left)
        if re.fullmatch(r"[^\W\d]{2}\D+", phrase.text) and max(word.confidence for word in phrase.words) > 0.4
    ]
    return max(lines, key=lambda line: line.box.height / (1 + (top - line.box.y) / (right - left)), default=None)
