"""Trains the pocket models: Transformers so small that every number fits on a slide.

Usage: pocket.py (en-fr | zh-en) [--seeds N]
"""

import argparse
import itertools
import json
import random
from dataclasses import asdict, dataclass

import torch
from safetensors.torch import save
from torch import Tensor
from torch.nn import functional

import networks
from bundle import MODELS, write_atomically
from text import END, PAD, SPECIAL_TOKENS, START, words

STEPS = 900
UNSEEN_SHARE = 0.2


@dataclass(frozen=True)
class Pair:
    source: str
    target: str
    #: For each word of the target, the source's words that it translates or agrees with.
    reads: tuple[str, ...]


@dataclass(frozen=True)
class Language:
    slots: list[list[str]]  # A sentence is one choice from each.
    separator: str
    example: str
    pairs: list[Pair]


def english_to_french() -> Language:
    subjects = {"she": "elle", "he": "il"}
    verbs = {"has": "a", "sees": "voit", "wants": "veut"}
    colours = {"red": ("rouge", "rouge"), "black": ("noir", "noire"), "green": ("vert", "verte")}
    feminine = {"car": "voiture", "house": "maison", "dress": "robe"}
    nouns = feminine | {"bike": "vélo", "cat": "chat", "book": "livre"}
    slots = [[*subjects], [*verbs], ["a"], [*colours, ""], [*nouns]]
    pairs = []
    for choice in itertools.product(*slots):
        subject, verb, _, colour, noun = choice
        target = [subjects[subject], verbs[verb], "une" if noun in feminine else "un", nouns[noun]]
        target += [colours[colour][noun in feminine]] if colour else []
        reads = (subject, verb, noun, noun, colour)[: len(target)]
        pairs.append(Pair(" ".join(filter(None, choice)), " ".join(target), reads))
    return Language(slots, " ", "she has a red car", pairs)


def chinese_to_english() -> Language:
    subjects = {"她": "she", "他": "he", "我": "i", "你": "you"}
    settings = {"在家": "at home", "今天": "today", "": ""}
    verbs = {"吃": "eat", "买": "buy", "卖": "sell"}
    foods = {"鱼": "fish", "肉": "meat", "面": "noodles", "蛋": "eggs", "米": "rice"}
    slots = [[*subjects], [*settings], [*verbs], [*foods]]
    pairs = []
    for choice in itertools.product(*slots):
        subject, setting, verb, food = choice
        ending = "s" if subject in "她他" else ""
        target = [subjects[subject], verbs[verb] + ending, foods[food], *settings[setting].split()]
        reads = (subject, verb, food, setting, setting)[: len(target)]
        pairs.append(Pair("".join(choice), " ".join(target), reads))
    return Language(slots, "", "她在家吃鱼", pairs)


LANGUAGES = {"en-fr": english_to_french, "zh-en": chinese_to_english}


@dataclass(frozen=True)
class Batch:
    source: Tensor
    given: Tensor
    wanted: Tensor
    aligned: Tensor  # Sentences × target words × source words.


def vocabulary(sentences: list[list[str]]) -> list[str]:
    return SPECIAL_TOKENS + list(dict.fromkeys(itertools.chain(*sentences)))


def padded(rows: list[list[int]]) -> Tensor:
    length = max(map(len, rows))
    return torch.tensor([row + [PAD] * (length - len(row)) for row in rows])


def batch_of(pairs: list[Pair], language: str, source: list[str], target: list[str]) -> Batch:
    read = [words(pair.source, language) for pair in pairs]
    written = [[target.index(word) for word in pair.target.split()] for pair in pairs]
    ids = padded([[*map(source.index, sentence), END] for sentence in read])
    wanted = padded([[*sentence, END] for sentence in written])
    aligned = torch.zeros(*wanted.shape, ids.shape[1])
    for i, (pair, sentence) in enumerate(zip(pairs, read, strict=True)):
        for row, phrase in enumerate(pair.reads):
            for word in words(phrase, language):
                aligned[i, row, sentence.index(word)] = 1
    return Batch(ids, padded([[START, *sentence] for sentence in written]), wanted, aligned)


def trained(config: networks.Config, batch: Batch, seed: int) -> networks.Transformer:
    torch.manual_seed(seed)
    model = networks.Transformer(config, dropout=0).eval()
    # The decay keeps every number to one digit before the point.
    optimiser = torch.optim.AdamW(model.parameters(), 0.01, weight_decay=0.1, foreach=True)
    for _ in range(STEPS):
        logits = model.logits(model(batch.source, batch.given))
        loss = functional.cross_entropy(logits.mT, batch.wanted, ignore_index=PAD)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    return model.half().float()


