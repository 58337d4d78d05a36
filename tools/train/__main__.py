"""python -m tools.train shape|cell: writes that net's weights into the package. docs/data.md lists what it needs."""

import argparse
import random
import time

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from solve_shot.vision.writing.net import ACCENTS, CELL_NET, CLASSES, SHAPE_NET, Architecture, cell_inputs, shape_inputs
from tools.train.examples import cell_example, shape_example
from tools.train.fonts import Typefaces

BATCH = 128
# Each net's architecture, examples, inputs, number of examples and passes over them.
RECIPES = {
    "shape": (SHAPE_NET, shape_example, shape_inputs, 250_000, 5),
    "cell": (CELL_NET, cell_example, cell_inputs, 500_000, 6),
}


def build(net: Architecture) -> nn.Sequential:
    layers, channels, side = [], net.channels, net.side
    for size, stride, width in net.convolutions:
        layers += [nn.Conv2d(channels, width, size, stride, size // 2, bias=False), nn.BatchNorm2d(width), nn.ReLU()]
        channels, side = width, side // stride
    hidden = [nn.Linear(channels * side * side, net.hidden, bias=False), nn.BatchNorm1d(net.hidden), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), *hidden, nn.Linear(net.hidden, len(CLASSES) + len(ACCENTS)))


def export(model: nn.Sequential, net: Architecture) -> None:
    """Folds each normalisation into its layer, and orders the weights for inputs whose channels come last."""
    arrays = []
    for place, layer in enumerate(model.eval()):
        if isinstance(layer, nn.Conv2d):
            layer = nn.utils.fuse_conv_bn_eval(layer, model[place + 1])
            weights = layer.weight.permute(2, 3, 1, 0).flatten(0, 2)
        elif layer is model[-1]:
            weights = layer.weight.T
        elif isinstance(layer, nn.Linear):
            layer = nn.utils.fuse_linear_bn_eval(layer, model[place + 1])
            weights = layer.weight.view(net.hidden, net.convolutions[-1][2], -1).permute(2, 1, 0).flatten(0, 1)
        else:
            continue
        arrays += [values.detach().numpy().astype(np.float16) for values in (weights, layer.bias)]
    np.savez(net.weights_file, *arrays)


def recoloured(patches: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Half of the patches in negative, so that each pass sees new colours."""
    return np.where(rng.random((len(patches), 1, 1, 1)) < 0.5, patches, ~patches)


def train(name: str, share: float) -> None:
    net, example, inputs, count, passes = RECIPES[name]
    count, started = int(count * share), time.process_time()
    fonts, rng, shuffler = Typefaces(), random.Random(0), np.random.default_rng(0)
    images, *targets = map(np.array, zip(*(example(rng, fonts) for _ in range(count)), strict=True))
    labels, accents = map(torch.from_numpy, targets)

    torch.manual_seed(0)
    model = build(net)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, passes * (count // BATCH), pct_start=0.15)
    for number in range(1, passes + 1):
        right = 0
        model.train()
        for batch in shuffler.permutation(count)[: count - count % BATCH].reshape(-1, BATCH):
            pixels = recoloured(images[batch], shuffler) if net is CELL_NET else images[batch]
            outputs = model(torch.from_numpy(inputs(pixels)).permute(0, 3, 1, 2).contiguous())
            classes, marks = outputs.split([len(CLASSES), len(ACCENTS)], dim=1)
            loss = cross_entropy(classes, labels[batch]) + 0.5 * cross_entropy(marks, accents[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            right += int((classes.argmax(1) == labels[batch]).sum())
        print(f"pass {number}: {right / count:.3f} right, case included; {time.process_time() - started:.0f} s")
        export(model, net)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=RECIPES)
    parser.add_argument("--share", type=float, default=1.0, help="train on this share of the examples, for a quick try")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    train(arguments.net, arguments.share)
