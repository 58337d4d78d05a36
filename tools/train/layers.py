"""What the nets share."""

import math

import torch
from torch import Tensor, nn


def convolution(inputs: int, outputs: int, kernel: object = 3, stride: object = 1, padding: object = 1) -> nn.Module:
    """The export folds the normalisation into the weights."""
    layer = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU())


def uniform(low: float, high: float, like: Tensor) -> Tensor:
    """A number for each example, in a shape that spreads over it."""
    return torch.empty((len(like), *[1] * (like.ndim - 1)), device=like.device).uniform_(low, high)


def hues_turned(first: Tensor, second: Tensor, turn: Tensor) -> tuple[Tensor, Tensor]:
    """Two channels of chroma, turned by a share of the circle."""
    cos, sin = torch.cos(2 * math.pi * turn), torch.sin(2 * math.pi * turn)
    return cos * first - sin * second, sin * first + cos * second


def recoloured(pictures: Tensor) -> Tensor:
    """Pictures of luma and chroma, in new hues and half of them in negative."""
    luma, *chroma = pictures.split(1, dim=1)
    pictures = torch.cat([luma, *hues_turned(*chroma, uniform(0, 1, luma))], dim=1)
    return pictures * uniform(-1, 1, luma).sign()
