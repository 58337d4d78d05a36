"""What cameras, scalers and messengers do to a picture."""

from random import Random

import cv2
import numpy as np

from solve_shot.vision.picture import Pixels


def compressed(rgb: Pixels, quality: int) -> Pixels:
    return cv2.imdecode(cv2.imencode(".jpg", rgb, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)


def worn(rng: Random, rgb: Pixels, height: float) -> Pixels:
    """Now and then shaken, sharpened, striped, jagged or dimmed. `height` is that of its writing, in pixels."""
    if rng.random() > 0.2:
        return rgb
    return rng.choice([_shaken, _sharpened, _sharpened, _striped, _jagged, _dimmed])(rng, rgb, height)


def _shaken(rng: Random, rgb: Pixels, height: float) -> Pixels:
    path, turn, reach = np.zeros((9, 9), np.float32), rng.uniform(0, np.pi), min(4, height * rng.uniform(0.04, 0.12))
    for step in np.linspace(-reach, reach, 9):
        path[4 + round(step * np.sin(turn)), 4 + round(step * np.cos(turn))] += 1 / 9
    return cv2.filter2D(rgb, -1, path)


def _sharpened(rng: Random, rgb: Pixels, _: float) -> Pixels:
    amount = rng.uniform(0.4, 1.8)
    return cv2.addWeighted(rgb, 1 + amount, cv2.GaussianBlur(rgb, (0, 0), rng.uniform(0.7, 2)), -amount, 0)


def _striped(rng: Random, rgb: Pixels, _: float) -> Pixels:
    """The moiré of a photographed screen."""
    down, across = (np.arange(side, dtype=np.float32) * rng.gauss(0, 0.8) for side in rgb.shape[:2])
    light = (235 + rng.uniform(5, 20) * np.sin(down[:, None] + across)).astype(np.uint8)
    return cv2.multiply(rgb, cv2.merge([light] * 3), scale=1 / 255)


def _jagged(rng: Random, rgb: Pixels, height: float) -> Pixels:
    scale = min(1, max(rng.uniform(0.5, 0.9), 9 / height))
    small = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(small, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)


def _dimmed(rng: Random, rgb: Pixels, _: float) -> Pixels:
    left = rng.uniform(0.4, 0.8)
    return cv2.convertScaleAbs(rgb, alpha=left, beta=rng.choice([0, 0, 128, 255]) * (1 - left))
