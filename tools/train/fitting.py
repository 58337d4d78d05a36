"""The training loop that the nets share."""

import time
from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn

from tools.train.export import export
from tools.train.stock import Lot, Stock

REPORTS = 12
WARM_UP = 200  # steps
SMALLER_ON_A_PROCESSOR = 24  # its batches are this many times smaller
Figures = dict[str, Tensor]


class Recipe(NamedTuple):
    model: nn.Module
    draw: Callable[[Random], Lot]
    loss: Callable[..., tuple[Tensor, Figures]]  # of the model, on the parts of a batch
    inputs: dict[str, Tensor]  # of the kind that the shipped net takes
    axes: dict[int, str]  # theirs that may have any length
    batch: int
    rate: float = 2e-3
    temperatures: Sequence[float] = (1,)  # divide the head's scores, so that its chances hold in unseen fonts


class Muon(torch.optim.Optimizer):
    """Steps along the momentum, made orthogonal. PyTorch's own uses a product that is very slow on processors."""

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights]["momentum"] = weights.grad.lerp(
                self.state[weights].get("momentum", weights.grad), 0.93
            )
            way = weights.grad.lerp(momentum, 0.93).flatten(1)
            tall = way.shape[0] > way.shape[1]
            way = ((way.T if tall else way) / (way.norm() + 1e-9)).contiguous().bfloat16()
            for _ in range(4):  # Newton and Schulz's iteration
                square = way @ way.T
                way = 3.4445 * way + (2.0315 * square @ square - 4.775 * square) @ way
            weights.mul_(1 - 0.05 * group["lr"])
            weights.sub_((way.T if tall else way).reshape(weights.shape), alpha=0.2 * group["lr"] * way.shape[1] ** 0.5)


def fit(recipe: Recipe, file: Path, minutes: float, workers: int, gigabytes: float) -> None:
    """The steps shrink to nothing as the time runs out."""
    started, on_gpu = time.monotonic(), torch.cuda.is_available()
    device = torch.device("cuda" if on_gpu else "cpu")
    stock, model = Stock(recipe.draw, device, workers, gigabytes), recipe.model.to(device)
    batch, optimisers, reports = recipe.batch // (1 if on_gpu else SMALLER_ON_A_PROCESSOR), _optimisers(model), 0
    if on_gpu:
        model.to(memory_format=torch.channels_last)
        torch.backends.cudnn.benchmark = True

    def judged(parts: list[Tensor]) -> tuple[Tensor, Figures]:
        with torch.autocast(device.type, torch.bfloat16, enabled=on_gpu):
            return recipe.loss(model, *parts)

    for step in count(1):
        spent = min((time.monotonic() - started) / (60 * minutes), 1)
        loss, _ = judged(stock.sample(batch))
        model.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.rate * min(step / WARM_UP, 1, 1.4 * (1 - spent))
            optimiser.step()
        if int(spent * REPORTS) > reports:
            reports = int(spent * REPORTS)
            with torch.no_grad():
                fresh, figures = judged(stock.newest(batch))
            shown = ", ".join(f"{name} {figure:.4f}" for name, figure in figures.items())
            print(f"step {step}, {stock.drawn} drawn: loss {loss:.4f}; on the newest {fresh:.4f}, {shown}", flush=True)
            export(_tempered(model, recipe.temperatures), recipe.inputs, recipe.axes, file)
        if spent == 1:
            break
    stock.close()


@torch.no_grad()
def _tempered(model: nn.Module, temperatures: Sequence[float]) -> nn.Module:
    """A copy to ship."""
    model = deepcopy(model).to("cpu", memory_format=torch.contiguous_format).eval()
    for weights in model.head.parameters():
        weights.movedim(0, -1).div_(torch.tensor(temperatures))
    return model


def _optimisers(model: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices learns in half the steps that Adam takes."""
    hidden, others = [], []
    for name, weights in model.named_parameters():
        is_hidden = weights.ndim > 1 and min(weights.flatten(1).shape) >= 16 and "head" not in name
        (hidden if is_hidden else others).append(weights)
    return [Muon(hidden, {"lr": 0}), torch.optim.AdamW(others, 0, (0.9, 0.99), weight_decay=0)]
