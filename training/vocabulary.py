"""Chooses a language's tokens from the training sentences."""

import io
from collections import Counter

import sentencepiece

from text import CONTINUATION, SPECIAL_TOKENS

_WORD_START = "\u2581"
_ASCII = "abcdefghijklmnopqrstuvwxyz0123456789"


def _byte_pair_pieces(sentences: list[list[str]], size: int) -> list[str]:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(" ".join(sentence) for sentence in sentences),
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        normalization_rule_name="identity",
        split_by_unicode_script=False,
        character_coverage=1.0,
        num_threads=1,
        minloglevel=2,
    )
    learned = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    pieces = (learned.id_to_piece(index) for index in range(3, size))
    return [p[1:] if p.startswith(_WORD_START) else CONTINUATION + p for p in pieces]


def build(
    sentences: list[list[str]], language: str, size: int, whole_words: list[str]
) -> list[str]:
    """Characters for Chinese; otherwise about `size` frequent words and word pieces."""
    counts = Counter(word for sentence in sentences for word in sentence)
    characters = Counter(c for word in counts.elements() for c in word)
    alphabet = [c for c, count in characters.most_common() if count >= 2] + list(_ASCII)
    if language == "zh":
        learned = [word for word, count in counts.most_common() if count >= 8]
    else:
        learned = _byte_pair_pieces(sentences, size)
    inner = {c for word in counts for c in word[1:]} | set(_ASCII)
    continuations = [CONTINUATION + c for c in alphabet if c in inner]
    tokens = SPECIAL_TOKENS + learned + whole_words + alphabet + continuations
    return [token for token in dict.fromkeys(tokens) if token]
