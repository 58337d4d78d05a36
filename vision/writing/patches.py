"""Cutting out the upright patch around each letter, and the letter's own ink within it."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from solve_shot.vision.picture import Picture, Pixels, resized
from solve_shot.vision.writing.net import PATCH_SIDE, QU, Floats, classify_shapes, shape_of

SIDE = 2 * PATCH_SIDE
CAP_HEIGHT = SIDE // 2


class Spot(NamedTuple):
    """Where a letter is: the middle of its ink, a capital's height there, and its baseline's and stem's directions."""

    x: float
    y: float
    height: float
    across: tuple[float, float] = (1.0, 0.0)
    down: tuple[float, float] = (0.0, 1.0)


def cut_patches(picture: Picture, spots: Sequence[Spot], width: int = SIDE) -> Pixels:
    """For each spot, a colour patch SIDE high in which a capital is CAP_HEIGHT."""
    points, heights = np.array([spot[:2] for spot in spots]), [spot.height for spot in spots]
    reach = max(heights) * width / CAP_HEIGHT
    limit = np.array([picture.width, picture.height])
    left, top = origin = np.clip(points.min(axis=0) - reach, 0, limit - 1).astype(int)
    right, bottom = np.clip(points.max(axis=0) + reach, origin + 1, limit).astype(int)
    region = picture.rgb[top:bottom, left:right]
    if (shrink := CAP_HEIGHT / float(np.median(heights))) < 0.7:  # or thin strokes would fall between samples
        region = resized(region, shrink)
    scale = np.array(region.shape[1::-1]) / (right - left, bottom - top)

    patches = np.empty((len(spots), SIDE, width, 3), np.uint8)
    for patch, spot, point in zip(patches, spots, (points - origin) * scale - 0.5, strict=True):
        axes = np.array([spot.across, spot.down]).T * (scale[:, None] * spot.height / CAP_HEIGHT)
        matrix = np.column_stack([axes, point - axes @ ((width - 1) / 2, (SIDE - 1) / 2)])
        cv2.warpAffine(
            region, matrix, (width, SIDE), patch, cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR, cv2.BORDER_REPLICATE
        )
    return patches


def halved(patches: Pixels) -> Pixels:
    """The patches at the letter net's size."""
    strip = cv2.resize(patches.reshape(-1, SIDE, 3), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(strip, np.uint8).reshape(-1, PATCH_SIDE, PATCH_SIDE, 3)


class Piece(NamedTuple):
    """A connected component of a patch."""

    mask: Pixels  # tight
    left: int
    top: int
    dark: bool


def pieces(patch: Pixels) -> list[Piece]:
    """The dark and the light components that do not touch the patch's top or bottom."""
    grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)
    middle = grey.shape[1] // 2
    level = cv2.threshold(grey[14:-14, middle - 16 : middle + 16], 0, 255, cv2.THRESH_OTSU)[0]
    found = []
    for dark in (True, False):
        _, labels, stats, _ = cv2.connectedComponentsWithStats(((grey <= level) == dark).view(np.uint8))
        for label, (x, y, width, height, area) in enumerate(stats.tolist()):
            if label and area > 8 and y > 0 and y + height < SIDE:
                mask = (labels[y : y + height, x : x + width] == label).view(np.uint8) * np.uint8(255)
                found.append(Piece(mask, x, y, dark))
    return found


def isolate(patches: Pixels) -> list[tuple[Pixels, Floats] | None]:
    """Each patch's letter as a clean mask, with the shape net's view of it; None where it does not come free."""
    owners, masks = [], []
    for index, patch in enumerate(patches):
        for mask, left, top, _ in pieces(patch):
            height, width = mask.shape
            off = max(abs(left + width / 2 - SIDE / 2), abs(top + height / 2 - SIDE / 2))
            if 0.55 < height / CAP_HEIGHT < 1.5 and off < 0.3 * CAP_HEIGHT and width < SIDE - 2:
                owners.append(index)
                masks.append(mask)
    best: list[tuple[Pixels, Floats] | None] = [None] * len(patches)
    if masks:
        chances = classify_shapes(np.array([shape_of(mask) for mask in masks]))
        # The hole in an O is shorter than the O.
        merits = chances[:, :QU].sum(axis=1) * [min(len(mask) / CAP_HEIGHT, 1) ** 2 for mask in masks]
        for place in np.argsort(merits):
            if merits[place] > 0.15:
                best[owners[place]] = masks[place], chances[place]
    return best
