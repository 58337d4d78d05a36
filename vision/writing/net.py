"""The two nets that read single letters, and the form of their inputs. `tools/train` makes their weights.

The shape net sees one connected component's own mask, and is cheap enough to try on everything in an image.
The letter net sees the colour patch around a letter, with whatever the game has drawn over and under it.
"""

import string

import cv2
import numpy as np

from solve_shot.vision.nets import Floats as Floats
from solve_shot.vision.nets import run_on_patches, softmax
from solve_shot.vision.picture import Pixels

CLASSES = (*string.ascii_uppercase, *string.ascii_lowercase, "QU", "several", "slash", "digit", "nothing")
QU, SEVERAL, SLASH, DIGIT, NOTHING = range(52, 57)
# None, then the combining grave, acute, circumflex, tilde, diaeresis, ring, cedilla, slash and tie.
ACCENTS = ("", "\u0300", "\u0301", "\u0302", "\u0303", "\u0308", "\u030a", "\u0327", "\u0338", "\u0361")
COMPOSED = {"O\u0338": "Ø", "A\u0361": "Æ"}  # Unicode gives these two no parts

SHAPE_SIDE = 20
PATCH_SIDE = 32  # a patch is two capital letters high
_LUMA_AND_CHROMA = np.array([[0.3, 0.59, 0.11], [0.35, -0.35, 0], [0.17, 0.17, -0.34]], np.float32).T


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
    return softmax(_scores("shape", shape_inputs(shapes), len(CLASSES)))


def classify_patches(patches: Pixels) -> tuple[Floats, Floats]:
    """Each patch's chances of being each of CLASSES, and of bearing each of ACCENTS."""
    scores = _scores("letter", cell_inputs(patches), len(CLASSES + ACCENTS))
    return softmax(scores[:, : len(CLASSES)]), softmax(scores[:, len(CLASSES) :])


def _scores(name: str, inputs: Floats, count: int) -> Floats:
    return run_on_patches(name, inputs) if len(inputs) else np.zeros((0, count), np.float32)
