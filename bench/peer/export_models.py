"""Writes the peer's two published models as int8 graphs, by the same code that exports the product's encoder."""

import json
import sys
from pathlib import Path

import torch
from graph import Graph
from torch import nn
from transformer import (
    BERT_NAMES,
    RANKER,
    SQUAD_READER,
    Layer,
    attend_padded,
    download,
    layer_norm,
    linear,
    peaks_while,
    weights_of,
)

DISTILBERT_NAMES = (
    *("attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin"),
    *("sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm"),
)
SAMPLE = "[CLS] where is the file kept ? [SEP] the server keeps it in / var / run , for 30 days by default . [SEP]"


@torch.no_grad()
def export(model: str, name: str, out: Path) -> None:
    weights, ranks = weights_of(model), model == RANKER
    ids: dict[str, int] = json.loads(download(model, "tokenizer.json").read_bytes())["model"]["vocab"]
    (out / f"{name}.txt").write_text("\n".join(sorted(ids, key=ids.__getitem__)), encoding="utf-8")
    embeddings, stack = (
        ("bert.embeddings", "bert.encoder") if ranks else ("distilbert.embeddings", "distilbert.transformer")
    )
    words, positions = (weights[f"{embeddings}.{part}_embeddings.weight"] for part in ("word", "position"))
    norm = layer_norm(weights, f"{embeddings}.LayerNorm")
    layers = nn.ModuleList(
        Layer(weights, f"{stack}.layer.{i}", BERT_NAMES if ranks else DISTILBERT_NAMES) for i in range(6)
    )

    def run_sample() -> None:
        sample = [ids[piece] for piece in SAMPLE.split()]
        states = norm(words[sample] + positions[: len(sample)])[None]
        for layer in layers:
            states = layer(states, lambda projected: attend_padded(projected, torch.zeros(1, len(sample))))

    peaks, _ = peaks_while(layers, run_sample)
    graph = Graph()
    pieces, lengths = graph.input("ids", "pairs", "pieces", whole=True), graph.input("lengths", "pairs", whole=True)
    extra = []
    if ranks:
        segments = graph.input("segments", "pairs", "pieces", whole=True)
        extra.append(graph.add("Gather", weights[f"{embeddings}.token_type_embeddings.weight"], segments))
    hidden = graph.embed(pieces, words, positions, extra, norm)
    for layer in layers:
        hidden = graph.layer(hidden, lengths, layer, peaks)
    if ranks:
        hidden = graph.add("Tanh", graph.dense(graph.first(hidden), linear(weights, "bert.pooler.dense")))
    graph.save(
        out / f"{name}.onnx", logits=graph.dense(hidden, linear(weights, "classifier" if ranks else "qa_outputs"))
    )


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    export(RANKER, "ranker", folder)
    export(SQUAD_READER, "reader", folder)
