"""How a picture is turned or slanted, from the straight edges in it: a screen's, a page's, a grid's or a button's."""

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.lattice import Matrix
from solve_shot.vision.picture import Pixels, resized

Floats = NDArray[np.float64]

SIDE = 480  # of the copy in which edges are sought
SHORTEST = 0.025  # of that side
LEVEL = 0.02  # radians; an edge that is nearer than this to a direction runs in it
FAN = 0.35  # how far a family's edges may stray from its middle, in perspective
MOST_PAIRED = 20
LEAST_LENGTH = 0.7  # of the side: each family's edges together
STEEPEST = 0.45  # how much the scale may change from the middle to the rim


def slant_of(grey: Pixels) -> Matrix | None:
    """A homography from a level view, centred on 0, to the picture; None if it is level already or shows too little."""
    scale = min(1.0, SIDE / max(grey.shape))
    small = resized(grey, scale)
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE).detect(small)[0]
    if found is None:
        return None
    middle, side = np.array(small.shape[::-1]) / 2, max(small.shape)
    ends = (np.asarray(found, np.float64).reshape(-1, 2, 2) - middle) / side
    spans = (ends[:, 1] - ends[:, 0]) @ (1, 1j)
    ends, spans = ends[np.abs(spans) > SHORTEST], spans[np.abs(spans) > SHORTEST]
    lengths, angles = np.abs(spans), np.angle(spans)
    is_level = np.abs(np.sin(2 * angles)) < 2 * LEVEL
    turn = np.angle((lengths**2 * np.exp(4j * angles)).sum()) / 4
    axes, is_slanted = [], False
    for way in (turn, turn + np.pi / 2):
        if lengths[family := np.abs(np.sin(angles - way)) < FAN].sum() < LEAST_LENGTH:
            return None
        point, length = _vanishing_point(ends[family], lengths[family])
        axes.append(point / np.copysign(np.linalg.norm(point[:2]), point[:2] @ (np.cos(way), np.sin(way))))
        if length < LEAST_LENGTH or abs(axes[-1][2]) > 2 * STEEPEST:
            return None
        is_slanted |= length > 1.8 * lengths[is_level & (np.abs(np.sin(angles - way)) < np.sqrt(0.5))].sum()
    if not is_slanted:
        return None
    to_unit, size = np.column_stack([*axes, (0, 0, 1)]), side / scale
    to_picture = np.array([[size, 0, middle[0] / scale], [0, size, middle[1] / scale], [0, 0, 1]])
    return np.asarray(to_picture @ to_unit @ np.diag([1 / size, 1 / size, 1]))


def _vanishing_point(ends: Floats, lengths: Floats) -> tuple[Floats, float]:
    """The point, perhaps at infinity, at which the greatest length of these edges is aimed; and that length."""
    points = np.concatenate([ends, np.ones((len(ends), 2, 1))], axis=2)
    lines = np.cross(points[:, 0], points[:, 1]) / lengths[:, None]
    longest = lines[np.argsort(-lengths)[:MOST_PAIRED]]
    first, second = np.triu_indices(len(longest), 1)
    parallel = np.column_stack([longest[:, 1], -longest[:, 0], np.zeros(len(longest))])
    rivals = np.vstack([parallel, np.cross(longest[first], longest[second])])
    reach = np.linalg.norm(rivals[:, None, :2] - rivals[:, None, 2:] * ends.mean(axis=1), axis=2)
    aimed = np.abs(rivals @ lines.T) < LEVEL * reach
    best = aimed[(aimed @ lengths).argmax()]
    weighed = lines[best] * lengths[best, None]
    # Edges that are all one line say nothing of perspective, so a little is staked on there being none.
    point = np.linalg.eigh(weighed.T @ weighed + np.diag([0, 0, 1e-4]))[1][:, 0]
    return np.asarray(point), float(lengths[best].sum())
