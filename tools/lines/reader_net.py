"""The net that reads a line, and its loss."""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, ctc_loss

from solve_shot.vision.writing.line_net import FRAME_WIDTH, NONE, STRIDE, STRIP_HEIGHT, SYMBOLS
from tools.lines.examples import STORED_SCALE, Example, example
from tools.render.painter.typefaces import Typefaces
from tools.train.fitting import Figures, Recipe
from tools.train.layers import convolution, uniform
from tools.train.stock import Lot, lot_of, packed

ROW = 512  # pixels: strips are learnt from side by side, as they are read
GAP = 28
WIDTH = 144
OUTPUTS = len(SYMBOLS) + 2


class LineNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            convolution(1, 24, 6, 2, 2),
            convolution(24, 48, stride=2),
            convolution(48, 72, stride=(2, 1)),
            convolution(72, WIDTH, 3, 1, (0, 1)),
        )
        self.context = nn.ModuleList(convolution(WIDTH, WIDTH, (1, 3), 1, (0, 1)) for _ in range(3))
        self.head = nn.Conv2d(WIDTH, STRIDE // FRAME_WIDTH * OUTPUTS, 1)

    def forward(self, strips: Tensor) -> Tensor:
        features = self.shapes(strips)
        for context in self.context:
            features = features + context(features)
        return self.head(features)


def _rows(fonts: Typefaces, rng: Random) -> Lot:
    examples = [drawn for _ in range(500) if (drawn := example(rng, fonts)).strip.shape[1] + GAP <= ROW]
    groups = packed([drawn.strip.shape[1] + GAP for drawn in examples], ROW)
    return lot_of([_row(rng, [examples[number] for number in group]) for group in groups])


def _row(rng: Random, examples: list[Example]) -> Example:
    strip, marks = np.zeros((STRIP_HEIGHT, ROW), np.int8), np.full((ROW // FRAME_WIDTH, 3), -1, np.int8)
    start = 0
    for drawn in examples:
        left, width = start + rng.randrange(8), drawn.strip.shape[1]
        strip[:, left : left + width] = drawn.strip
        marks[left // FRAME_WIDTH :][: len(drawn.marks)] = drawn.marks
        start += width + GAP
    symbols = [symbol for drawn in examples for symbol in drawn.symbols]
    return Example(strip, np.array(symbols + [NONE] * (len(marks) - len(symbols)), np.int8), marks)


def _loss(model: LineNet, strips: Tensor, symbols: Tensor, marks: Tensor) -> tuple[Tensor, Figures]:
    lengths = (symbols != NONE).sum(dim=1).tolist()
    scores = model(_warped(strips[:, None] * uniform(0.8, 1.2, strips[:, None]) / STORED_SCALE))
    scores = scores[:, :, 0].transpose(1, 2).reshape(len(strips), -1, OUTPUTS).float()
    logs, frames = scores[..., :-2].log_softmax(2).transpose(0, 1), [scores.shape[1]] * len(strips)
    reading = ctc_loss(logs, symbols[:, : max(lengths)].long(), frames, lengths, reduction="sum", zero_infinity=True)
    flags = marks[..., :2].float()
    marking = binary_cross_entropy_with_logits(scores[..., -2:], flags.clamp(0), (flags >= 0).float(), reduction="sum")
    # By itself, CTC may give a symbol some way from where it stands.
    own = marks[..., 2].flatten().long().clamp(0) - 1
    placing = cross_entropy(scores[..., 1:-2].flatten(0, 1), own, ignore_index=-1, reduction="sum")
    count = sum(lengths)
    return (reading + 0.04 * marking + 0.02 * placing) / count, {"reading": reading / count, "marking": marking / count}


def _warped(strips: Tensor) -> Tensor:
    """Each row is a little higher, lower, bolder or fainter, so that no example is seen twice."""
    shift = uniform(-0.4, 0.4, strips)
    strips = strips.lerp(torch.where(shift > 0, strips.roll(1, 2), strips.roll(-1, 2)), shift.abs())
    return strips.sign() * strips.abs() ** uniform(0.8, 1.25, strips)


_INPUTS = {"pixels": torch.zeros(1, 1, STRIP_HEIGHT, 64)}
LINE = Recipe(LineNet, _rows, _loss, _INPUTS, {2: "height", 3: "width"}, 384, steps=16_000, reuse=11)
