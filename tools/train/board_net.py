"""The board net and its loss. It is made of matrix products alone."""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, linear, pad, relu, smooth_l1_loss

from solve_shot.vision.cell_net import CELL_SIDE, CHANNELS, FLAGS, KINDS, MARKS, PIECE_SIDE, UNIT, board_inputs
from tools.render.painter.typefaces import Typefaces
from tools.train.cell_examples import UNKNOWN, BoardExample, board_example
from tools.train.fitting import Figures, Recipe
from tools.train.layers import hues_turned
from tools.train.stock import Lot, lot_of, packed

SHEET = 512  # cells: boards are learnt from in sheets of several
WIDTH, SHARED = 160, 32
USUAL_SIZES = (0.48, 0.18, 0.26)  # of each of MARKS


class Conference(nn.Module):
    """Each cell hears from its neighbours, from the cells of its colour, from those like it, and from all."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.say = nn.Linear(WIDTH, 2 * SHARED)
        self.hear = nn.Linear(WIDTH + 12 * SHARED, 128)
        self.change = nn.Linear(128, WIDTH)

    def forward(self, cells: Tensor, around: Tensor, likeness: Tensor) -> Tensor:
        own = self.norm(cells)
        said = self.say(own).float()
        near = pad(said[:, :SHARED], (0, 0, 1, 0)).index_select(0, around.flatten()).reshape(-1, 9 * SHARED)
        aloud = relu(said[:, SHARED:])
        with torch.autocast(cells.device.type, enabled=False):
            far = (likeness @ (aloud.view(-1, 1, SHEET, SHARED) if self.training else aloud)).transpose(-3, -2)
        return cells + self.change(relu(self.hear(torch.cat([own, near, far.reshape(-1, 3 * SHARED)], dim=1))))


class BoardNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pieces = nn.Linear(PIECE_SIDE**2 * CHANNELS, 32)
        self.ninths = nn.Sequential(
            nn.Linear(4 * 32, 96), nn.ReLU(inplace=True), nn.Linear(96, 64), nn.ReLU(inplace=True)
        )
        self.whole = nn.Linear(9 * 64, WIDTH)
        self.tint = nn.Linear(4, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.think = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.look = nn.Linear(WIDTH, 12)
        self.keenness = nn.Parameter(torch.tensor([1.5, 1.5, 1.5, 0.5]))
        self.conferences = nn.ModuleList(Conference() for _ in range(3))
        self.last_norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, len(KINDS) + len(FLAGS) + 3 * len(MARKS))
        self.register_buffer("usual", torch.tensor([[0, 0, np.log(size)] for size in USUAL_SIZES]).float())

    def forward(
        self, pixels: Tensor, colours: Tensor, around: Tensor, boards: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """In training the cells of some sheets come one after another, and `boards` says which board each is of."""
        pieces = linear(pixels.flatten(0, 2), self.pieces.weight / UNIT, self.pieces.bias)
        pieces = relu(pieces, inplace=True).reshape(-1, 2, 3, 64).transpose(1, 2).reshape(-1, 128)
        cells = self.whole(self.ninths(pieces).reshape(-1, 9 * 64)).float() + self.tint(colours)
        cells = cells + self.think(self.norm(cells))
        with torch.autocast(cells.device.type, enabled=False):
            likeness = _likeness([colours * self.keenness.exp(), self.look(self.norm(cells)) / 2], boards)
        for conference in self.conferences:
            cells = conference(cells, around, likeness)
        with torch.autocast(cells.device.type, enabled=False):
            outputs = self.head(self.last_norm(cells))
        kinds, flags, marks = outputs.split([len(KINDS), len(FLAGS), 3 * len(MARKS)], dim=1)
        return kinds, flags, marks.reshape(-1, len(MARKS), 3) / 5 + self.usual


def _likeness(views: list[Tensor], boards: Tensor | None) -> Tensor:
    """How much each cell heeds each other of its board: by colour, by looks, and evenly."""
    if boards is None:
        nearness = [2 * view @ view.T - (view * view).sum(dim=1) for view in views]
        return torch.stack([*nearness, nearness[0] * 0]).softmax(dim=2)
    apart = -1e9 * (boards[:, None] != boards[..., None])
    views = [view.unflatten(0, boards.shape) for view in views]
    nearness = [(apart - (view * view).sum(dim=2)[:, None]).baddbmm(view, view.mT, alpha=2) for view in views]
    return torch.stack([*nearness, apart], dim=1).softmax(dim=3)


def _sheets(fonts: Typefaces, rng: Random) -> Lot:
    boards = [board_example(rng, fonts) for _ in range(40)]
    return lot_of([_sheet([boards[n] for n in group]) for group in packed([len(b.kinds) for b in boards], SHEET)])


def _sheet(boards: list[BoardExample]) -> list[np.ndarray]:
    """Which board each cell is of, and then the parts of the boards, filled up with cells that teach nothing."""
    sizes = [len(board.kinds) for board in boards]
    boards = [
        board._replace(around=board.around + sum(sizes[:number]) * (board.around > 0))
        for number, board in enumerate(boards)
    ]
    parts = [np.repeat(np.arange(len(boards)), sizes), *map(np.concatenate, zip(*boards, strict=True))]
    blanks = len(boards), *BoardExample(pixels=0, colours=0, around=0, kinds=UNKNOWN, flags=False, marks=np.nan)
    return [
        np.concatenate([part, np.full((SHEET - len(part), *part.shape[1:]), blank, part.dtype)])
        for part, blank in zip(parts, blanks, strict=True)
    ]


def _loss(model: BoardNet, boards: Tensor, *parts: Tensor) -> tuple[Tensor, Figures]:
    pixels, colours, around, kinds, flags, marks = (part.flatten(0, 1) for part in parts)
    starts = torch.arange(len(kinds), device=kinds.device)[:, None] // SHEET * SHEET
    turns = torch.rand(boards.shape, device=kinds.device).gather(1, boards).view(-1, 1)
    pixels = _in_new_hues(pixels.view(len(kinds), -1, CHANNELS), turns).view(pixels.shape)
    colours = _in_new_hues(colours[:, None], turns)[:, 0]
    got_kinds, got_flags, got_marks = model(pixels, colours, around + starts * (around > 0), boards)
    known, placed = kinds != UNKNOWN, marks.isfinite().all(dim=2, keepdim=True)
    misses = (got_marks - marks.nan_to_num()) * placed
    misses = torch.cat([misses[..., :2], 0.3 * misses[..., 2:]], dim=2)
    flagging = binary_cross_entropy_with_logits(got_flags, flags.float(), reduction="none").mean(dim=1)
    placing = smooth_l1_loss(misses, torch.zeros_like(misses), beta=0.02, reduction="sum")
    loss = cross_entropy(got_kinds, kinds.long()) + (4 * (flagging * known).sum() + 2 * placing) / known.sum()
    wrong = (got_kinds.argmax(dim=1) != kinds) & known
    return loss, {
        "kinds wrong": wrong.sum() / known.sum(),
        "falsely covered": (wrong & (got_kinds.argmax(dim=1) == KINDS.index("covered"))).sum() / known.sum(),
        "covering missed": (wrong & (kinds == KINDS.index("covered"))).sum() / known.sum(),
        "flags wrong": (((got_flags > 0) != flags).any(dim=1) & known).sum() / known.sum(),
        "misplaced by": misses.abs().sum() / (3 * placed.sum()),
    }


def _in_new_hues(cells: Tensor, turns: Tensor) -> Tensor:
    """The chroma is the second and third of the last axis."""
    cells = cells.to(torch.float32, copy=True)
    cells[..., 1], cells[..., 2] = hues_turned(cells[..., 1], cells[..., 2], turns)
    return cells


_PIXELS, _COLOURS, _AROUND = map(torch.from_numpy, board_inputs(np.zeros((3 * CELL_SIDE, 4 * CELL_SIDE, 4), np.uint8)))
_INPUTS = {"pixels": _PIXELS.float(), "colours": _COLOURS, "around": _AROUND}
_TEMPERATURES = [1.25] * len(KINDS + FLAGS) + [1] * 3 * len(MARKS)
BOARD = Recipe(BoardNet, _sheets, _loss, _INPUTS, {0: "cells"}, 48, steps=28_000, reuse=26, temperatures=_TEMPERATURES)
