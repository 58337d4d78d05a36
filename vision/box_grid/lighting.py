"""The light that falls on each cell of a photographed grid.

A shadow fades across a cell, while a block begins at a line. So the steps across the lines, added up, give each
cell's own shade, and what is left of its brightness is the light.
"""

import cv2
import numpy as np

from solve_shot.vision.box_grid.boxes import Floats

LEAST_STEP = 0.15  # as a logarithm: a smaller step across a line is noise, or part of a shadow
EVEN = 1.2  # light that varies by less than this, as on a screen, is left alone


def lighting(middles: Floats, rims: Floats) -> Floats:
    """Up to 1 for each cell, from its lightness in its middle and just inside its top, bottom, left and right."""
    top, bottom, left, right = np.moveaxis(np.log(rims + 8), -1, 0)
    down, across = (step * (np.abs(step) > LEAST_STEP) for step in (top[1:] - bottom[:-1], left[:, 1:] - right[:, :-1]))
    light = np.exp(
        cv2.medianBlur((np.log(middles + 8) - _summed(down, across)).astype(np.float32), 3), dtype=np.float64
    )
    dim, bright = np.percentile(light, [2, 98])
    light = (light / bright).clip(0.2, 1)
    helps = bright > EVEN * dim and _sameness(middles / light) > _sameness(middles)
    return np.asarray(light if helps else np.ones_like(light))


def _sameness(lightness: Floats) -> int:
    """How many pairs of cells are about equally light."""
    ordered = np.sort(np.log(lightness + 8), axis=None)
    return int((np.searchsorted(ordered, ordered + 0.05) - np.arange(len(ordered))).sum())


def _summed(down: Floats, across: Floats) -> Floats:
    """The values whose steps to the next row and column are nearest to these: Poisson's equation, in cosines."""
    sources = np.diff(down, axis=0, prepend=0, append=0) + np.diff(across, axis=1, prepend=0, append=0)
    (rows, row_rates), (columns, column_rates) = map(_cosines, sources.shape)
    rates = row_rates[:, None] + column_rates
    rates[0, 0] = np.inf
    return np.asarray(rows.T @ (rows @ sources @ columns.T / rates) @ columns)


def _cosines(count: int) -> tuple[Floats, Floats]:
    """The waves that fit a line of cells, and what taking second differences multiplies each by."""
    angles = np.pi * np.arange(count) / count
    waves = np.cos(angles[:, None] * (np.arange(count) + 0.5))
    return waves / np.linalg.norm(waves, axis=1, keepdims=True), 2 * np.cos(angles) - 2
