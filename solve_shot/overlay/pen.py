"""Smooth shapes and text on a plane that may lie at any slant in an image."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from solve_shot.overlay import lettering
from solve_shot.overlay.palette import Colour
from solve_shot.vision.lattice import Points, project

Pixels = NDArray[np.uint8]
Point = complex  # x + yj on the plane, so that turning is multiplying
Shape = NDArray[np.complex128]

CIRCLE: Shape = np.exp(2j * np.pi * np.arange(48) / 48)
_CORNERS = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
_ARCS = np.exp(0.5j * np.pi * (np.arange(4)[:, None] + np.linspace(0, 1, 7)))
_FRACTION_BITS = 4


def rounded(width: float, height: float, radius: float) -> Shape:
    """A box with round corners, centred on 0."""
    centres = _CORNERS.real * (width / 2 - radius) + 1j * _CORNERS.imag * (height / 2 - radius)
    return np.asarray(centres[:, None] + radius * _ARCS, np.complex128).ravel()


def blank(width: int, height: int, colour: Colour) -> Pixels:
    return np.frombuffer(bytearray(colour) * (width * height), np.uint8).reshape(height, width, 3)


class Pen(NamedTuple):
    """Lengths are in the plane's units. Each stroke touches only the pixels near it."""

    pixels: Pixels
    matrix: NDArray[np.float64]  # a homography from the plane to the pixels

    def zoomed(self, origin: Point, unit: Point) -> "Pen":
        """A pen for a smaller plane that lies on this one, turned if the unit is."""
        onto = [[unit.real, -unit.imag, origin.real], [unit.imag, unit.real, origin.imag], [0, 0, 1]]
        return Pen(self.pixels, self.matrix @ np.array(onto))

    def on_image(self, shape: ArrayLike) -> Points:
        return project(self.matrix, np.ascontiguousarray(shape, np.complex128).view(np.float64).reshape(-1, 2))

    def fill(self, shape: Shape, colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [_fixed(self.on_image(shape))], colour, cv2.LINE_AA, _FRACTION_BITS)

    def tint(self, shape: Shape, colour: Colour, opacity: float, keeping: np.ufunc | None = None) -> None:
        """`np.minimum` keeps dark letters as dark as they were, as a highlighter does; `np.maximum`, light ones."""
        points = self.on_image(shape)
        corner = np.maximum(points.min(axis=0).astype(int) - 2, 0)
        right, bottom = np.maximum(points.max(axis=0).astype(int) + 3, 0)
        if (region := self.pixels[corner[1] : bottom, corner[0] : right]).size:
            painted = cv2.fillPoly(region.copy(), [_fixed(points - corner)], colour, cv2.LINE_AA, _FRACTION_BITS)
            tinted = cv2.addWeighted(painted, opacity, region, 1 - opacity, 0)
            region[:] = keeping(tinted, region) if keeping else tinted

    def stroke(self, shape: Shape, width: float, colour: Colour, *, closed: bool = True) -> None:
        _, across, down = self._frame(shape[0])
        thickness = max(1, round(width * math.sqrt(abs(across) * abs(down))))
        points = _fixed(self.on_image(shape))
        cv2.polylines(self.pixels, [points], closed, colour, thickness, cv2.LINE_AA, _FRACTION_BITS)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self.fill(centre + radius * CIRCLE, colour)

    def text(self, centre: Point, text: str, size: float, colour: Colour, room: float = math.inf) -> None:
        """Centred, and smaller if it would be wider than the room."""
        size = min(size, room / max(lettering.width_of(text), 0.01))
        middle, across, down = self._frame(centre)
        scale = abs(down)
        mask, left, top = lettering.stamp(text, round(size * scale))
        across, down = across / scale, down / scale
        corner = middle + left * across + top * down
        if abs(across - 1) + abs(down - 1j) > 0.02:
            mask, corner = _slanted(mask, corner, across, down)
        self._press(mask, round(corner.real + 0.5), round(corner.imag + 0.5), colour)

    def reaches(self, point: Point) -> bool:
        pixel = self._frame(point)[0]
        return bool(0 <= pixel.real < self.pixels.shape[1] and 0 <= pixel.imag < len(self.pixels))

    def sample(self, shape: Shape) -> Pixels:
        """The colour at each of these points."""
        x, y = self.on_image(shape).astype(int).T
        return np.asarray(self.pixels[y.clip(0, len(self.pixels) - 1), x.clip(0, self.pixels.shape[1] - 1)])

    def ground(self, shape: Shape) -> Colour:
        """The median colour at these points."""
        red, green, blue = np.sort(self.sample(shape), axis=0)[len(shape) // 2].tolist()
        return red, green, blue

    def _frame(self, point: Point) -> tuple[complex, complex, complex]:
        """The point's pixel, and the pixels to one unit across and down from it."""
        (a, b, c), (d, e, f), (g, h, i) = self.matrix.tolist()
        x, y = float(point.real), float(point.imag)
        depth = g * x + h * y + i
        pixel = complex(a * x + b * y + c, d * x + e * y + f) / depth
        return pixel, (complex(a, d) - g * pixel) / depth, (complex(b, e) - h * pixel) / depth

    def _press(self, mask: NDArray[np.float32], x: int, y: int, colour: Colour) -> None:
        mask = mask[max(-y, 0) :, max(-x, 0) :]
        region = self.pixels[max(y, 0) :, max(x, 0) :][: mask.shape[0], : mask.shape[1]]
        if region.size:
            height, width = region.shape[:2]
            mask = mask[:height, :width]
            region[:] = cv2.blendLinear(blank(width, height, colour), region, mask, 1 - mask)


def _fixed(points: Points) -> NDArray[np.int32]:
    return np.asarray(np.rint(points * 2**_FRACTION_BITS), np.int32)


def _slanted(
    mask: NDArray[np.float32], corner: complex, across: complex, down: complex
) -> tuple[NDArray[np.float32], complex]:
    """The mask with its rows and columns along these directions, and its new corner."""
    height, width = mask.shape
    reach = np.array([0, width * across, height * down, width * across + height * down])
    shift = complex(reach.real.min(), reach.imag.min())
    matrix = np.array([[across.real, down.real, -shift.real], [across.imag, down.imag, -shift.imag]])
    size = math.ceil(np.ptp(reach.real)), math.ceil(np.ptp(reach.imag))
    return np.asarray(cv2.warpAffine(mask, matrix, size), np.float32), corner + shift
