"""Writing a net as an ONNX file in the package, and reading its weights back."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn


def export(model: nn.Module, inputs: dict[str, Tensor], file: Path) -> None:
    """Any number of cells may go in. Weights are kept in 16 bits, at half the size."""
    buffer, was_training = io.BytesIO(), model.training
    axes = {name: {0: "cells"} for name in inputs}
    torch.onnx.export(
        model.eval(),
        tuple(inputs.values()),
        buffer,
        input_names=list(inputs),
        dynamic_axes=axes,
        dynamo=False,
        opset_version=17,
    )  # type: ignore[arg-type]
    model.train(was_training)
    net = onnx.load_from_string(buffer.getvalue())
    for weights in net.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and np.prod(weights.dims) > 500:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.16"))
            net.graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(net, file)


def load(model: nn.Module, file: Path) -> None:
    kept = {
        tensor.name.removesuffix(".16"): numpy_helper.to_array(tensor) for tensor in onnx.load(file).graph.initializer
    }
    model.load_state_dict({name: torch.tensor(values).float() for name, values in kept.items()})
