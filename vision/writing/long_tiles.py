"""Reading a tile of several letters, such as QU, U/M or SUB-; and a board whose tiles all hold words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.lattice import Cell, Lattice, Points
from solve_shot.vision.picture import Picture, Pixels
from solve_shot.vision.scene import EMPTY, Grid, SeenCell
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.letters import Letter
from solve_shot.vision.writing.line_net import frames_of, ink_of
from solve_shot.vision.writing.net import CLASSES, QU, SLASH, classify_shapes, shape_of
from solve_shot.vision.writing.patches import CAP_HEIGHT, SIDE, Piece, pieces
from solve_shot.vision.writing.phrases import crop_of
from solve_shot.vision.writing.spelling import readings

_FORM = re.compile(r"[A-Z]{2,4}|[A-Z]{1,4}(/[A-Z]{1,4}|-)|-[A-Z]{1,4}")
_RIM = 0.08  # of a cell's width
_MIDDLE = 0.17  # of its width, from each side: no outline reaches so far in
_CUTS = (0, 0.15)  # of the ink's height, added above it


class _Ink(NamedTuple):
    box: Box
    is_crossed: bool  # by a pen's stroke, say, which takes with it the letters that it touches


def read_long_tile(patch: Pixels, whole: SeenCell | None) -> Letter | None:
    """The tile in a patch as wide as its cell, if it has several marks side by side about its middle.

    Each mark is read alone. `whole` is the line net's reading, which knows no signs but can part letters that touch.
    """
    found = pieces(patch)
    rows = [row for dark in (True, False) if (row := _row([p for p in found if p.dark == dark], patch.shape[1]))]
    if not rows:
        return None
    row = max(rows, key=lambda row: sum(piece.mask.size for piece in row))
    marks = [_mark(piece.mask) for piece in row]
    text, confidence = "".join(text for text, _ in marks), min(chance for _, chance in marks)
    if _FORM.fullmatch(text) and confidence > 0.6:
        may_lack_dash = len(text) > 2 and text.isalpha()  # so many letters are mostly a prefix or a suffix
        known = {*text, *"IJL" * ("/" in text)}
        # A mark that touches the tile's outline is no piece, but it leaves the line net unsure.
        is_belied = bool(whole and (text.isalpha() if whole.doubtful else not set(whole.text) <= known))
        is_unsure = confidence < 0.9 or may_lack_dash or is_belied or _has_more(found, row)
        return Letter(text, confidence, {text.strip("-")[0]: 1 - confidence, text: confidence}, doubtful=is_unsure)
    if whole and (text := next(filter(_FORM.fullmatch, (text * (not text.isalpha()), whole.text, text)), "")):
        return Letter(text, 0.5, {text.strip("-")[0]: 0.4, text: 0.5}, doubtful=True)
    return None


def as_words(picture: Picture, grid: Grid) -> Grid:
    cells = grid.lattice.cells
    return Grid(grid.lattice, dict.fromkeys(cells, SeenCell.of(EMPTY)) | read_words(picture, grid.lattice, cells))


def read_words(picture: Picture, lattice: Lattice, cells: Iterable[Cell]) -> dict[Cell, SeenCell]:
    """The line net reads the ink in the middle of each cell, cut closely and loosely."""
    size = np.linalg.norm(lattice.steps, axis=1) * (0.94, 0.62)
    inks = {at: ink for at in cells if (ink := _ink_in(picture, lattice.centres(at), size))}
    # A lattice that went by one letter of each tile is off their middles, and may leave out a last letter.
    inks = {at: _ink_in(picture, np.array([i.box.x, lattice.centres(at)[1]]), size) or i for at, i in inks.items()}
    cuts = [
        Box(b.left, b.top - more * b.height, b.width, b.height * (1 + 1.5 * more))
        for b, _ in inks.values()
        for more in _CUTS
    ]
    frames, read = iter(frames_of([ink_of(crop_of(picture, cut)) for cut in cuts])), {}
    for at, (box, is_crossed) in inks.items():
        chances = readings([next(frames) for _ in _CUTS])
        text, chance = next(iter(chances.items()))
        is_unsure = chance < 0.9 or is_crossed
        read[at] = SeenCell(text or EMPTY, chance, chances, is_unsure, (box.x, box.y), covered=float(is_crossed))
    return read


def _ink_in(picture: Picture, centre: Points, size: Points) -> _Ink | None:
    """The marks that lie wholly within this much of the picture."""
    patch = cv2.getRectSubPix(picture.rgb, size.astype(int).tolist(), centre.tolist()).astype(np.int16)
    ink = np.abs(patch - np.median(patch[::2, ::2], axis=(0, 1))).max(axis=2)
    least = max(0.4 * ink[:, len(ink[0]) // 4 : -len(ink[0]) // 4].max(), 12)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > least).view(np.uint8))
    starts, ends = stats[1:, :2], stats[1:, :2] + stats[1:, 2:4]
    inner = (starts > 0).all(axis=1) & (ends < ink.shape[::-1]).all(axis=1) & (stats[1:, 3] > 2)
    inner &= np.abs(starts[:, 1] + ends[:, 1] - len(ink)) < 0.7 * len(ink)  # and not the corners of an outline
    inner &= (ends[:, 0] > _RIM * size[0]) & (starts[:, 0] < (1 - _RIM) * size[0])  # nor scraps of its sides
    if not inner.any():
        return None
    start, end = starts[inner].min(axis=0), ends[inner].max(axis=0)
    line = labels[start[1] : end[1], int(_MIDDLE * size[0]) : -int(_MIDDLE * size[0])]
    left_out = np.isin(line, 1 + np.flatnonzero(~inner & (stats[1:, 3] > 2))).sum() / stats[1:, 4][inner].sum()
    return _Ink(Box(*(centre - size / 2 + start + 0.5).tolist(), *(end - start).tolist()), bool(left_out > 0.12))


def _row(found: list[Piece], width: int) -> list[Piece]:
    """The pieces on the patch's middle line, from the left, if together they are centred. Corner values are not."""
    row = [
        piece
        for piece in sorted(found, key=lambda piece: piece.left)
        if abs(piece.top + len(piece.mask) / 2 - SIDE / 2) < 0.25 * CAP_HEIGHT and len(piece.mask) < 1.4 * CAP_HEIGHT
        if piece.left > 0 and piece.left + piece.mask.shape[1] < width
    ]
    tallest = max((len(piece.mask) for piece in row), default=0)
    row = [piece for piece in row if len(piece.mask) > 0.6 * tallest or _is_dash(piece.mask)]
    if tallest < 0.35 * CAP_HEIGHT:
        return []
    return row if abs(row[0].left + row[-1].left + row[-1].mask.shape[1] - width) < 0.5 * CAP_HEIGHT else []


def _has_more(found: list[Piece], row: list[Piece]) -> bool:
    """Whether a piece like the row's letters was left out of it, as one that the patch cuts is."""
    tallest = max(row, key=lambda piece: len(piece.mask))
    slack = 0.15 * len(tallest.mask)
    like = [p for p in found if abs(p.top - tallest.top) < slack and abs(len(p.mask) - len(tallest.mask)) < slack]
    return not {piece.left for piece in like if piece.dark == tallest.dark} <= {piece.left for piece in row}


def _is_dash(mask: Pixels) -> bool:
    return bool(mask.shape[0] < 0.25 * CAP_HEIGHT and mask.shape[1] > 1.3 * mask.shape[0])


def _mark(mask: Pixels) -> tuple[str, float]:
    if _is_dash(mask):
        return "-", 1.0
    chances = classify_shapes(shape_of(mask)[None])[0]
    bar, letters = chances[CLASSES.index("l")], chances[:26] + chances[26:QU]
    letters[[CLASSES.index("I"), CLASSES.index("L")]] += bar, -bar
    merged = np.append(letters, chances[SLASH])
    return [*CLASSES[:26], "/"][merged.argmax()], float(merged.max())
