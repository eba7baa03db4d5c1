"""Builds int8 ONNX graphs from BERT's layers, out of ONNX Runtime's fused operators."""

from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from transformer import HEADS, Layer

FUSED = "com.microsoft"
# Processors without VNNI overflow when they multiply bytes by full 8-bit weights, so the weights have 7 bits.
WEIGHT_RANGE = 63


class Graph:
    """Each method adds nodes and gives the name of their result."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, *shape: str | int, whole: bool = False) -> str:
        self.inputs.append(
            helper.make_tensor_value_info(name, TensorProto.INT32 if whole else TensorProto.FLOAT, shape)
        )
        return name

    def name_of(self, value: str | Tensor) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(value.detach().contiguous().numpy(), f"w{len(self.constants)}"))
        return self.constants[-1].name

    def add(self, operator: str, *inputs: str | Tensor, domain: str = "", **attributes: float | list[int]) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, [*map(self.name_of, inputs)], [name], domain=domain, **attributes))
        return name

    def embed(self, ids: str, words: Tensor, positions: Tensor, extra: list[str], norm: nn.LayerNorm) -> str:
        """The sum of each piece's word, its position and the `extra` embeddings, normalised."""
        scales = words.abs().amax(1, keepdim=True) / 127
        rows = self.add("Cast", self.add("Gather", (words / scales).round().to(torch.int8), ids), to=TensorProto.FLOAT)
        total = self.add("Mul", rows, self.add("Gather", scales, ids))
        used = self.add("Slice", positions, torch.tensor([0]), self.add("Shape", ids, start=1))
        for part in (used, *extra):
            total = self.add("Add", total, part)
        return self.add("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def dense(self, states: str, layer: nn.Linear) -> str:
        return self.add("Add", self.add("MatMul", states, layer.weight.T), layer.bias)

    def head(self, states: str, layers: nn.Sequential) -> str:
        return self.dense(self.add("Gelu", self.dense(states, layers[0]), domain=FUSED), layers[2])

    def quantized(self, states: str, layer: nn.Linear, divisors: Tensor) -> str:
        """Inputs are rounded on one scale, which a few large channels would waste: `divisors` evens them out."""
        weight = (layer.weight * divisors).T
        scales = weight.abs().amax(0) / WEIGHT_RANGE
        rounded = (weight / scales).round().to(torch.int8)
        evened = states if bool((divisors == 1).all()) else self.add("Mul", states, 1 / divisors)
        return self.add("DynamicQuantizeMatMul", evened, rounded, scales, "", layer.bias, domain=FUSED)

    def layer(self, states: str, lengths: str, layer: Layer, peaks: dict[nn.Module, Tensor]) -> str:
        """`peaks` holds the largest input of each channel, for the linear layers whose inputs are to be evened out."""

        def linear(inputs: str, part: nn.Linear) -> str:
            peak = peaks.get(part, torch.ones(part.in_features))
            return self.quantized(inputs, part, (peak / peak.median()).clamp(min=1) ** 0.6)

        def add_and_normalise(change: str, base: str, norm: nn.LayerNorm) -> str:
            return self.add(
                "SkipLayerNormalization", change, base, norm.weight, norm.bias, domain=FUSED, epsilon=norm.eps
            )

        projected = linear(states, layer.project)
        parts = [f"{projected}{part}" for part in "qkv"]
        self.nodes.append(helper.make_node("Split", [projected], parts, axis=2))
        mixed = self.add("MultiHeadAttention", *parts, "", lengths, domain=FUSED, num_heads=HEADS)
        states = add_and_normalise(linear(mixed, layer.merge), states, layer.first_norm)
        wide = self.add("Gelu", linear(states, layer.widen), domain=FUSED)
        return add_and_normalise(linear(wide, layer.narrow), states, layer.second_norm)

    def first(self, states: str) -> str:
        return self.add("Gather", states, torch.tensor(0), axis=1)

    def save(self, path: Path, **outputs: str) -> None:
        nodes = self.nodes + [helper.make_node("Identity", [result], [name]) for name, result in outputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(nodes, path.stem, self.inputs, results, self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=8), path)
