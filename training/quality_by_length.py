"""Measures BLEU against source length for the shipped GRU models, with and without attention.

Long test sentences are too few to score, so the long bins hold test sentences joined end to end,
and the few single sentences that are longer than the last single bin are left out.
"""

import argparse
import hashlib
import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from data import read_pairs
from evaluate import translate
from scoring import bleu
from text import Tokenizer

RESOURCES = Path(__file__).parents[1] / "resources"
PAIRS = ["zh-en", "en-fr"]
ARCHITECTURES = ["seq2seq", "attention"]
SINGLE_BINS = [(1, 5), (6, 7), (8, 9), (10, 12), (13, 17)]
JOINED_BINS = [(18, 24), (25, 32), (33, 44)]
JOINED_PER_BIN = 120
MOST_JOINED = 4  # As in training.
SEED = 1


@dataclass(frozen=True)
class Bin:
    shortest: int
    longest: int
    joined: bool
    rows: list[list[str]]


def joined_rows(
    rows: list[list[str]], lengths: list[int], shortest: int, longest: int, space: str
) -> list[list[str]]:
    rng = random.Random(SEED)
    result: list[list[str]] = []
    while len(result) < JOINED_PER_BIN:
        picked = rng.sample(range(len(rows)), rng.randint(2, MOST_JOINED))
        if shortest <= sum(lengths[i] for i in picked) <= longest:
            sources, targets = zip(*(rows[i] for i in picked), strict=True)
            result.append([space.join(sources), " ".join(targets)])
    return result


def bins_of(corpus: Path, pair: str) -> list[Bin]:
    language = pair.split("-")[0]
    vocabulary = RESOURCES / f"models/{pair}-seq2seq/source.vocab"
    tokenizer = Tokenizer(vocabulary.read_text(encoding="utf-8").split("\n"), language)
    rows = read_pairs(corpus / f"{pair}.test.tsv")
    lengths = [len(tokenizer.encode(source)) for source, _ in rows]
    space = "" if language == "zh" else " "
    return [
        Bin(low, high, False, [r for r, n in zip(rows, lengths, strict=True) if low <= n <= high])
        for low, high in SINGLE_BINS
    ] + [
        Bin(low, high, True, joined_rows(rows, lengths, low, high, space))
        for low, high in JOINED_BINS
    ]


def measure(program: Path, corpus: Path, pair: str) -> dict[str, object]:
    bins = bins_of(corpus, pair)
    sources = list(dict.fromkeys(source for group in bins for source, _ in group.rows))
    models = {}
    for architecture in ARCHITECTURES:
        name = f"{pair}-{architecture}"
        outputs = dict(zip(sources, translate(program, name, sources), strict=True))
        weights = (RESOURCES / "models" / name / "model.safetensors").read_bytes()
        scores = [
            round(bleu([outputs[s] for s, _ in group.rows], [t for _, t in group.rows]), 2)
            for group in bins
        ]
        models[architecture] = {"sha256": hashlib.sha256(weights).hexdigest(), "bleu": scores}
        print(name, scores, flush=True)
    described = [
        {"shortest": b.shortest, "longest": b.longest, "joined": b.joined, "count": len(b.rows)}
        for b in bins
    ]
    return {"bins": described, **models}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of the sentence pairs")
    parser.add_argument("--program", type=Path, default=RESOURCES.parent / "build/attnlab")
    arguments = parser.parse_args()
    with ThreadPoolExecutor() as pool:
        measured = pool.map(lambda pair: measure(arguments.program, arguments.corpus, pair), PAIRS)
        results = dict(zip(PAIRS, measured, strict=True))
    for pair, result in results.items():
        out = RESOURCES / "languages" / pair / "quality-by-length.json"
        out.write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
