"""The board net and its loss. It is made of matrix products alone, which a processor trains fastest."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, linear, pad, relu, smooth_l1_loss

from solve_shot.vision.cell_net import CHANNELS, FLAGS, KINDS, MARKS, PIECE_SIDE, UNIT, board_inputs
from tools.train.cell_examples import UNKNOWN, BoardExample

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

    def forward(self, cells: Tensor, around: Tensor, likeness: list[Tensor]) -> Tensor:
        own = self.norm(cells)
        said = self.say(own).float()
        near = pad(said[:, :SHARED], (0, 0, 1, 0)).index_select(0, around.flatten()).reshape(-1, 9 * SHARED)
        aloud = relu(said[:, SHARED:])
        boards = aloud.split([weights.shape[1] for weights in likeness]) if self.training else [aloud]
        with torch.autocast("cpu", enabled=False):
            far = torch.cat(
                [(weights @ board).transpose(0, 1) for weights, board in zip(likeness, boards, strict=True)]
            )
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
        self, pixels: Tensor, colours: Tensor, around: Tensor, sizes: Sequence[int] = ()
    ) -> tuple[Tensor, Tensor, Tensor]:
        """In training, the cells of several boards of these sizes come one after another."""
        pieces = linear(pixels.flatten(0, 2), self.pieces.weight / UNIT, self.pieces.bias)
        pieces = relu(pieces, inplace=True).reshape(-1, 2, 3, 64).transpose(1, 2).reshape(-1, 128)
        cells = self.whole(self.ninths(pieces).reshape(-1, 9 * 64)).float() + self.tint(colours)
        cells = cells + self.think(self.norm(cells))
        with torch.autocast("cpu", enabled=False):
            views = colours * self.keenness.exp(), self.look(self.norm(cells)) / 2
            boards = zip(*(view.split(list(sizes)) for view in views), strict=True) if self.training else [views]
            likeness = [_likeness(*board) for board in boards]
        for conference in self.conferences:
            cells = conference(cells, around, likeness)
        with torch.autocast("cpu", enabled=False):
            outputs = self.head(self.last_norm(cells))
        kinds, flags, marks = outputs.split([len(KINDS), len(FLAGS), 3 * len(MARKS)], dim=1)
        return kinds, flags, marks.reshape(-1, len(MARKS), 3) / 5 + self.usual


def _likeness(colours: Tensor, looks: Tensor) -> Tensor:
    """How much each cell of one board heeds each other: by colour, by looks, and evenly."""
    nearness = [2 * view @ view.T - (view * view).sum(dim=1) for view in (colours, looks)]
    return torch.stack([*nearness, nearness[0] * 0]).softmax(dim=2)


def board_loss(model: BoardNet, examples: Sequence[BoardExample], rng: Random) -> tuple[Tensor, dict[str, float]]:
    pixels, colours, around = zip(*(board_inputs(e.recoloured(rng)) for e in examples), strict=True)
    sizes = list(map(len, around))
    around = tuple(np.where(near, near + start, 0) for near, start in zip(around, np.cumsum([0, *sizes]), strict=False))
    levels, *inputs = (torch.from_numpy(np.concatenate(part)) for part in (pixels, colours, around))
    kinds, flags, marks = (torch.from_numpy(np.concatenate(part)) for part in list(zip(*examples, strict=True))[2:])
    with torch.autocast("cpu"):
        got_kinds, got_flags, got_marks = model(levels.bfloat16(), *inputs, sizes)
    known, placed = kinds != UNKNOWN, marks.isfinite().all(dim=2)
    misses = (got_marks[placed] - marks[placed]) * torch.tensor([1, 1, 0.3])
    loss = cross_entropy(got_kinds, kinds.long())
    loss = loss + 4 * binary_cross_entropy_with_logits(got_flags[known], flags[known].float())
    loss = loss + 2 * smooth_l1_loss(misses, torch.zeros_like(misses), beta=0.02, reduction="sum") / len(kinds)
    return loss, {
        "kinds wrong": float((got_kinds.argmax(dim=1) != kinds)[known].float().mean()),
        "flags wrong": float(((got_flags > 0) != flags)[known].any(dim=1).float().mean()),
        "misplaced by": float(misses.detach().abs().mean()),
    }
