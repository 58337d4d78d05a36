"""The convolutional nets: the shape net, the letter net, and the print net, which starts from the letter net."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from solve_shot.vision.nets import DATA, Floats, quartered
from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.net import ACCENTS, CLASSES, PATCH_SIDE, SHAPE_SIDE
from tools.train.cell_examples import UNKNOWN
from tools.train.export import load

LETTER_HEADS = {"class": CLASSES, "accent": ACCENTS}


class Architecture(NamedTuple):
    side: int
    channels: int
    convolutions: tuple[tuple[int, int], ...]  # each one's stride and output channels
    hidden: int


SHAPE_NET = Architecture(SHAPE_SIDE, 1, ((1, 16), (2, 32)), 128)
LETTER_NET = Architecture(PATCH_SIDE, 3, ((1, 24), (2, 48), (1, 48), (2, 96)), 160)


def build(net: Architecture) -> nn.Sequential:
    layers, channels, side = [], 4 * net.channels, net.side // 2
    for stride, width in net.convolutions:
        layers += [nn.Conv2d(channels, width, 3, stride, 1), nn.ReLU()]
        channels, side = width, side // stride
    model = nn.Sequential(*layers, nn.Flatten(), nn.Linear(channels * side * side, net.hidden), nn.ReLU())
    model.add_module("head", nn.Linear(net.hidden, len(CLASSES) + len(ACCENTS)))
    return model


def from_letter_net(heads: dict[str, tuple[str, ...]]) -> nn.Sequential:
    """The shipped letter net, which already knows strokes, with new heads."""
    load(model := build(LETTER_NET), DATA / "letter.onnx")
    model[0].requires_grad_(False)
    model.head = nn.Linear(LETTER_NET.hidden, sum(map(len, heads.values())))
    return model


def recoloured(patches: Pixels, rng: np.random.Generator) -> Pixels:
    """Half of the patches in negative, and all with their channels in a new order."""
    return np.where(rng.random((len(patches), 1, 1, 1)) < 0.5, patches, ~patches)[..., rng.permutation(3)]


def patch_loss(
    model: nn.Module, heads: dict[str, tuple[str, ...]], inputs: Floats, labels: NDArray[np.int8]
) -> tuple[Tensor, dict[str, float]]:
    """`labels` has a column for each head."""
    outputs = model(torch.from_numpy(quartered(inputs))).split(list(map(len, heads.values())), dim=1)
    loss, figures = torch.zeros(()), {}
    for name, scores, wanted in zip(heads, outputs, torch.from_numpy(labels).long().T, strict=True):
        loss = loss + cross_entropy(scores, wanted, reduction="sum") / len(inputs)
        known = wanted != UNKNOWN
        figures[f"{name} wrong"] = float((scores.argmax(dim=1) != wanted)[known].sum() / known.sum().clamp(min=1))
    return loss, figures
