"""Writing a net as an ONNX file."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn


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
