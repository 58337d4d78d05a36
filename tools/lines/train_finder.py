"""python -m tools.lines.train_finder: writes the word finder's weights into the package."""

import random

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, interpolate

from solve_shot.vision.writing.word_finder import STEP_ACROSS, STEP_DOWN, detail_of, inputs_of, maps_of
from tools.lines.canvases import Canvas, canvas
from tools.lines.learning import export, layer, learn, main
from tools.lines.typefaces import TRAINING

CANVASES = 7000
PASSES = 5
BATCH = 4


class FinderNet(nn.Module):
    """Looks at a quarter, an eighth and a sixteenth of the size, and adds what it sees on the way back."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 4, 4, 0), layer(32, 24, 3, 1, 1))
        self.middle = nn.Sequential(layer(24, 40, 3, 2, 1), layer(40, 40, 3, 1, 1))
        self.coarse = nn.Sequential(layer(40, 48, 3, 2, 1), layer(48, 40, 3, 1, 1))
        self.back = layer(40, 24, 3, 1, 1)
        self.last = nn.Sequential(layer(24, 24, 3, 1, 1), nn.Conv2d(24, 3 * STEP_ACROSS // STEP_DOWN, 1))

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pixels)
        middle = self.middle(fine)
        middle = middle + interpolate(self.coarse(middle), scale_factor=2)
        return self.last(fine + interpolate(self.back(middle), scale_factor=2))


def recoloured(pixels: np.ndarray, rng: random.Random) -> np.ndarray:
    pixels = pixels[..., rng.sample(range(3), 3)]
    return np.ascontiguousarray(~pixels if rng.random() < 0.5 else pixels)


def loss_of(model: FinderNet, batch: list[Canvas], rng: random.Random) -> torch.Tensor:
    inputs = np.stack([inputs_of(detail_of(recoloured(pixels, rng))) for pixels, _ in batch])
    maps, wanted = (
        maps_of(model(torch.from_numpy(inputs))),
        torch.from_numpy(np.stack([maps for _, maps in batch])).float(),
    )
    middles = wanted[:, :1] > 0.4
    reaching = ((maps[:, 1:] - wanted[:, 1:].clamp(0.5).log()).abs() * middles).sum() / (middles.sum() + 50)
    return binary_cross_entropy_with_logits(maps[:, 0], wanted[:, 0]) + 0.15 * reaching


def train(count: int) -> None:
    rng, model = random.Random(0), FinderNet()
    canvases = [canvas(rng, TRAINING) for _ in range(count)]
    order = [chosen for _ in range(PASSES) for chosen in rng.sample(canvases, count)]
    steps = len(order) // BATCH
    losses = (loss_of(model, order[BATCH * step :][:BATCH], rng) for step in range(steps))
    learn(model, losses, steps, rate=8e-3, steepest=1)
    export(model, (1, 3, 64, 64), "words")


if __name__ == "__main__":
    main(train, CANVASES, __doc__)
