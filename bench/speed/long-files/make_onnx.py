"""Writes the shipped encoder, listed in FOLDER/encoder.json, as FOLDER/encoder.onnx."""

import base64
import json
import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper, save

folder = Path(sys.argv[1])
*convolutions, hidden, output, _ = json.loads((folder / "encoder.json").read_text())
nodes, tensors = [], []


def node(kind, *inputs, **attributes):
    nodes.append(helper.make_node(kind, inputs, [f"n{len(nodes)}"], **attributes))
    return nodes[-1].output[0]


def constants(layer, taps=None):
    scales = np.float32(layer["scales"])[:, None]
    weights = np.frombuffer(base64.b64decode(layer["weights"]), np.int8).reshape(len(scales), -1) * scales
    if taps:
        weights = weights.reshape(len(scales), taps, -1).transpose(0, 2, 1)[:, :, None]
    for array in (weights, np.float32(layer["biases"])):
        tensors.append(numpy_helper.from_array(array, f"t{len(tensors)}"))
    return [tensor.name for tensor in tensors[-2:]]


# Two-dimensional convolutions, for which ONNX Runtime has its fastest kernels.
maps = ["windows"]
for index, layer in enumerate(convolutions):
    shape = {"pads": [0, 2, 0, 2], "strides": [1, 2 if index else 1]}
    maps.append(node("Relu", node("Conv", maps[-1], *constants(layer, 5), **shape)))
pooled = [node(f"Global{kind}Pool", it) for it in (maps[3], maps[-1]) for kind in ("Average", "Max")]
flat = node("Flatten", node("Concat", *pooled, axis=1))
inner = node("Relu", node("Gemm", flat, *constants(hidden), transB=1))
last = node("Gemm", inner, *constants(output), transB=1)
ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name, shape in (("windows", ["n", 12, 1, 100]), (last, None))]
graph = helper.make_graph(nodes, "encoder", *ends, tensors)
save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), folder / "encoder.onnx")
