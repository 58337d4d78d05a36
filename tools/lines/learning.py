"""What the training of the word finder and of the line net share."""

import argparse
import time
from collections.abc import Callable, Iterable

import cv2
import numpy as np
import torch
from torch import nn

from solve_shot.vision.nets import DATA


class _Product(torch.autograd.Function):
    """A convolution as one product of matrices in 16 bits. On a CPU it learns three times as fast as torch's own."""

    @staticmethod
    def forward(kept, inputs, weights, stride, padding):
        padded = nn.functional.pad(inputs.permute(0, 2, 3, 1).bfloat16(), (0, 0, *padding[1:] * 2, *padding[:1] * 2))
        windows = padded.unfold(1, weights.shape[2], stride[0]).unfold(2, weights.shape[3], stride[1]).movedim(3, 5)
        rows, kernel = windows.reshape(-1, weights[0].numel()), weights.movedim(1, 3).flatten(1).bfloat16()
        kept.save_for_backward(rows, kernel)
        kept.layout = windows.shape, padded.shape, stride, padding
        return (rows @ kernel.T).float().view(*windows.shape[:3], -1).movedim(3, 1)

    @staticmethod
    def backward(kept, slopes):
        (rows, kernel), (shape, padded_shape, (down, across), (top, left)) = kept.saved_tensors, kept.layout
        slopes = slopes.movedim(1, 3).reshape(len(rows), -1).bfloat16()
        of_weights = (slopes.T @ rows).float().view(-1, *shape[3:]).movedim(3, 1).contiguous()
        if not kept.needs_input_grad[0]:
            return None, of_weights, None, None
        of_windows, of_padded = (slopes @ kernel).float().view(shape), torch.zeros(padded_shape)
        for y, x in np.ndindex(shape[3:5]):
            of_padded[:, y::down, x::across][:, : shape[1], : shape[2]] += of_windows[:, :, :, y, x]
        return (
            of_padded[:, top : padded_shape[1] - top, left : padded_shape[2] - left].movedim(3, 1),
            of_weights,
            None,
            None,
        )


class _Convolution(nn.Conv2d):
    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return (
            _Product.apply(inputs, self.weight, self.stride, self.padding) if self.training else super().forward(inputs)
        )


def layer(inputs: int, outputs: int, kernel: object, stride: object, padding: object) -> nn.Sequential:
    convolution = _Convolution(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def learn(model: nn.Module, losses: Iterable[torch.Tensor], steps: int, *, rate: float, steepest: float) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule, history = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.08), []
    for step, loss in enumerate(losses, 1):
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), steepest)
        optimiser.step()
        schedule.step()
        history.append(loss.item())
        if step % 500 == 0 or step == steps:
            print(f"{step}/{steps}: loss {np.mean(history[-500:]):.3f}, {time.process_time():.0f} s", flush=True)


def export(model: nn.Module, shape: tuple[int, ...], name: str) -> None:
    file, axes = DATA / f"{name}.onnx", {"pixels": {2: "height", 3: "width"}}
    torch.onnx.export(
        model.eval(), (torch.zeros(shape),), file, input_names=["pixels"], dynamic_axes=axes, dynamo=False
    )


def main(train: Callable[[int], None], examples: int, description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--examples", type=int, default=examples, help="fewer, for a quick try")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    train(parser.parse_args().examples)
