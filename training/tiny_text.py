"""The sentences that tiny-gpt and tiny-bert read, and their batches."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from data import read_part

MAX_TOKENS = 128
JOINED_SHARE = 0.05


@dataclass(frozen=True)
class Sentences:
    english: list[str]
    chinese: list[str]
    pairs: list[list[str]]  # Chinese, English


def _read(folder: Path, part: str) -> Sentences:
    pairs = [row for row in read_part(folder, "zh-en", part) if all(row)]
    english = {row[0] for row in read_part(folder, "en-fr", part)} | {row[1] for row in pairs}
    return Sentences(sorted(english), sorted({row[0] for row in pairs}), pairs)


def read_sentences(folder: Path) -> tuple[Sentences, Sentences]:
    """For training, and unseen. One pair's test sentence may be among the other's training ones."""
    seen, test = _read(folder, "train"), _read(folder, "test")
    known = set(seen.english)
    return seen, Sentences(
        [sentence for sentence in test.english if sentence not in known],
        test.chinese,
        [pair for pair in test.pairs if pair[1] not in known],
    )


def passages(sentences: list[str], separator: str) -> list[str]:
    """Each sentence once, in a new order. Some are joined, to train late positions too."""
    remaining = random.sample(sentences, len(sentences))
    result = []
    while remaining:
        count = random.choice([2, 2, 3, 4, 6, 9, 12]) if random.random() < JOINED_SHARE else 1
        result.append(separator.join(remaining[-count:]))
        del remaining[-count:]
    return result


def batches(rows: list[list[int]], tokens: int) -> Iterator[Tensor]:
    """Rows of one length together, so that none is padded, in a random order."""
    by_length: dict[int, list[list[int]]] = {}
    for row in random.sample(rows, len(rows)):
        by_length.setdefault(min(len(row), MAX_TOKENS), []).append(row[:MAX_TOKENS])
    groups = [
        alike[first : first + tokens // length]
        for length, alike in by_length.items()
        for first in range(0, len(alike), tokens // length)
    ]
    random.shuffle(groups)
    return map(torch.tensor, groups)
