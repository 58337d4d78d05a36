"""The training loop that the nets share."""

import time
from collections import Counter
from collections.abc import Callable

import torch
from torch import Tensor, nn

REPORT_EVERY = 250


class Muon(torch.optim.Optimizer):
    """Steps along the momentum, made orthogonal. PyTorch's own uses a product that is very slow on processors."""

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights)).lerp_(weights.grad, 0.07)
            way = weights.grad.lerp(momentum, 0.93).flatten(1)
            tall = way.shape[0] > way.shape[1]
            way = ((way.T if tall else way) / (way.norm() + 1e-9)).contiguous().bfloat16()
            for _ in range(4):  # Newton and Schulz's iteration
                square = way @ way.T
                way = 3.4445 * way + (2.0315 * square @ square - 4.775 * square) @ way
            weights.mul_(1 - 0.03 * group["lr"])
            weights.sub_((way.T if tall else way).reshape(weights.shape), alpha=0.2 * group["lr"] * way.shape[1] ** 0.5)


def fit(
    model: nn.Module,
    batch_loss: Callable[[], tuple[Tensor, dict[str, float]]],
    steps: int,
    rate: float,
    save: Callable[[], None],
) -> None:
    """Muon for the hidden matrices learns in half the steps that Adam takes."""
    free = {name: p for name, p in model.named_parameters() if p.requires_grad}
    hidden = [p for name, p in free.items() if p.ndim > 1 and min(p.flatten(1).shape) >= 32 and "head" not in name]
    others = [p for p in free.values() if not any(p is other for other in hidden)]
    optimisers = [
        Muon(hidden, {"lr": rate}),
        torch.optim.AdamW(others, rate, weight_decay=0),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 60, 1, 1.4 * (1 - step / steps)))
        for optimiser in optimisers
    ]
    totals: Counter[str] = Counter()
    for step in range(1, steps + 1):
        loss, figures = batch_loss()
        model.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        for stepper in (*optimisers, *schedules):
            stepper.step()
        totals.update(figures)
        if step % REPORT_EVERY == 0 or step == steps:
            means = ", ".join(f"{name} {total / REPORT_EVERY:.4f}" for name, total in totals.items())
            print(f"step {step}: {means}; {time.process_time():.0f} s", flush=True)
            totals.clear()
            save()
