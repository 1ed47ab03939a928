"""Measures BLEU against source length for the shipped GRU models, with and without attention.

Every length is scored on the same test sentences, joined end to end one, two, three or four at a
time, so that nothing but the length differs.
"""

import argparse
import hashlib
import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from data import read_part
from evaluate import translate
from scoring import bleu
from text import Tokenizer

RESOURCES = Path(__file__).parents[1] / "resources"
PAIRS = ["zh-en", "en-fr", "en-zh"]
ARCHITECTURES = ["seq2seq", "attention"]
MOST_JOINED = 4  # As in training.
SENTENCES = 480  # Divisible by every number up to that.
MOST_TOKENS = 10  # So that four sentences fit the models.


def short_rows(corpus: Path, pair: str) -> list[list[str]]:
    vocabulary = RESOURCES / f"models/{pair}-seq2seq/source.vocab"
    tokenizer = Tokenizer(vocabulary.read_text(encoding="utf-8").split("\n"), pair.split("-")[0])
    rows = read_part(corpus, pair, "test")
    short = [row for row in rows if len(tokenizer.encode(row[0])) <= MOST_TOKENS]
    return random.Random(1).sample(short, SENTENCES)


def joined(texts: list[str], count: int, space: str) -> list[str]:
    return [space.join(texts[i : i + count]) for i in range(0, len(texts), count)]


def measure(program: Path, corpus: Path, pair: str) -> dict[str, object]:
    rows = short_rows(corpus, pair)
    space = "" if pair.startswith("zh") else " "
    models = {}
    for architecture in ARCHITECTURES:
        name = f"{pair}-{architecture}"
        scores = []
        for count in range(1, MOST_JOINED + 1):
            outputs = translate(program, name, joined([s for s, _ in rows], count, space))
            references = joined([t for _, t in rows], count, " ")
            scores.append(round(bleu(outputs, references, pair.split("-")[1]), 2))
        weights = (RESOURCES / "models" / name / "model.safetensors").read_bytes()
        models[architecture] = {"sha256": hashlib.sha256(weights).hexdigest(), "bleu": scores}
        print(name, scores, flush=True)
    return {"sentences": len(rows), **models}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of the sentence pairs")
    parser.add_argument("--pairs", nargs="+", choices=PAIRS, default=PAIRS)
    parser.add_argument("--program", type=Path, default=RESOURCES.parent / "build/attnlab")
    arguments = parser.parse_args()
    pairs = arguments.pairs
    with ThreadPoolExecutor() as pool:
        measured = pool.map(lambda pair: measure(arguments.program, arguments.corpus, pair), pairs)
        results = dict(zip(pairs, measured, strict=True))
    for pair, result in results.items():
        out = RESOURCES / "languages" / pair / "quality-by-length.json"
        out.write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
