"""Trains tiny-gpt: a small Llama that continues English and Chinese, and translates in a chat."""

import json
import math
import random
from collections.abc import Iterator

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from tiny_loop import options, train
from tiny_text import MAX_TOKENS, Sentences, batches, passages, read_sentences

SPECIAL = ["<s>", "</s>", "<|user|>", "<|assistant|>"]
START, END, USER, ASSISTANT = range(4)
VOCABULARY = 4096
TEMPLATE = (
    "{{ bos_token }}{% for message in messages %}"
    "{{ '<|' + message['role'] + '|>' + message['content'] + eos_token }}{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|assistant|>' }}{% endif %}"
)


def learn_tokenizer(seen: Sentences) -> PreTrainedTokenizerFast:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=VOCABULARY,
        special_tokens=SPECIAL,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(passages(seen.english, " ") + seen.chinese, trainer)
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A", special_tokens=[("<s>", START)]
    )
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        bos_token="<s>",
        eos_token="</s>",
        chat_template=TEMPLATE,
        model_max_length=MAX_TOKENS,
    )


def plain_rows(tokenizer: PreTrainedTokenizerFast, texts: list[str]) -> list[list[int]]:
    return [[*ids, END] for ids in tokenizer(texts, truncation=True)["input_ids"]]


def chat_rows(tokenizer: PreTrainedTokenizerFast, pairs: list[list[str]]) -> list[list[int]]:
    questions, answers = (plain_rows(tokenizer, list(side)) for side in zip(*pairs, strict=True))
    return [
        [START, USER, *question[1:], ASSISTANT, *answer[1:]]
        for question, answer in zip(questions, answers, strict=True)
    ]


def copying(model: LlamaForCausalLM, rows: int, length: int) -> tuple[Tensor, Tensor]:
    """Random tokens, of which a stretch comes again: the logits along it, and the right tokens."""
    tokens = torch.randint(260, VOCABULARY, (rows, length))
    copied = length // 2 + 1
    first = torch.randint(0, length - copied + 1, (rows, 1))
    again = tokens.gather(1, first + torch.arange(copied))
    ids = torch.cat([torch.full((rows, 1), START), tokens, again[:, :-1]], 1)
    return model(ids, logits_to_keep=copied - 1).logits.flatten(0, 1), again[:, 1:].flatten()


def predictions(model: LlamaForCausalLM, ids: Tensor) -> tuple[Tensor, Tensor]:
    return model(ids[:, :-1]).logits.flatten(0, 1), ids[:, 1:].flatten()


def losses(
    model: LlamaForCausalLM, tokenizer: PreTrainedTokenizerFast, seen: Sentences
) -> Iterator[Tensor]:
    """Each step mixes four lengths. Short sentences seldom repeat a word, so copying is added."""
    chats = chat_rows(tokenizer, seen.pairs)
    while True:
        texts = passages(seen.english, " ") + passages(seen.chinese, "")
        stream = batches(plain_rows(tokenizer, texts) + chats, 448)
        for group in zip(stream, stream, stream, stream, strict=False):
            length = random.randint(6, 24)
            parts = [predictions(model, ids) for ids in group]
            parts.append(copying(model, 200 // length, length))
            total = sum(cross_entropy(*part, reduction="sum") for part in parts)
            yield total / torch.tensor(sum(len(right) for _, right in parts))


@torch.no_grad()
def scores(
    model: LlamaForCausalLM, tokenizer: PreTrainedTokenizerFast, unseen: Sentences
) -> dict[str, float]:
    result = {}
    for language, texts in {"english": unseen.english, "chinese": unseen.chinese}.items():
        parts = [predictions(model, ids) for ids in batches(plain_rows(tokenizer, texts), 1024)]
        logits, right = (torch.cat(side) for side in zip(*parts, strict=True))
        result[f"{language} sentences"] = float(len(texts))
        result[f"{language} perplexity"] = math.exp(cross_entropy(logits, right))
        result[f"{language} accuracy"] = float((logits.argmax(-1) == right).float().mean())
    logits, right = copying(model, 200, 16)
    result["copying accuracy"] = float((logits.argmax(-1) == right).float().mean())
    return result


def main() -> None:
    given = options("tiny-gpt", steps=3200)
    seen, unseen = read_sentences(given.data)
    if given.steps:
        tokenizer = learn_tokenizer(seen)
        tokenizer.save_pretrained(given.output)
        config = LlamaConfig(
            vocab_size=VOCABULARY,
            hidden_size=128,
            intermediate_size=320,
            num_hidden_layers=4,
            num_attention_heads=4,
            num_key_value_heads=2,
            max_position_embeddings=MAX_TOKENS,
            tie_word_embeddings=True,
            bos_token_id=START,
            eos_token_id=END,
            initializer_range=0.04,
        )
        model = LlamaForCausalLM(config)
        train(model, losses(model, tokenizer, seen), given.steps, 5e-3, given.output)
    tokenizer = PreTrainedTokenizerFast.from_pretrained(given.output)
    print(json.dumps(scores(LlamaForCausalLM.from_pretrained(given.output), tokenizer, unseen)))


if __name__ == "__main__":
    main()
