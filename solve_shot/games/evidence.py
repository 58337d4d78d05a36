"""What several games ask of a scene, above all those that are played on a board full of letters."""

import re
from collections.abc import Callable

from solve_shot.games.keyboard import keys_of
from solve_shot.games.pattern import is_stacked, pattern_of
from solve_shot.games.reading import against
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.vision.scene import EMPTY, HOLE, UNREAD, Grid, Scene
from solve_shot.vision.writing.phrases import Phrase

KEYBOARD_RUNS = ("WERTY", "ZERTY", "WERTZ", "SDFG", "XCVB")
ALPHABET_RUN = "ABCDEFGHIJKLMNOPQRST"


def letter_boards(scene: Scene) -> list[Grid]:
    """Those that mostly hold letters, the fullest first. A tile with none is a blank, or was not made out."""

    def worth(grid: Grid) -> float:
        cells = grid.cells.values()
        return (
            sum(-1 if cell.text == EMPTY else cell.confidence for cell in cells if cell.text != HOLE)
            * grid.lattice.pitch
        )

    boards = sorted((grid for grid in scene.boards if scene.marked or worth(grid) > 0), key=lambda grid: -worth(grid))
    return [
        grid.changed(
            {
                at: cell._replace(text=UNREAD, confidence=0.0, doubtful=True)
                for at, cell in grid.cells.items()
                if cell.text == EMPTY
            }
        ).trimmed()
        for grid in boards
    ]


def letter_board(scene: Scene) -> Grid | None:
    """The fullest of them that has more than one line."""
    boards = (grid for grid in letter_boards(scene) if scene.marked or min(grid.lattice.height, grid.lattice.width) > 1)
    return next(boards, None)


def board_facts(scene: Scene, grid: Grid, lexicon: Callable[[], Lexicon]) -> dict[str, float]:
    """What speaks against these letters being a board to search: they may be icons, text or typed guesses."""
    letters = [cell for cell in grid.cells.values() if cell.text != HOLE]
    clear, cells = sum(not letter.doubtful for letter in letters), len(grid.lattice.cells)
    few, enough = (3, 8) if len(letters) > 0.75 * cells else (12, 22)  # text lines up here and there
    texts = [letter.text for letter in letters]
    return against(
        {
            "illegible": ramp(grid.legibility, 0.9, 0.55),
            "few clear letters": ramp(clear, enough, few),
            "mostly unclear": ramp(clear / cells, 0.6, 0.25),
            "unread cells": ramp(texts.count(UNREAD) / max(len(letters), 16), 0.1, 0.3),
            "unlike letters": ramp(grid.likeness, 0.7, 0.45),
            "out of line": ramp(grid.jitter, 0.04, 0.11),
            "digits": ramp(sum(letter.digit for letter in letters) / max(len(letters), 1), 0.08, 0.3),
            "many long tiles": ramp(sum(len(text) > 1 for text in texts) / max(len(texts), 9), 0.2, 0.45),
            "one letter over and over": ramp(
                max(map(texts.count, set(texts) - {"X"}), default=0) / max(len(texts), 6), 0.35, 0.6
            ),
            "stacks": len(letters) < cells and is_stacked(pattern_of(grid)),
            "a hole at every other cell": min(pattern_of(grid).shape) > 4 and not pattern_of(grid)[1::2, 1::2].any(),
            "typed words": _is_typing(scene, grid, lexicon),
            "part of a larger board": is_part_of_another(scene, grid),
        }
    )


def is_part_of_another(scene: Scene, grid: Grid) -> bool:
    """Whether like cells beside it are left unexplained."""
    own = sum(cell.text != HOLE for cell in grid.cells.values())
    return any(
        other.lattice.holds(grid.lattice.corners).mean() > 0.7
        and sum(cell.open > 0.9 for cell in other.cells.values()) > 1.4 * own
        for other in scene.boards
    )


def ramp(value: float, start: float, end: float) -> float:
    """A fact that is 0 up to `start`, and grows to 1 at `end`."""
    return float(min(max((value - start) / (end - start), 0), 1))


def mentions(scene: Scene, pattern: str) -> bool:
    """Whether the writing on the screen has these words."""
    return any(re.search(pattern, phrase.text, re.IGNORECASE) for phrase in scene.text)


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
    return guesses >= len(rows) - 1 > 0 and ((like_guesses and guesses == len(rows)) or bool(keys_of(scene)))


def _is_written_across(rows: list[str], lexicon: Callable[[], Lexicon]) -> bool:
    """Are the rows made of whole words, with gaps between them or in Wordles that stand side by side?"""
    runs = [run for row in rows for run in re.findall(r"[^\W_]{3,}", row)]
    runs = [part for run in runs for part in (re.findall(".{5}", run) if len(run) % 5 == 0 else [run])]
    if len(runs) < 5 or max(map(len, runs)) < 5:
        return False
    return sum(lexicon().find(run) != NO_WORD for run in runs) > 0.8 * len(runs)


def heading(scene: Scene, grid: Grid) -> Phrase | None:
    """The line above the board that is most like a theme: large, near, in the middle, and with no number."""
    (left, top), (right, _) = grid.lattice.outline[:2]
    lines = [
        phrase
        for phrase in scene.text
        if phrase.box.bottom < top and abs(phrase.box.x - (left + right) / 2) < 0.1 * (right - left)
        if re.fullmatch(r"[^\W\d]{2}\D+", phrase.text) and max(word.confidence for word in phrase.words) > 0.4
    ]
    return max(lines, key=lambda line: line.box.height / (1 + (top - line.box.y) / (right - left)), default=None)
