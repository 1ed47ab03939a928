"""Trains tiny-bert: a small BERT that fills blanks in English and Chinese."""

import json
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import BertConfig, BertForMaskedLM, BertTokenizer

from tiny_loop import options, train
from tiny_text import MAX_TOKENS, Sentences, batches, passages, read_sentences

VOCABULARY = 6400
WIDTH = 128
MASKED_SHARE = 0.25


def filled(
    model: BertForMaskedLM, ids: Tensor, shown: Tensor, asked: Tensor
) -> tuple[Tensor, Tensor]:
    """The logits at the places asked about, and the right tokens."""
    return model.cls(model.bert(shown).last_hidden_state[asked]), ids[asked]


def masked(model: BertForMaskedLM, ids: Tensor, mask: int) -> tuple[Tensor, Tensor]:
    """As in BERT, a few of the chosen tokens are swapped at random or left as they are."""
    asked = torch.rand(ids.shape) < MASKED_SHARE
    asked[:, [0, -1]] = False
    lot = torch.rand(ids.shape)
    shown = ids.masked_fill(asked & (lot < 0.9), mask)
    shown = shown.where(~asked | (lot < 0.95), torch.randint(5, VOCABULARY, ids.shape))
    return filled(model, ids, shown, asked)


def losses(model: BertForMaskedLM, tokenizer: BertTokenizer, seen: Sentences) -> Iterator[Tensor]:
    while True:
        texts = passages(seen.english, " ") + passages(seen.chinese, "")
        stream = batches(tokenizer(texts, truncation=True)["input_ids"], 768)
        for group in zip(stream, stream, stream, strict=False):
            parts = [masked(model, ids, tokenizer.mask_token_id) for ids in group]
            yield cross_entropy(*(torch.cat(side) for side in zip(*parts, strict=True)))


@torch.no_grad()
def scores(model: BertForMaskedLM, tokenizer: BertTokenizer, unseen: Sentences) -> dict[str, float]:
    """One token of each sentence is hidden, at random."""
    result = {}
    for language, texts in {"english": unseen.english, "chinese": unseen.chinese}.items():
        parts = []
        for ids in batches(tokenizer(texts)["input_ids"], 1024):
            asked = torch.arange(ids.shape[1]) == torch.randint(1, ids.shape[1] - 1, (len(ids), 1))
            parts.append(filled(model, ids, ids.masked_fill(asked, tokenizer.mask_token_id), asked))
        logits, right = (torch.cat(side) for side in zip(*parts, strict=True))
        found = logits.topk(5).indices == right[:, None]
        result[f"{language} sentences"] = float(len(texts))
        result[f"{language} accuracy"] = float(found[:, 0].float().mean())
        result[f"{language} in the top five"] = float(found.any(1).float().mean())
    return result


def main() -> None:
    given = options("tiny-bert", steps=3600)
    seen, unseen = read_sentences(given.data)
    if given.steps:
        tokenizer = BertTokenizer(model_max_length=MAX_TOKENS).train_new_from_iterator(
            seen.english + seen.chinese, VOCABULARY, limit_alphabet=2800, show_progress=False
        )
        tokenizer.save_pretrained(given.output)
        config = BertConfig(
            vocab_size=VOCABULARY,
            hidden_size=WIDTH,
            intermediate_size=384,
            num_hidden_layers=4,
            num_attention_heads=4,
            max_position_embeddings=MAX_TOKENS,
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
            initializer_range=0.04,
        )
        model = BertForMaskedLM(config)
        # From random positions, a small BERT takes thousands of steps to find a token's neighbours.
        angles = torch.arange(MAX_TOKENS)[:, None] * 200 ** -torch.linspace(0, 1, WIDTH // 2)
        positions = model.bert.embeddings.position_embeddings.weight
        positions.data = 0.06 * torch.cat([angles.sin(), angles.cos()], 1)
        train(model, losses(model, tokenizer, seen), given.steps, 3.5e-3, given.output)
    tokenizer = BertTokenizer.from_pretrained(given.output)
    print(json.dumps(scores(BertForMaskedLM.from_pretrained(given.output), tokenizer, unseen)))


if __name__ == "__main__":
    main()
