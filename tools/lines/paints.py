"""Colours, and marks that are no writing."""

import random

import cv2
import numpy as np

Colour = tuple[int, ...]


def random_colours(rng: random.Random) -> tuple[np.ndarray, np.ndarray]:
    """A ground and a pen that can be told apart, if only just."""
    while True:
        ground, pen = (random_colour(rng) for _ in "12")
        if rng.random() < 0.15:
            pen = ground + (pen - ground) * rng.uniform(0.15, 0.5)
        if abs((pen - ground) @ (0.3, 0.59, 0.11)) + 0.12 * np.ptp(pen - ground) > 26:
            return ground, pen


def random_colour(rng: random.Random) -> np.ndarray:
    if rng.random() < 0.5:
        return np.full(3, rng.choice([0, 255, 255 * rng.random()]), np.float32)
    return np.array([255 * rng.random() for _ in "rgb"], np.float32)


def scribble(rng: random.Random, canvas: np.ndarray, colour: int | tuple[float, ...]) -> None:
    height, width = canvas.shape[:2]
    one, other = ((rng.randrange(width), rng.randrange(height)) for _ in "12")
    thickness = rng.choice([1, 2, 2, 3, 4, -1])
    match rng.randrange(4):
        case 0:
            cv2.line(canvas, one, other, colour, abs(thickness), cv2.LINE_AA)
        case 1:
            cv2.rectangle(canvas, one, other, colour, thickness)
        case _:
            axes, start = (rng.randint(2, height), rng.randint(2, height // 2)), rng.randrange(360)
            cv2.ellipse(canvas, one, axes, rng.randrange(180), start, start + rng.randint(60, 400), colour, thickness)


def against(rng: random.Random, ground: Colour, least: float = 90) -> Colour:
    """A colour that is at least so much lighter or darker."""
    while abs(((colour := random_colour(rng)) - ground) @ (0.3, 0.59, 0.11)) < least:
        pass
    return tuple(map(int, colour))


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
