"""python -m tools.lines.train_reader: writes the line net's weights into the package."""

import random
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, ctc_loss

from solve_shot.vision.writing.line_net import FRAME_WIDTH, STRIDE, STRIP_HEIGHT, SYMBOLS
from tools.lines.examples import STORED_SCALE, Example, example
from tools.lines.learning import export, layer, learn, main
from tools.lines.typefaces import TRAINING

EXAMPLES = 160_000
PASSES = 2
BATCH = 24
WIDTH = 144
OUTPUTS = len(SYMBOLS) + 2


class LineNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            layer(1, 24, 6, 2, 2), layer(24, 48, 3, 2, 1), layer(48, 72, 3, (2, 1), 1), layer(72, WIDTH, 3, 1, (0, 1))
        )
        self.context = nn.ModuleList(layer(WIDTH, WIDTH, (1, 3), 1, (0, 1)) for _ in range(3))
        self.last = nn.Conv2d(WIDTH, STRIDE // FRAME_WIDTH * OUTPUTS, 1)

    def forward(self, strips: torch.Tensor) -> torch.Tensor:
        features = self.shapes(strips)
        for context in self.context:
            features = features + context(features)
        return self.last(features)


def batches(examples: list[Example], rng: random.Random) -> Iterator[list[Example]]:
    """Strips of about one width go together."""
    ordered = sorted(examples, key=lambda example: example.strip.shape[1] + rng.uniform(0, 6))
    for start in rng.sample(range(0, len(ordered) - BATCH + 1, BATCH), len(ordered) // BATCH):
        yield ordered[start : start + BATCH]


def loss_of(model: LineNet, batch: list[Example], rng: random.Random) -> torch.Tensor:
    width = (max(example.strip.shape[1] for example in batch) + 15) // 8 * 8
    strips = np.zeros((len(batch), 1, STRIP_HEIGHT, width), np.float32)
    marks = np.full((width // FRAME_WIDTH, len(batch), 2), -1, np.float32)
    for place, (strip, _, own) in enumerate(batch):
        left = rng.randrange(8)
        strips[place, 0, :, left : left + strip.shape[1]] = strip * (rng.uniform(0.8, 1.2) / STORED_SCALE)
        marks[left // FRAME_WIDTH :][: len(own), place] = own
    scores = model(torch.from_numpy(strips))[:, :, 0].transpose(1, 2).reshape(len(batch), -1, OUTPUTS).transpose(0, 1)
    symbols = torch.tensor([symbol for example in batch for symbol in example.symbols], dtype=torch.long)
    lengths = [len(scores)] * len(batch), [len(example.symbols) for example in batch]
    reading = ctc_loss(scores[..., :-2].log_softmax(2), symbols, *lengths, reduction="sum", zero_infinity=True)
    targets = torch.from_numpy(marks)
    marking = binary_cross_entropy_with_logits(scores[..., -2:], targets.clamp(0), targets >= 0, reduction="sum")
    return (reading + 0.04 * marking) / len(batch)


def train(count: int) -> None:
    rng, model = random.Random(0), LineNet()
    examples = [example(rng, TRAINING) for _ in range(count)]
    losses = (loss_of(model, batch, rng) for _ in range(PASSES) for batch in batches(examples, rng))
    learn(model, losses, PASSES * (count // BATCH), rate=3e-3, steepest=30)
    export(model, (1, 1, STRIP_HEIGHT, 64), "line")


if __name__ == "__main__":
    main(train, EXAMPLES, __doc__)