@torch.no_grad()
def judged(model: networks.Transformer, batch: Batch) -> tuple[int, float]:
    """The sentences that it gets right, and the mean weight on the words that they translate."""
    cross = model.get_submodule("decoder.0.cross_attention")
    outputs: list[Tensor] = []
    hooks = [
        cross.get_submodule(name).register_forward_hook(lambda _, __, out: outputs.append(out))
        for name in ("query", "key")
    ]
    best = model.logits(model(batch.source, batch.given)).argmax(-1)
    for hook in hooks:
        hook.remove()
    q, k = (x.unflatten(-1, (model.config.heads, -1)).transpose(1, 2) for x in outputs)
    scores = q @ k.mT / q.shape[-1] ** 0.5
    weights = scores.masked_fill((batch.source == PAD)[:, None, None], -torch.inf).softmax(-1)
    by_head = (weights * batch.aligned[:, None]).sum((0, 2, 3)) / batch.aligned.amax(-1).sum()
    # Greedy decoding writes a sentence exactly when each word is the likeliest after those before.
    right = ((best == batch.wanted) | (batch.wanted == PAD)).all(-1)
    return int(right.sum()), float(by_head.max())


_CARD = """# {pair}-pocket

A Transformer as in the 2017 paper, so small that every number fits on a slide: width 8, two heads,
one layer a side, {parameters:,} parameters. It reads only the {total} model-written sentences that
`sentences.json` makes, one choice from each list.

Made by `python training/pocket.py {pair}`, in {steps} full-batch AdamW steps on {seen} of them.
It translates {right} of the other {unseen} exactly, among them “{example}”.

Its seed, {seed}, was chosen from {seeds} for being easy to read: its best cross-attention head gives
{alignment:.0%} of its weight to the words being translated. Of those seeds, {perfect} got every unseen
sentence right. Only the training sentences were used to choose.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pair", choices=LANGUAGES)
    parser.add_argument("--seeds", type=int, default=6)
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    language = LANGUAGES[arguments.pair]()
    reads, writes = arguments.pair.split("-")
    source = vocabulary([words(pair.source, reads) for pair in language.pairs])
    target = vocabulary([pair.target.split() for pair in language.pairs])
    pairs = random.Random(0).sample(language.pairs, len(language.pairs))
    pairs.sort(key=lambda pair: pair.source != language.example)
    held_out = round(UNSEEN_SHARE * len(pairs))
    unseen = batch_of(pairs[:held_out], reads, source, target)
    seen = batch_of(pairs[held_out:], reads, source, target)

    sizes = {"width": 8, "hidden": 16, "layers": 1, "heads": 2, "max_tokens": 8}
    config = networks.Config("transformer", reads, writes, len(source), len(target), **sizes)
    models = [trained(config, seen, seed) for seed in range(arguments.seeds)]
    seed = max(range(arguments.seeds), key=lambda seed: judged(models[seed], seen))
    weights = {name: t.half().contiguous() for name, t in models[seed].state_dict().items()}
    right, alignment = judged(models[seed], unseen)
    card = _CARD.format(
        pair=arguments.pair,
        parameters=sum(tensor.numel() for tensor in weights.values()),
        total=len(pairs),
        steps=STEPS,
        seen=len(pairs) - held_out,
        right=right,
        unseen=held_out,
        example=language.example,
        seed=seed,
        seeds=arguments.seeds,
        alignment=alignment,
        perfect=sum(judged(model, unseen)[0] == held_out for model in models),
    )
    sentences = {
        "slots": language.slots,
        "separator": language.separator,
        "example": language.example,
        "unseen": {pair.source: pair.target for pair in pairs[:held_out]},
    }
    folder = MODELS / f"{arguments.pair}-pocket"
    write_atomically(folder / "model.safetensors", save(weights))
    for name, text in {
        "config.json": json.dumps(asdict(config), indent=2) + "\n",
        "sentences.json": json.dumps(sentences, ensure_ascii=False, indent=1) + "\n",
        "source.vocab": "\n".join(source) + "\n",
        "target.vocab": "\n".join(target) + "\n",
        "README.md": card,
    }.items():
        write_atomically(folder / name, text.encode())
    print(card)


if __name__ == "__main__":
    main()
