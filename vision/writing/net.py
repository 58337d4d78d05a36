"""The two small convolutional nets, and the form of their inputs. `tools/train` makes their weights.

The shape net sees one connected component's own mask, and is cheap enough to try on everything in an image.
The cell net sees the colour patch around a letter, with whatever the game has drawn over and under it.
"""

import string
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from solve_shot.vision.picture import Pixels

Floats = NDArray[np.float32]

CLASSES = (*string.ascii_uppercase, *string.ascii_lowercase, "QU", "several", "slash", "digit", "nothing")
QU, SEVERAL, SLASH, DIGIT, NOTHING = range(52, 57)
# None, then the combining grave, acute, circumflex, tilde, diaeresis, ring and cedilla.
ACCENTS = ("", "\u0300", "\u0301", "\u0302", "\u0303", "\u0308", "\u030a", "\u0327")

SHAPE_SIDE = 20
PATCH_SIDE = 32  # a patch is two capital letters high
_BATCH = 128  # small enough to stay in the processor's cache
_LUMA_AND_CHROMA = np.array([[0.3, 0.59, 0.11], [0.35, -0.35, 0], [0.17, 0.17, -0.34]], np.float32).T


class Architecture(NamedTuple):
    name: str
    side: int
    channels: int
    convolutions: tuple[tuple[int, int, int], ...]  # each one's kernel size, stride and output channels
    hidden: int

    @property
    def weights_file(self) -> Path:
        return Path(__file__).with_name("data") / f"{self.name}.npz"


SHAPE_NET = Architecture("shape", SHAPE_SIDE, 1, ((5, 2, 16), (3, 2, 32)), 128)
CELL_NET = Architecture("cell", PATCH_SIDE, 3, ((5, 2, 24), (3, 2, 48), (3, 1, 48), (3, 2, 96)), 160)


def shape_of(mask: Pixels) -> Pixels:
    """A component's tight mask, centred in the shape net's square."""
    height, width = mask.shape
    scale = SHAPE_SIDE / max(height, width)
    height, width = max(1, round(height * scale)), max(1, round(width * scale))
    top, left = (SHAPE_SIDE - height) // 2, (SHAPE_SIDE - width) // 2
    square = np.zeros((SHAPE_SIDE, SHAPE_SIDE), np.uint8)
    square[top : top + height, left : left + width] = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    return square


def shape_inputs(shapes: Pixels) -> Floats:
    return shapes[..., None].astype(np.float32) / np.float32(255)


def cell_inputs(patches: Pixels) -> Floats:
    """Patches with the contrast at their middles made even."""
    colours = patches.astype(np.float32) @ _LUMA_AND_CHROMA
    middle = colours[:, 6:-6, 6:-6].reshape(len(patches), -1, 3)
    mean = middle.mean(axis=1, keepdims=True)
    spread = np.sqrt(np.square(middle - mean).mean(axis=(1, 2)) * 3) + 3
    return np.asarray(((colours - mean[:, None]) / spread[:, None, None, None]).clip(-4, 4), np.float32)


def classify_shapes(shapes: Pixels) -> Floats:
    """Each shape's chances of being each of CLASSES."""
    return _softmax(_run(SHAPE_NET, shape_inputs(shapes))[:, : len(CLASSES)])


def classify_patches(patches: Pixels) -> tuple[Floats, Floats]:
    """Each patch's chances of being each of CLASSES, and of bearing each of ACCENTS."""
    outputs = _run(CELL_NET, cell_inputs(patches))
    return _softmax(outputs[:, : len(CLASSES)]), _softmax(outputs[:, len(CLASSES) :])


@cache
def _layers(net: Architecture) -> list[tuple[Floats, Floats]]:
    with np.load(net.weights_file) as arrays:
        values = [arrays[name].astype(np.float32) for name in arrays.files]
    return list(zip(values[::2], values[1::2], strict=True))


def _run(net: Architecture, inputs: Floats) -> Floats:
    *convolutions, hidden, last = _layers(net)
    outputs = [np.zeros((0, len(last[1])), np.float32)]
    for start in range(0, len(inputs), _BATCH):
        x = inputs[start : start + _BATCH]
        for (weights, bias), (size, stride, _) in zip(convolutions, net.convolutions, strict=True):
            margin = (size // 2, size // 2)
            windows = sliding_window_view(np.pad(x, ((0, 0), margin, margin, (0, 0))), (size, size), axis=(1, 2))
            windows = windows[:, ::stride, ::stride].transpose(0, 1, 2, 4, 5, 3)
            x = np.maximum(windows.reshape(-1, len(weights)) @ weights + bias, 0).reshape(*windows.shape[:3], -1)
        outputs.append(np.maximum(x.reshape(len(x), -1) @ hidden[0] + hidden[1], 0) @ last[0] + last[1])
    return np.concatenate(outputs)


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))
