"""The training loop that the nets share, and their measurement."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn

from tools.render.painter.typefaces import Typefaces
from tools.train.stock import Lot, Stock

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
REPORTS = 12
WARM_UP = 200  # steps
SMALLER_ON_A_PROCESSOR = 24  # its batches are this many times smaller
REUSE_ON_A_PROCESSOR = 2  # there, learning is as slow as drawing
Figures = dict[str, Tensor]


class Recipe(NamedTuple):
    model: Callable[[], nn.Module]
    draw: Callable[[Typefaces, Random], Lot]
    loss: Callable[..., tuple[Tensor, Figures]]  # of the model, on the parts of a batch
    inputs: dict[str, Tensor]  # of the kind that the shipped net takes
    axes: dict[int, str]  # theirs that may have any length
    batch: int
    steps: int
    reuse: float  # how often an example is learnt from: drawing is slower than learning
    rate: float = 2e-3
    temperatures: Sequence[float] = (1,)  # divide the head's scores, so that its chances hold in unseen fonts


def fit(recipe: Recipe, model: nn.Module, stock: Stock, minutes: float) -> None:
    """The steps shrink to nothing as they run out, or as the time does."""
    started, on_gpu, reports = time.monotonic(), DEVICE.type == "cuda", 0
    model.to(DEVICE, memory_format=torch.channels_last)
    batch = recipe.batch // (1 if on_gpu else SMALLER_ON_A_PROCESSOR)
    reuse = recipe.reuse if on_gpu else REUSE_ON_A_PROCESSOR
    hidden = {weights: _matrix(weights) for name, weights in model.named_parameters() if _is_hidden(name, weights)}
    optimisers = (  # Muon learns in half the steps that Adam takes
        torch.optim.Muon(hidden.values(), 0, 0.05, 0.93, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([w for w in model.parameters() if w not in hidden], 0, (0.9, 0.99), weight_decay=0),
    )
    for step in count(1):
        spent = max((step - 1) / recipe.steps, (time.monotonic() - started) / (60 * minutes))
        if spent >= 1:
            print(f"{step - 1} steps, {stock.drawn} examples")
            return
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=on_gpu):
            loss, _ = recipe.loss(model, *stock.sample(batch, batch * (1 + step / reuse)))
        model.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        for weights, matrix in hidden.items():
            matrix.grad = _matrix(weights.grad)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.rate * min(step / WARM_UP, 1, 1.4 * (1 - spent))
            optimiser.step()
        if spent * REPORTS >= reports:
            reports += 1
            print(f"step {step}, {time.monotonic() - started:.0f} s: loss {loss:.4f}", flush=True)


def _is_hidden(name: str, weights: Tensor) -> bool:
    return weights.ndim > 1 and min(weights.flatten(1).shape) >= 16 and "head" not in name


def _matrix(weights: Tensor) -> Tensor:
    """The same memory as a matrix, for Muon takes nothing else. A convolution's channels must lie last."""
    return weights.detach().movedim(1, -1).view(len(weights), -1)


@torch.no_grad()
def measured(recipe: Recipe, model: nn.Module, examples: list[list[Tensor]]) -> dict[str, float]:
    """The mean of each figure. Every model sees the same random changes to the examples."""
    torch.manual_seed(0)
    sums: Counter[str] = Counter()
    for lot in examples:
        loss, figures = recipe.loss(model.to(DEVICE), *(part.to(DEVICE) for part in lot))
        sums.update({name: float(figure) for name, figure in {"loss": loss, **figures}.items()})
    return {name: total / len(examples) for name, total in sums.items()}
