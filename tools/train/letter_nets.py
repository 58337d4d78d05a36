"""The nets that see one small square: the shape net, the letter net and the print net."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import affine_grid, cross_entropy, grid_sample, pixel_unshuffle

from solve_shot.vision.cell_net import PRINT_HEADS
from solve_shot.vision.nets import Floats
from solve_shot.vision.writing.net import ACCENTS, CLASSES, PATCH_SIDE, SHAPE_SIDE, cell_inputs, shape_inputs
from tools.render.painter.typefaces import Typefaces
from tools.train.cell_examples import UNKNOWN, print_examples
from tools.train.fitting import Figures, Recipe
from tools.train.layers import convolution, recoloured, uniform
from tools.train.letter_examples import letter_examples, shape_example
from tools.train.stock import Lot, lot_of

Heads = dict[str, tuple[str, ...]]
LETTER_HEADS = {"class": CLASSES, "accent": ACCENTS}
LEVELS = 31  # an input is kept in bytes, of which this many make 1


class Architecture(NamedTuple):
    side: int
    channels: int
    convolutions: tuple[tuple[int, int], ...]  # each one's stride and output channels
    hidden: int


SHAPE_NET = Architecture(SHAPE_SIDE, 1, ((1, 16), (2, 32)), 128)
LETTER_NET = Architecture(PATCH_SIDE, 3, ((1, 24), (2, 48), (1, 48), (2, 96)), 160)


def _shapes(fonts: Typefaces, rng: Random) -> Lot:
    shapes, labels = lot_of([shape_example(rng, fonts) for _ in range(1000)])
    return _kept(shape_inputs(shapes)), labels


def _patches(examples: Callable[[Random, Typefaces], Lot], fonts: Typefaces, rng: Random) -> Lot:
    patches, labels = map(np.concatenate, zip(*(examples(rng, fonts) for _ in range(60)), strict=True))
    return _kept(cell_inputs(patches)), labels


def _kept(inputs: Floats) -> np.ndarray:
    return np.rint(inputs * LEVELS).astype(np.int8)


def _model(net: Architecture, heads: Heads) -> nn.Module:
    layers, channels, side = [], 4 * net.channels, net.side // 2
    for stride, width in net.convolutions:
        layers.append(convolution(channels, width, stride=stride))
        channels, side = width, side // stride
    model = nn.Sequential(*layers, nn.Flatten(), nn.Linear(channels * side * side, net.hidden), nn.ReLU())
    model.add_module("head", nn.Linear(net.hidden, sum(map(len, heads.values()))))
    return model


def _recipe(net: Architecture, heads: Heads, draw: Callable[[Typefaces, Random], Lot], **options: Any) -> Recipe:
    inputs = {"patches": torch.zeros(2, 4 * net.channels, net.side // 2, net.side // 2)}
    return Recipe(partial(_model, net, heads), draw, partial(_loss, heads), inputs, {0: "cells"}, 4096, **options)


def _loss(heads: Heads, model: nn.Module, patches: Tensor, labels: Tensor) -> tuple[Tensor, Figures]:
    """`labels` has a column for each head."""
    pictures = _nudged(patches.movedim(3, 1) / LEVELS)
    if pictures.shape[1] > 1:
        pictures = recoloured(_grained(pictures))
    inputs = pixel_unshuffle(pictures, 2).unflatten(1, (-1, 4)).transpose(1, 2).flatten(1, 2)  # as `nets.quartered`
    outputs = model(inputs).split(list(map(len, heads.values())), dim=1)
    loss, figures = 0, {}
    for name, scores, wanted in zip(heads, outputs, labels.long().T, strict=True):
        loss = loss + cross_entropy(scores, wanted, reduction="sum") / len(inputs)
        known = wanted != UNKNOWN
        figures[f"{name} wrong"] = ((scores.argmax(dim=1) != wanted) & known).sum() / known.sum()
    return loss, figures


def _nudged(pictures: Tensor) -> Tensor:
    """Most are moved and bent a little, so that no example is seen twice."""
    with torch.autocast(pictures.device.type, enabled=False):
        bend = 0.035 * torch.randn(len(pictures), 2, 3, device=pictures.device)
        matrices = torch.eye(2, 3, device=pictures.device) + bend * (uniform(0, 1, bend) < 0.7)
        grid = affine_grid(matrices, pictures.shape, align_corners=False)
        return grid_sample(pictures, grid, padding_mode="border", align_corners=False)


def _grained(pictures: Tensor) -> Tensor:
    grain = torch.randn_like(pictures[:, :1]) * uniform(-0.15, 0.15, pictures).relu()
    return pictures * uniform(0.9, 1.15, pictures) + torch.cat([grain, torch.zeros_like(pictures[:, 1:])], dim=1)


SHAPE = _recipe(SHAPE_NET, {"class": CLASSES}, _shapes, steps=18_000, reuse=24)
LETTER = _recipe(LETTER_NET, LETTER_HEADS, partial(_patches, letter_examples), steps=36_000, reuse=24)
PRINT = _recipe(LETTER_NET, PRINT_HEADS, partial(_patches, print_examples), steps=21_000, reuse=43, temperatures=[1.3])
