"""Trains a net, and compares it with the shipped one in fonts that neither has seen. docs/data.md says more."""

import argparse
import math
import os
from functools import partial
from itertools import islice
from pathlib import Path

import cv2
import torch

from solve_shot.vision.nets import DATA
from tools.lines.finder_net import WORDS
from tools.lines.reader_net import LINE
from tools.render.fonts import typefaces
from tools.train.board_net import BOARD
from tools.train.fitting import DEVICE, fit, measured
from tools.train.letter_nets import LETTER, PRINT, SHAPE
from tools.train.stock import Stock, lots
from tools.train.weights import export, load, temper

RECIPES = {"shape": SHAPE, "letter": LETTER, "print": PRINT, "board": BOARD, "words": WORDS, "line": LINE}

parser = argparse.ArgumentParser("python -m tools.train", description=__doc__)
parser.add_argument("net", choices=RECIPES)
parser.add_argument("--out", type=Path, required=True, help="the ONNX file to write")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--steps", type=int, help="0 only compares the file that is there")
parser.add_argument("--minutes", type=float, default=math.inf, help="makes do with fewer steps, to end in this time")
parser.add_argument("--from-shipped", action="store_true", help="begins with the shipped weights, at a lower rate")
parser.add_argument("--blend", type=float, default=0.35, help="with it, their share in the net that is written")
parser.add_argument("--workers", type=int, default=max(1, os.cpu_count() - 1), help="processes that draw examples")
parser.add_argument("--gigabytes", type=float, default=4, help="of examples to hold, on the GPU if there is one")
parser.add_argument("--trials", type=int, default=40, help="lots of examples to compare on; each takes a second or so")
options = parser.parse_args()
recipe, shipped = RECIPES[options.net], DATA / f"{options.net}.onnx"
if options.out.resolve() == shipped.resolve() or not options.out.parent.is_dir():
    parser.error("--out must be in a folder that exists, and not the shipped net: copy it there once it proves better")
cv2.setNumThreads(1)
torch.set_num_threads(1)
torch.manual_seed(options.seed)
torch.backends.cudnn.benchmark = True

if options.steps != 0:
    recipe, model = recipe._replace(steps=options.steps or recipe.steps), recipe.model()
    if options.from_shipped:
        recipe = recipe._replace(rate=recipe.rate / (2 if DEVICE.type == "cuda" else 12))  # small batches are noisy
        temper(load(model, shipped), [1 / temperature for temperature in recipe.temperatures])
    drawn = partial(lots, partial(recipe.draw, typefaces()), options.seed, options.workers)
    fit(recipe, model, Stock(drawn(), DEVICE, options.gigabytes), options.minutes)
    temper(model.to("cpu", memory_format=torch.contiguous_format).eval(), recipe.temperatures)
    if options.from_shipped:  # a net between the two does better than either in fonts that neither has seen
        for new, old in zip(model.parameters(), load(recipe.model(), shipped).parameters(), strict=True):
            new.data.lerp_(old.data, options.blend)
    export(model, recipe.inputs, recipe.axes, options.out)

trials = list(islice(lots(partial(recipe.draw, typefaces(held_out=True)), "trial", options.workers), options.trials))
old, new = (measured(recipe, load(recipe.model(), file), trials) for file in (shipped, options.out))
print(f"{f'{sum(len(lot[0]) for lot in trials)} held out':<24} shipped      new")
print(*(f"{name:<24}{old[name]:8.4f} {new[name]:8.4f}" for name in old), sep="\n")
