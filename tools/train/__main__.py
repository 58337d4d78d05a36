"""python -m tools.train NET: writes that net's weights into the package. docs/data.md lists what it needs."""

import argparse
import os

import cv2
import torch

from solve_shot.vision.nets import DATA
from tools.lines.finder_net import finder_recipe
from tools.lines.reader_net import reader_recipe
from tools.train.board_net import board_recipe
from tools.train.fitting import fit
from tools.train.letter_nets import letter_recipe, print_recipe, shape_recipe

RECIPES = {
    "shape": shape_recipe,
    "letter": letter_recipe,
    "print": print_recipe,
    "board": board_recipe,
    "words": finder_recipe,
    "line": reader_recipe,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=RECIPES)
    parser.add_argument("--minutes", type=float, default=60, help="how long to learn")
    parser.add_argument("--workers", type=int, default=max(1, os.cpu_count() - 1), help="processes that draw examples")
    parser.add_argument("--gigabytes", type=float, default=4, help="of examples to hold, on the GPU if there is one")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    file = DATA / f"{arguments.net}.onnx"
    fit(RECIPES[arguments.net](), file, arguments.minutes, arguments.workers, arguments.gigabytes)
