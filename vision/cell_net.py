"""The two nets that say what each cell of a lattice is, and the form of their inputs. `tools/train` makes them.

The board net sees every cell small, beside its neighbours and the cells that look like it, because no colour means
the same in every app. It tells the cell's kind, and where its letter and its small print are.
The print net then reads a close-up of a value, of a bonus label, or of a letter that may lie any way up.
"""

import string

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from solve_shot.vision.lattice import Lattice, Points
from solve_shot.vision.picture import Pixels, resized

Floats = NDArray[np.float32]

KINDS = ("letter", "empty", "block", "none", "covered", "digit")
FLAGS = ("number", "bonus", "disc", "several", "bar_right", "bar_below", "turned")
MARKS = ("letter", "number", "bonus")  # each is placed by its x, its y and the logarithm of its size, in cells
CELL_SIDE = 24
PIECE_SIDE = 4  # the net's first layer sees a cell in pieces
CHANNELS = 5
UNIT = 40  # the levels of a pixel that make 1

BONUSES = ("", "2L", "3L", "2W", "3W", "*")
DIGITS = ("", *string.digits)
TURNED = ("", *string.ascii_uppercase, "QU")
PRINT_HEADS = {"tens": DIGITS, "units": DIGITS, "bonus": BONUSES, "turned": TURNED}
PRINT_SIDE = 32
PRINT_REACH = 2.6  # a close-up's side, in heights of its print
TURNED_ZOOM = 0.72  # a whole letter is seen closer than that

_LUMA_AND_CHROMA = np.array(
    [[0.3, 0.59, 0.11, 0, 0], [0.35, -0.35, 0, 0, 128], [0.17, 0.17, -0.34, 0, 128]], np.float32
)


def flatten(rgb: Pixels, lattice: Lattice) -> Pixels:
    """The lattice's cells, upright and CELL_SIDE wide. A fourth channel is 0 beyond the picture's frame."""

    height, width = lattice.height * CELL_SIDE, lattice.width * CELL_SIDE
    limit = np.array(rgb.shape[1::-1])
    left, top = origin = np.clip(lattice.outline.min(axis=0) - 2, 0, limit - 1).astype(int)
    right, bottom = np.clip(lattice.outline.max(axis=0) + 3, origin + 1, limit).astype(int)
    region = rgb[top:bottom, left:right]
    if (shrink := CELL_SIDE / lattice.pitch) < 0.8:  # or thin lines would fall between the samples
        region = resized(region, shrink)
    across, down = np.array(region.shape[1::-1]) / (right - left, bottom - top)
    to_region = np.array([[across, 0, (0.5 - left) * across - 0.5], [0, down, (0.5 - top) * down - 0.5], [0, 0, 1]])
    start = 0.5 / CELL_SIDE - 0.5
    to_places = np.array([[1 / CELL_SIDE, 0, start], [0, 1 / CELL_SIDE, start], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    matrix = to_region @ lattice.matrix @ to_places
    flat = cv2.warpPerspective(region, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    seen = cv2.warpPerspective(np.full(region.shape[:2], 255, np.uint8), matrix, (width, height), flags=flags)
    return np.dstack([flat, seen]).astype(np.uint8)


def board_inputs(flat: Pixels) -> tuple[NDArray[np.int8], Floats, NDArray[np.int32]]:
    """For each cell: its pixels piece by piece, its usual colour, and the numbers of the nine cells round it."""
    height, width = flat.shape[0] // CELL_SIDE, flat.shape[1] // CELL_SIDE
    seen = cv2.compare(cv2.extractChannel(flat, 3), 127, cv2.CMP_GT)  # type: ignore[call-overload]
    colours = cv2.transform(flat, _LUMA_AND_CHROMA)
    mean, spread = (values.ravel() for values in cv2.meanStdDev(colours, mask=seen))
    even = cv2.LUT(colours, _levels((_RAMP[:, None, None] - mean) / (np.linalg.norm(spread) + 6)))
    luma = cv2.extractChannel(colours, 0)
    detail = cv2.LUT(cv2.addWeighted(luma, 1, cv2.blur(luma, (5, 5)), -1, 128), _DETAIL)
    planes = cv2.merge([even, detail, cv2.LUT(luma, _levels(_RAMP / 128 - 1))])
    planes = cv2.copyTo(planes, seen, np.tile(np.tile(_UNSEEN, (flat.shape[1], 1)), (len(flat), 1, 1)))
    across = CELL_SIDE // PIECE_SIDE
    pieces = planes.reshape(height, across, PIECE_SIDE, width, across, PIECE_SIDE * CHANNELS)
    cells = pieces.transpose(0, 3, 1, 4, 2, 5).reshape(height * width, across, across, -1)
    spots = planes.reshape(height, CELL_SIDE, width, CELL_SIDE, CHANNELS)[:, 4:-3:4, :, 4:-3:4, [0, 1, 2, 4]]
    usual = np.sort(spots.transpose(0, 2, 4, 1, 3).reshape(height * width, 4, -1).astype(np.int32), axis=2)[..., 12]
    numbers = np.pad(np.arange(1, height * width + 1, dtype=np.int32).reshape(height, width), 1)  # 0 is no cell
    around = np.lib.stride_tricks.sliding_window_view(numbers, (3, 3)).reshape(-1, 9)
    return np.asarray(cells, np.int8), np.asarray(usual / UNIT, np.float32), around.copy()


def _levels(values: ArrayLike) -> NDArray[np.int8]:
    return np.clip(np.rint(np.multiply(values, UNIT)), -127, 127).astype(np.int8)


_RAMP = np.arange(256)
_DETAIL = _levels(2 * (_RAMP - 128) / (np.abs(_RAMP - 128) + 8))  # makes faint lines plain
_UNSEEN = _levels([0, 0, 0, 0, -2.5])


def close_ups(rgb: Pixels, lattice: Lattice, places: Points, sizes: Points) -> Pixels:
    """The print net's view of print at these (row, column) places, of these heights in cells."""
    halves = np.array([(0, 0.5), (0.5, 0)])
    axes = lattice.centres(places[:, None] + halves) - lattice.centres(places[:, None] - halves)
    axes *= (sizes * lattice.pitch * PRINT_REACH)[:, None, None] / np.linalg.norm(axes, axis=2, keepdims=True)
    side = 2 * PRINT_SIDE  # cut large and then halved, or thin strokes would fall between the samples
    steps = axes / side
    origins = lattice.centres(places) - steps.sum(axis=1) * (side - 1) / 2
    matrices = np.concatenate([steps.swapaxes(1, 2), origins[..., None]], axis=2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cuts = [cv2.warpAffine(rgb, to, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE) for to in matrices]
    strip = cv2.resize(np.concatenate(cuts), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(strip, np.uint8).reshape(-1, PRINT_SIDE, PRINT_SIDE, 3)
