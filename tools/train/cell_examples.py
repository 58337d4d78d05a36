"""Examples for the board net and the print net, cut from made-up boards as the finders would place them."""

from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.cell_net import (
    BONUSES,
    DIGITS,
    FLAGS,
    KINDS,
    MARKS,
    TURNED,
    TURNED_ZOOM,
    board_inputs,
    close_ups,
    flatten,
)
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.picture import Pixels
from tools.render.painter.easel import Easel, Mark, Truth
from tools.render.painter.typefaces import Typefaces
from tools.train.boards import FAMILIES, Capture, capture

UNKNOWN = -100  # a label that teaches nothing


class BoardExample(NamedTuple):
    """Each part has a row for each cell."""

    pixels: NDArray[np.int8]
    colours: NDArray[np.float32]
    around: NDArray[np.int32]
    kinds: NDArray[np.int8]
    flags: NDArray[np.bool_]
    marks: NDArray[np.float16]  # NaN where there is none


def board_example(rng: Random, fonts: Typefaces) -> BoardExample:
    family = rng.choices(list(FAMILIES.values()), [family.weight for family in FAMILIES.values()])[0]
    rgb, true, easel = capture(rng, fonts, family, rng.choice([rng.randint(18, 30), 24, rng.randint(28, 60)]))
    top, left, bottom, right = (rng.choice([1] * 7 + [0, 0, 2]) for _ in range(4))
    rows = [row for (row, _), truth in easel.truth.items() if truth.kind not in ("covered", "none")] or [0]
    if any(truth.kind == "covered" for truth in easel.truth.values()):  # a finder sees only the rows that show
        top, bottom = top - min(rows), bottom - (true.height - 1 - max(rows))
    window = true.cropped(-top, -left, true.height + top + bottom, true.width + left + right)
    sideways = family is FAMILIES["crossword"] and not any(t.bar_right or t.bar_below for t in easel.truth.values())
    for _ in range(rng.randint(1, 3) if sideways and rng.random() < 0.12 else 0):
        window = window.turned()
    lattice = _misplaced(rng, window)
    flat = flatten(rgb, lattice)
    truths = [easel.truth.get((r, c), Truth()) for r, c in np.rint(true.places(window.centres(window.cells))).tolist()]
    shown = cv2.resize(flat[..., 3], (lattice.width, lattice.height), interpolation=cv2.INTER_AREA).ravel() / 255
    kinds = np.array([KINDS.index(truth.kind) for truth in truths], np.int8)
    kinds[shown < 0.25], kinds[shown < 0.02] = UNKNOWN, KINDS.index("none")
    dice = any(truth.turn for truth in truths)
    flags = np.array([[_flag(truth, name, dice) for name in FLAGS] for truth in truths]) & (shown > 0.25)[:, None]
    marks = np.array(
        [[(getattr(truth, name) or (0, np.nan, np.nan, np.nan))[1:] for name in MARKS] for truth in truths]
    )
    places = lattice.places(true.centres(easel.lattice.places(marks[..., :2] - 0.5))) - np.array(lattice.cells)[:, None]
    marks = np.dstack([places[..., ::-1], np.log(marks[..., 2] / easel.pitch)])
    marks[shown < 0.7] = np.nan
    return BoardExample(*board_inputs(flat), kinds, flags, marks.astype(np.float16))


def _flag(truth: Truth, name: str, dice: bool) -> bool:
    if name == "several":
        return truth.kind == "letter" and truth.letter is not None and len(truth.letter.text) > 1
    return dice and truth.kind == "letter" if name == "turned" else bool(getattr(truth, name))


def _misplaced(rng: Random, lattice: Lattice) -> Lattice:
    """A lattice through the letters lies off the tiles' centres, and none is exact."""
    slip, wobble = rng.choice([0.01, 0.02, 0.04, 0.08]), rng.choice([0.005, 0.02, 0.05])
    numbers = np.random.default_rng(rng.getrandbits(32))
    outline = lattice.outline + lattice.pitch * (numbers.normal(0, slip, 2) + numbers.normal(0, wobble, (4, 2)))
    matrix = cv2.getPerspectiveTransform(lattice.outline.astype(np.float32), outline.astype(np.float32))
    return lattice.moved(np.asarray(matrix, np.float64))


def print_examples(rng: Random, fonts: Typefaces) -> tuple[Pixels, NDArray[np.int8]]:
    """Close-ups from one board, each with a label for each of the print net's heads."""
    name = rng.choices(["premium", "traced", "crossword", "dice"], [8, 10, 0.5, 4])[0]
    family = FAMILIES[name]._replace(rows=(4, 4), columns=(4, 5), busy=0.02)
    _, lattice, easel = shot = capture(
        rng, fonts, family, rng.randint(50, 100) if name == "traced" else rng.randint(36, 70), spoilt=False
    )
    wanted: list[tuple[Mark, list[int]]] = []
    usual = next((cell for cell, truth in easel.truth.items() if truth.number), None)
    for cell, truth in list(easel.truth.items()):
        if truth.number:
            tens, units = truth.number.text[:-1], truth.number.text[-1]
            wanted.append((truth.number, [DIGITS.index(tens), DIGITS.index(units), UNKNOWN, UNKNOWN]))
        elif usual and truth.kind == "letter":  # where the others have their values, this has none
            wanted.append((_like(easel, usual, cell), [0, 0, UNKNOWN, UNKNOWN]))
        if truth.emblem:
            wanted.append((truth.emblem, [0, 0, 0, UNKNOWN]))
        if truth.bonus:
            wanted.append((truth.bonus, [UNKNOWN, UNKNOWN, BONUSES.index(truth.bonus.text), UNKNOWN]))
        elif rng.random() < 0.06:
            place = easel.at(cell, *(rng.choice([0, -0.35, 0.35]) for _ in "xy"))
            if not any(
                other.bonus and np.hypot(*np.subtract(other.bonus[1:3], place)) < 0.6 * easel.pitch
                for other in easel.truth.values()
            ):
                wanted.append((Mark("", *place, easel.pitch * rng.uniform(0.13, 0.4)), [UNKNOWN, UNKNOWN, 0, UNKNOWN]))
        if name == "dice" and truth.letter:
            letter = truth.letter._replace(size=truth.letter.size * TURNED_ZOOM)
            wanted.append((letter, [UNKNOWN, UNKNOWN, UNKNOWN, TURNED.index(letter.text)]))
    legible = [pair for pair in wanted if pair[0].size * lattice.pitch / easel.pitch > 4.5]
    return _close_ups(rng, shot, legible) if legible else print_examples(rng, fonts)


def _like(easel: Easel, model: tuple[int, int], cell: tuple[int, int]) -> Mark:
    mark = easel.truth[model].number
    assert mark
    x, y = np.add(mark[1:3], easel.at(cell)) - easel.at(model)
    return Mark("", x, y, mark.size)


def _close_ups(rng: Random, shot: Capture, wanted: list[tuple[Mark, list[int]]]) -> tuple[Pixels, NDArray[np.int8]]:
    """Each is a little off, as the board net would place it."""
    numbers, marks = np.random.default_rng(rng.getrandbits(32)), np.array([mark[1:] for mark, _ in wanted])
    sizes = marks[:, 2] / shot.easel.pitch
    places = shot.easel.lattice.places(marks[:, :2] - 0.5) + numbers.normal(0, 0.022, (len(marks), 2))
    patches = close_ups(shot.rgb, shot.lattice, places, sizes * np.exp(numbers.normal(0, 0.13, len(marks))))
    return patches, np.array([labels for _, labels in wanted], np.int8)
