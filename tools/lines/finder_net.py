"""The net that finds words, and its loss."""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, interpolate

from solve_shot.vision.writing.word_finder import STEP_ACROSS, STEP_DOWN, detail_of, inputs_of, maps_of
from tools.lines.canvases import crowded
from tools.render.painter.typefaces import Typefaces
from tools.train.fitting import Figures, Recipe
from tools.train.layers import convolution, recoloured, uniform
from tools.train.stock import Lot, lot_of

LEVELS = 80  # an input is kept in bytes, of which this many make 1


class FinderNet(nn.Module):
    """Looks at a quarter, an eighth and a sixteenth of the size, and adds what it sees on the way back."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(3, 16, 4, 4, 0), convolution(16, 16))
        self.middle = nn.Sequential(convolution(16, 32, stride=2), convolution(32, 32))
        self.coarse = nn.Sequential(convolution(32, 64, stride=2), convolution(64, 32))
        self.back = convolution(32, 16)
        self.last = convolution(16, 16)
        self.head = nn.Conv2d(16, 3 * STEP_ACROSS // STEP_DOWN, 1)

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(pixels)
        middle = self.middle(fine)
        middle = middle + interpolate(self.coarse(middle), scale_factor=2)
        return self.head(self.last(fine + interpolate(self.back(middle), scale_factor=2)))


def _canvases(fonts: Typefaces, rng: Random) -> Lot:
    canvases = (crowded(rng, fonts) for _ in range(24))
    return lot_of([(np.rint(inputs_of(detail_of(rgb)) * LEVELS).astype(np.int8), maps) for rgb, maps in canvases])


def _loss(model: FinderNet, inputs: Tensor, wanted: Tensor) -> tuple[Tensor, Figures]:
    maps, wanted = maps_of(model(recoloured(inputs * uniform(0.85, 1.15, inputs) / LEVELS)).float()), wanted.float()
    middles = wanted[:, :1] > 0.4
    reaching = ((maps[:, 1:] - wanted[:, 1:].clamp(0.5).log()).abs() * middles).sum() / (middles.sum() + 50)
    finding = binary_cross_entropy_with_logits(maps[:, 0], wanted[:, 0])
    return finding + 0.15 * reaching, {"finding": finding, "reaching": reaching}


_INPUTS = {"pixels": torch.zeros(1, 3, 64, 64)}
WORDS = Recipe(FinderNet, _canvases, _loss, _INPUTS, {2: "height", 3: "width"}, 128, steps=8_700, reuse=36, rate=4e-3)
