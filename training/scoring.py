"""BLEU, by words or by Chinese characters, and greedy decoding for a look at the dev part."""

import re

import sacrebleu
import torch

from data import Corpus, padded
from networks import Translator
from text import END, PAD, START, UNKNOWN, normalise


def bleu(outputs: list[str], references: list[str], language: str) -> float:
    def spaced(lines: list[str]) -> list[str]:
        if language == "zh":
            return [" ".join(normalise(line, language).replace(" ", "")) for line in lines]
        return [" ".join(re.findall(r"\w+(?:'\w+)?|[^\w\s]", line.lower())) for line in lines]

    scorer = sacrebleu.BLEU(tokenize="none", force=True)
    return float(scorer.corpus_score(spaced(outputs), [spaced(references)]).score)


@torch.no_grad()
def greedy(model: Translator, sources: list[list[int]]) -> list[list[int]]:
    source = padded([[*ids, END] for ids in sources])
    written = torch.full((len(sources), 1), START)
    while written.shape[1] < source.shape[1] + 10 and not (written == END).any(1).all():
        logits = model.logits(model(source, written)[:, -1])
        logits[:, [PAD, START, UNKNOWN]] = -torch.inf
        written = torch.cat([written, logits.argmax(-1, keepdim=True)], 1)
    return [row[1 : [*row, END].index(END)] for row in written.tolist()]


def dev_bleu(model: Translator, corpus: Corpus, rows: list[list[str]]) -> float:
    model.eval()
    rows = sorted(rows, key=lambda row: len(row[0]))
    outputs = [
        corpus.target.decode(ids)
        for start in range(0, len(rows), 32)
        for ids in greedy(model, [corpus.source.encode(s) for s, _ in rows[start : start + 32]])
    ]
    model.train()
    return bleu(outputs, [target for _, target in rows], corpus.target.language)
