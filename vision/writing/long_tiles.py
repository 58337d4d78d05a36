"""Reading a tile of several letters, such as QU, U/M or SUB-."""

import re

import numpy as np

from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.letters import Letter
from solve_shot.vision.writing.net import CLASSES, QU, SLASH, classify_shapes, shape_of
from solve_shot.vision.writing.patches import CAP_HEIGHT, SIDE, Piece, pieces
from solve_shot.vision.writing.tesseract import Tesseract

_FORM = re.compile(r"[A-Z]{2,4}|[A-Z]{1,4}(/[A-Z]{1,4}|-)|-[A-Z]{1,4}")


def read_long_tile(patch: Pixels, tesseract: Tesseract | None) -> Letter | None:
    """The tile in a patch as wide as its cell, if it has several marks side by side about its middle.

    Each mark is read alone. Tesseract, if given, is asked when that fails, as it does where letters touch.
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
        is_unsure = confidence < 0.8 or may_lack_dash or _has_more(found, row)
        return Letter(text, confidence, {text.strip("-")[0]: 1 - confidence, text: confidence}, doubtful=is_unsure)
    if tesseract:
        ink = np.zeros(patch.shape[:2], np.uint8)
        for mask, left, top, _ in row:
            ink[top : top + mask.shape[0], left : left + mask.shape[1]] |= mask
        read = "".join(word.text for word in tesseract.read([ink], prose=False)[0]).upper()
        if text := next(filter(_FORM.fullmatch, (read, text)), ""):
            return Letter(text, 0.5, {text.strip("-")[0]: 0.4, text: 0.5}, doubtful=True)
    return None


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
