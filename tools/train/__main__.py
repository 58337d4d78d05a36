"""python -m tools.train NET: writes that net's weights into the package. docs/data.md lists what it needs."""

import argparse
from collections.abc import Callable
from functools import partial
from random import Random

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from solve_shot.vision.cell_net import CELL_SIDE, PRINT_HEADS, board_inputs
from solve_shot.vision.nets import DATA, Floats, quartered
from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing.net import cell_inputs, shape_inputs
from tools.train import letter_nets
from tools.train.board_net import BoardNet, board_loss
from tools.train.cell_examples import board_example, print_examples
from tools.train.export import export
from tools.train.fitting import fit
from tools.train.fonts import Typefaces, painter_fonts
from tools.train.letter_examples import cell_example, shape_example
from tools.train.letter_nets import LETTER_HEADS, LETTER_NET, SHAPE_NET, patch_loss

BOARDS, PATCHES = 16, 256  # in a batch
_NUMBERS = np.random.default_rng(0)


def train_board_net(share: float) -> None:
    rng, fonts, model = Random(0), painter_fonts(), BoardNet()
    boards = [board_example(rng, fonts) for _ in range(int(40_000 * share))]
    pixels, colours, around = map(torch.from_numpy, board_inputs(np.zeros((3 * CELL_SIDE, 4 * CELL_SIDE, 4), np.uint8)))
    save = partial(export, model, {"pixels": pixels.float(), "colours": colours, "around": around}, DATA / "board.onnx")
    fit(model, lambda: board_loss(model, rng.sample(boards, BOARDS), rng), int(6000 * share), 4e-3, save)


def train_print_net(share: float) -> None:
    rng, fonts = Random(0), painter_fonts()
    boards = [print_examples(rng, fonts) for _ in range(int(18_000 * share))]
    patches, labels = map(np.concatenate, zip(*boards, strict=True))
    model = letter_nets.from_letter_net(PRINT_HEADS)
    _fit_patches("print", model, PRINT_HEADS, _in_new_colours, patches, labels, int(2500 * share))


def train_letter_net(share: float) -> None:
    patches, labels = _letter_examples(cell_example, int(500_000 * share))
    model = letter_nets.build(LETTER_NET)
    _fit_patches("letter", model, LETTER_HEADS, _in_new_colours, patches, labels, int(12_000 * share))


def train_shape_net(share: float) -> None:
    shapes, labels = _letter_examples(shape_example, int(250_000 * share))
    _fit_patches("shape", letter_nets.build(SHAPE_NET), LETTER_HEADS, shape_inputs, shapes, labels, int(5000 * share))


def _letter_examples(example: Callable[..., tuple[Pixels, int, int]], count: int) -> tuple[Pixels, NDArray[np.int8]]:
    rng, fonts = Random(0), Typefaces()
    images, *labels = zip(*(example(rng, fonts) for _ in range(count)), strict=True)
    return np.array(images), np.array(labels, np.int8).T


def _in_new_colours(patches: Pixels) -> Floats:
    return cell_inputs(letter_nets.recoloured(patches, _NUMBERS))


def _fit_patches(
    name: str,
    model: nn.Module,
    heads: dict[str, tuple[str, ...]],
    inputs: Callable[[Pixels], Floats],
    patches: Pixels,
    labels: NDArray[np.int8],
    steps: int,
) -> None:
    def loss() -> tuple[torch.Tensor, dict[str, float]]:
        batch = _NUMBERS.integers(len(patches), size=PATCHES)
        return patch_loss(model, heads, inputs(patches[batch]), labels[batch])

    sample = {"patches": torch.from_numpy(quartered(inputs(patches[:2])))}
    fit(model, loss, steps, 2e-3, partial(export, model, sample, DATA / f"{name}.onnx"))


NETS = {"shape": train_shape_net, "letter": train_letter_net, "print": train_print_net, "board": train_board_net}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=NETS)
    parser.add_argument("--share", type=float, default=1.0, help="train on this share of the examples, for a quick try")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    NETS[arguments.net](arguments.share)
