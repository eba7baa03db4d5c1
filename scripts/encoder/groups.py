"""Reads the questions that export-pairs.ts wrote, and draws the passages to train each one on."""

import json
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy
from batch import Pair

SKIMMED = 16
KEYWORD_BONUS = 2  # `KEYWORD_BONUS` in src/feature-maps/reading.ts


@dataclass
class Group:
    """A question with its hashed passages, in keyword order."""

    pairs: list[Pair]
    keyword_scores: list[float]  # as shares of the best
    bridged: bool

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
                groups.append(Group(pairs, line["keywordScores"], line["bridged"]))
    return groups


def draw(
    group: Group, wrong_count: float, generator: random.Random, skim: Callable[[list[Pair]], list[float]]
) -> list[int]:
    """A right passage, a bridge, and wrong ones. Where there are many, those that skimming would pass on."""
    labelled = [generator.choice(found) for found in (group.having("right"), group.having("bridge")) if found]
    count = max(int(wrong_count + generator.random()), 0 if labelled else 1)
    wrong = sorted(group.having("wrong"), key=lambda i: generator.expovariate(1) * (i + 6))
    if len(wrong) > SKIMMED:
        wrong = wrong[:SKIMMED]
        scores = dict(zip(wrong, skim([group.pairs[i] for i in wrong]), strict=True))
        wrong.sort(
            key=lambda i: math.log(generator.expovariate(1)) - scores[i] - KEYWORD_BONUS * group.keyword_scores[i]
        )
    return labelled + wrong[:count]
