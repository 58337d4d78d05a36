"""Running the shipped nets."""

import threading
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
DATA = Path(__file__).with_name("data")
BATCH = 128  # bounds the memory that a net keeps
# A net keeps its buffers at their largest. After an input of more values than this, it is loaded afresh.
LARGE_INPUT, LARGE_LINE = 1_200_000, 200_000

_loading = threading.Lock()
_nets: dict[str, tuple[cv2.dnn.Net, threading.Lock]] = {}


def load(*names: str) -> None:
    for name in names:
        _loaded(name)


def unload() -> None:
    """Frees their buffers. Each takes a few milliseconds to load again."""
    _nets.clear()


def _loaded(name: str) -> tuple[cv2.dnn.Net, threading.Lock]:
    """A net keeps its input between two calls, so threads take turns at it."""
    with _loading:
        net = _nets.get(name)
        if not net:
            data = np.fromfile(DATA / f"{name}.onnx", np.uint8)
            net = _nets[name] = cv2.dnn.readNetFromONNX(data), threading.Lock()
        return net


def run(name: str, **inputs: NDArray[Any]) -> list[Floats]:
    net, turn = _loaded(name)
    with turn:
        for key, values in inputs.items():
            net.setInput(np.ascontiguousarray(values), key)
            if values.size > (LARGE_LINE if name == "line" else LARGE_INPUT):
                _nets.pop(name, None)
        return [np.array(output, np.float32) for output in net.forward(net.getUnconnectedOutLayersNames())]


def run_on_patches(name: str, patches: Floats) -> Floats:
    """For a convolutional net. The patches' channels come last."""
    batches = (quartered(patches[start : start + BATCH]) for start in range(0, len(patches), BATCH))
    return np.concatenate([run(name, patches=batch)[0] for batch in batches])


def quartered(patches: Floats) -> Floats:
    """Each square of four pixels as one with four times the channels, which OpenCV convolves twice as fast."""
    count, side, _, channels = patches.shape
    squares = patches.reshape(count, side // 2, 2, side // 2, 2, channels)
    return np.ascontiguousarray(squares.transpose(0, 2, 4, 5, 1, 3)).reshape(count, -1, side // 2, side // 2)


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def log_odds(chances: Floats, most: float) -> Floats:
    """No net is believed beyond `most`."""
    chances = chances.clip(1e-6, 1 - 1e-6)
    return np.asarray(np.log(chances / (1 - chances)).clip(-most, most), np.float32)


def sigmoid(scores: Floats) -> Floats:
    return np.asarray((1 + np.tanh(scores / 2)) / 2, np.float32)
