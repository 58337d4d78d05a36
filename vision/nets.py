"""Running the shipped nets."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
DATA = Path(__file__).with_name("data")


@cache
def _loaded(name: str) -> tuple[cv2.dnn.Net, threading.Lock]:
    """A net keeps its input between two calls, so threads take turns at it."""
    return cv2.dnn.readNetFromONNX(np.fromfile(DATA / f"{name}.onnx", np.uint8)), threading.Lock()


def run(name: str, **inputs: NDArray[Any]) -> list[Floats]:
    net, turn = _loaded(name)
    with turn:
        for key, values in inputs.items():
            net.setInput(np.ascontiguousarray(values), key)
        return [np.array(output, np.float32) for output in net.forward(net.getUnconnectedOutLayersNames())]


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def log_odds(chances: Floats, most: float) -> Floats:
    """No net is believed beyond `most`."""
    chances = chances.clip(1e-6, 1 - 1e-6)
    return np.asarray(np.log(chances / (1 - chances)).clip(-most, most), np.float32)


def sigmoid(scores: Floats) -> Floats:
    return np.asarray((1 + np.tanh(scores / 2)) / 2, np.float32)
