"""Reads the sentence pairs and deals them into batches."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

import vocabulary
from text import END, PAD, START, UNKNOWN, Tokenizer, words

EXTRA_PAIRS = Path(__file__).parent / "extra"
EXTRA_REPEATS = 6
MAX_TOKENS = 63
JOINED_SHARE = 0.12
UNPUNCTUATED_SHARE = 0.15
PIECES = {"zh-en": (0, 4000), "en-fr": (4000, 4500), "en-zh": (4000, 0)}
MIRRORS = {"en-zh": "zh-en"}  # Read from the other direction's files.

Pair = tuple[list[int], list[int]]


@dataclass(frozen=True)
class Corpus:
    source: Tokenizer
    target: Tokenizer
    pairs: list[Pair]


@dataclass(frozen=True)
class Batch:
    source: Tensor  # ends with the end token
    decoder_input: Tensor  # starts with the start token
    expected: Tensor


def read_pairs(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").split("\n")
    return [line.split("\t") for line in lines if line]


def read_part(folder: Path, pair: str, part: str) -> list[list[str]]:
    """The corpus's train, dev or test part."""
    rows = read_pairs(folder / f"{MIRRORS.get(pair, pair)}.{part}.tsv")
    return [row[::-1] for row in rows] if pair in MIRRORS else rows


def load(folder: Path, pair: str) -> Corpus:
    extra = read_pairs(EXTRA_PAIRS / f"{pair}.tsv")
    rows = read_part(folder, pair, "train") + extra * EXTRA_REPEATS
    tokenizers, encoded = [], []
    for side, language in enumerate(pair.split("-")):
        sentences = [words(row[side], language) for row in rows]
        whole_words = [word for row in extra for word in words(row[side], language)]
        tokens = vocabulary.build(sentences, language, PIECES[pair][side], whole_words)
        tokenizers.append(Tokenizer(tokens, language))
        encoded.append([tokenizers[side].encode_words(sentence) for sentence in sentences])
    pairs = [
        (source, target)
        for source, target in zip(*encoded, strict=True)
        if UNKNOWN not in target and max(len(source), len(target)) <= MAX_TOKENS
    ]
    return Corpus(tokenizers[0], tokenizers[1], pairs)


def _augmented(corpus: Corpus, rng: random.Random) -> list[Pair]:
    """Joins some pairs, as long sentences are scarce, and drops some final full stops."""
    full_stop = corpus.source.encode(".")[0]
    remaining = rng.sample(corpus.pairs, len(corpus.pairs))
    result = []
    while remaining:
        source, target = remaining.pop()
        joins = rng.choice([1, 1, 2, 3]) if rng.random() < JOINED_SHARE else 0
        for _ in range(min(joins, len(remaining))):
            more_source, more_target = remaining[-1]
            if max(len(source + more_source), len(target + more_target)) <= MAX_TOKENS:
                source, target = source + more_source, target + more_target
                remaining.pop()
        if len(source) > 1 and source[-1] == full_stop and rng.random() < UNPUNCTUATED_SHARE:
            source = source[:-1]
        result.append((source, target))
    return result


def padded(rows: list[list[int]]) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [PAD] * (width - len(row)) for row in rows])


def epoch(corpus: Corpus, batch_tokens: int, rng: random.Random) -> list[Batch]:
    """Batches of like length, each with about `batch_tokens` tokens a side."""
    pairs = _augmented(corpus, rng)
    pairs.sort(key=lambda pair: (max(map(len, pair)), len(pair[0]) - len(pair[1])))
    groups: list[list[Pair]] = [[]]
    filled = 0
    for source, target in pairs:
        if filled >= 2 * batch_tokens:
            groups.append([])
            filled = 0
        groups[-1].append((source, target))
        filled += len(source) + len(target) + 2
    rng.shuffle(groups)
    return [
        Batch(
            padded([[*source, END] for source, _ in group]),
            padded([[START, *target] for _, target in group]),
            padded([[*target, END] for _, target in group]),
        )
        for group in groups
    ]
