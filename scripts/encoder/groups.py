"""Reads the questions that export-pairs.ts wrote, and draws the passages to train each one on."""

import json
import random
from dataclasses import dataclass, field
from pathlib import Path

import numpy
from batch import Pair


@dataclass
class Group:
    """A question with its hashed passages, in keyword order."""

    pairs: list[Pair]
    keyword_scores: list[float]
    two_hop: bool
    bridged: bool
    # The encoder's latest score for each pair that it has seen, by position.
    scores: dict[int, float] = field(default_factory=dict)

    def having(self, role: str) -> list[int]:
        return [i for i, pair in enumerate(self.pairs) if pair.role == role]


def read_groups(path: Path) -> list[Group]:
    groups = []
    with path.open(encoding="utf-8") as lines:
        for line in map(json.loads, lines):
            pairs = [
                Pair(numpy.array(p["pieces"], numpy.int32), p["role"], p["sentences"], p["rightSentences"], p["spans"])
                for p in line["pairs"]
            ]
            # A label's lines may run over into a passage that does not hold the answer.
            if any(pair.spans for pair in pairs):
                for pair in pairs:
                    pair.role = "unsure" if pair.role == "right" and not pair.spans else pair.role
            if pairs:
                groups.append(Group(pairs, line["keywordScores"], line["twoHop"], line["bridged"]))
    return groups


def draw(group: Group, wrong_count: float, generator: random.Random) -> list[int]:
    """A right passage, a bridge, and wrong ones: those that fooled the encoder before, or that hashing ranks high."""

    def priority(i: int) -> float:
        seen = group.scores.get(i)
        weight = 1 / (i + 3) if seen is None else min(3.0, 2.0**seen)
        return generator.expovariate(1) / weight

    count = int(wrong_count + generator.random())
    labelled = [generator.choice(found) for found in (group.having("right"), group.having("bridge")) if found]
    return labelled + sorted(group.having("wrong"), key=priority)[: max(count, 0 if labelled else 1)]
