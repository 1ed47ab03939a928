"""Learns the first lesson's word vectors from contexts alone: counts, positive PMI, then an SVD.

Nothing here is random, so the same corpus gives the same files.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from text import words

WINDOW = 2
DIMENSIONS = 64
VOCABULARY = {"en": 3000, "zh": 2000}
PACK = {"en": "en-fr", "zh": "zh-en"}
# The pairs that hold each language, and on which side.
SIDES = {"en": [("en-fr", 0), ("zh-en", 1)], "zh": [("zh-en", 0)]}


def read_sentences(corpus: Path, language: str) -> list[list[str]]:
    """Each sentence once, without its punctuation."""
    texts = {
        line.split("\t")[side]
        for pair, side in SIDES[language]
        for line in (corpus / f"{pair}.train.tsv").read_text(encoding="utf-8").split("\n")
        if line
    }
    return [[w for w in words(text, language) if w[0].isalpha()] for text in sorted(texts)]


def count_neighbours(sentences: list[list[str]], vocabulary: list[str]) -> NDArray[np.int64]:
    index = {word: i for i, word in enumerate(vocabulary)}
    gap = [-1] * WINDOW
    ids = np.array([i for s in sentences for i in [index.get(word, -1) for word in s] + gap])
    counts = np.zeros((len(vocabulary), len(vocabulary)), dtype=np.int64)
    for offset in range(1, WINDOW + 1):
        left, right = ids[:-offset], ids[offset:]
        known = (left >= 0) & (right >= 0)
        np.add.at(counts, (left[known], right[known]), 1)
    return counts + counts.T


def vectors_of(counts: NDArray[np.int64]) -> NDArray[np.float32]:
    totals = np.maximum(counts.sum(axis=1), 1)
    lift = counts * float(counts.sum()) / np.outer(totals, totals)
    ppmi = np.log(np.maximum(lift, 1)).astype(np.float32)
    # The matrix is symmetric, so its singular values are the sizes of its eigenvalues.
    values, directions = np.linalg.eigh(ppmi)
    kept = np.argsort(-np.abs(values))[:DIMENSIONS]
    vectors = directions[:, kept] * np.sqrt(np.abs(values[kept]))
    vectors *= np.where(vectors.sum(axis=0) < 0, -1, 1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def write_language(corpus: Path, language: str, folder: Path) -> None:
    sentences = read_sentences(corpus, language)
    frequent = Counter(word for sentence in sentences for word in sentence)
    vocabulary = [word for word, _ in frequent.most_common(VOCABULARY[language])]
    counts = count_neighbours(sentences, vocabulary)
    if counts.max() > np.iinfo(np.uint16).max:
        raise ValueError(f"A count of {counts.max()} does not fit in 16 bits")
    first, second = np.nonzero(np.triu(counts))
    tensors = {
        "vectors": np.ascontiguousarray(vectors_of(counts), dtype=np.float16),
        "neighbours": np.stack([first, second, counts[first, second]], axis=1).astype(np.uint16),
    }
    (folder / "vectors.safetensors").write_bytes(save(tensors))
    (folder / "vectors.words").write_text("\n".join(vocabulary) + "\n", encoding="utf-8")
    print(f"{language}: {len(sentences)} sentences, {len(first)} pairs of neighbours")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of the sentence pairs")
    parser.add_argument(
        "--out", type=Path, default=Path(__file__).parents[1] / "resources/languages"
    )
    arguments = parser.parse_args()
    for language in VOCABULARY:
        folder = arguments.out / PACK[language]
        folder.mkdir(parents=True, exist_ok=True)
        write_language(arguments.corpus, language, folder)


if __name__ == "__main__":
    main()
