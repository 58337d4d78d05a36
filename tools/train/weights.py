"""A net's weights, to and from an ONNX file."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from solve_shot.vision.cell_net import UNIT

_FOLDED = {"pieces.weight": UNIT}  # the export divides these weights by so much, once and for all


def export(model: nn.Module, inputs: dict[str, Tensor], axes: dict[int, str], file: Path) -> None:
    """Weights are kept in 16 bits, at half the size."""
    buffer = io.BytesIO()
    torch.onnx.export(
        model,
        tuple(inputs.values()),
        buffer,
        input_names=list(inputs),
        dynamic_axes=dict.fromkeys(inputs, axes),
        dynamo=False,
        opset_version=17,
    )
    net = onnx.load_from_string(buffer.getvalue())
    for weights in net.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and np.prod(weights.dims) > 500:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.16"))
            net.graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(net, file)


@torch.no_grad()
def load(model: nn.Module, file: Path) -> nn.Module:
    """The export has folded each normalisation into its convolution, and kept only the order of what it folded."""
    for block in list(model.modules()):
        if isinstance(block, nn.Sequential) and isinstance(block[1], nn.BatchNorm2d):
            block[0].bias, block[1] = block[1].bias, nn.Identity()
    stored = {w.name.removesuffix(".16"): numpy_helper.to_array(w) for w in onnx.load(file).graph.initializer}
    folded = (weights for name, weights in stored.items() if name.startswith("onnx::"))
    for name, weights in model.named_parameters():
        weights.copy_(torch.tensor(stored[name] if name in stored else next(folded))).mul_(_FOLDED.get(name, 1))
    return model


@torch.no_grad()
def temper(model: nn.Module, temperatures: Sequence[float]) -> None:
    for weights in model.head.parameters():
        weights.movedim(0, -1).div_(torch.tensor(temperatures))
