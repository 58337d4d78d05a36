"""Colours as a person would compare them."""

import cv2
import numpy as np

from solve_shot.vision.picture import Pixels

Colour = tuple[int, int, int]  # red, green, blue


def usual_colour(pixels: Pixels) -> Colour:
    red, green, blue = np.median(pixels.reshape(-1, 3), axis=0).round().astype(int).tolist()
    return red, green, blue


def lab(colour: Colour) -> tuple[float, float, float]:
    """Lightness from 0 to 100, and two axes of tint on the same scale."""
    lightness, a, b = cv2.cvtColor(np.array([[colour]], np.float32) / 255, cv2.COLOR_RGB2LAB)[0, 0].tolist()
    return lightness, a, b


def difference(first: Colour, second: Colour) -> float:
    """About 2 can just be seen, and 10 is plain."""
    return float(np.linalg.norm(np.subtract(lab(first), lab(second))))
