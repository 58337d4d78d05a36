"""The print net and its loss. It starts from the letter net, which already knows strokes."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from solve_shot.vision.cell_net import PRINT_HEADS
from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.net import cell_inputs
from tools.train.cell_examples import UNKNOWN

SIZES = [len(classes) for classes in PRINT_HEADS.values()]


def print_net(letter_net: nn.Sequential) -> nn.Sequential:
    *body, last = letter_net
    body[0].requires_grad_(False)
    model = nn.Sequential(*body)
    model.add_module("head", nn.Linear(last.weight.shape[1], sum(SIZES)))
    return model


def print_loss(
    model: nn.Module, patches: Pixels, labels: NDArray[np.int8], rng: np.random.Generator
) -> tuple[Tensor, dict[str, float]]:
    patches = np.where(rng.random((len(patches), 1, 1, 1)) < 0.5, patches, ~patches)[..., rng.permutation(3)]
    outputs = model(torch.from_numpy(cell_inputs(patches)).permute(0, 3, 1, 2)).split(SIZES, dim=1)
    loss, figures = torch.zeros(()), {}
    for name, scores, wanted in zip(PRINT_HEADS, outputs, torch.from_numpy(labels).long().T, strict=True):
        loss = loss + cross_entropy(scores, wanted, reduction="sum") / len(patches)
        known = wanted != UNKNOWN
        figures[f"{name} wrong"] = float((scores.argmax(dim=1) != wanted)[known].sum() / known.sum().clamp(min=1))
    return loss, figures
