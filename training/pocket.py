"""Trains the pocket models: Transformers so small that every number fits on a slide.

Usage: pocket.py (en-fr | en-zh | zh-en) [--seed N]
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
FOCUS = 0.05
LEAST_FAVOURITE = 0.6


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
    seed: int  # Of 0 to 5, the one whose heads read most plainly on the example.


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
    return Language(slots, " ", "she has a red car", pairs, seed=0)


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
    return Language(slots, "", "她在家吃鱼", pairs, seed=5)


def english_to_chinese() -> Language:
    subjects = {"she": "她", "he": "他"}
    verbs = {"eats": "吃", "buys": "买", "sells": "卖"}
    foods = {"fish": "鱼", "meat": "肉", "noodles": "面", "eggs": "蛋", "pears": "梨"}
    settings = {"at home": "在家", "today": "今天", "tonight": "今晚", "": ""}
    slots = [[*subjects], [*verbs], [*foods], [*settings]]
    pairs = []
    for choice in itertools.product(*slots):
        subject, verb, food, setting = choice
        target = subjects[subject] + settings[setting] + verbs[verb] + foods[food]
        reads = (subject, *[setting] * len(settings[setting]), verb, food)
        pairs.append(Pair(" ".join(filter(None, choice)), target, reads))
    return Language(slots, " ", "she eats fish at home", pairs, seed=3)


LANGUAGES = {"en-fr": english_to_french, "en-zh": english_to_chinese, "zh-en": chinese_to_english}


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


def batch_of(pairs: list[Pair], name: str, source: list[str], target: list[str]) -> Batch:
    language, writes = name.split("-")
    read = [words(pair.source, language) for pair in pairs]
    written = [[*map(target.index, words(pair.target, writes))] for pair in pairs]
    ids = padded([[*map(source.index, sentence), END] for sentence in read])
    wanted = padded([[*sentence, END] for sentence in written])
    aligned = torch.zeros(*wanted.shape, ids.shape[1])
    for i, (pair, sentence) in enumerate(zip(pairs, read, strict=True)):
        for row, phrase in enumerate(pair.reads):
            for word in words(phrase, language):
                aligned[i, row, sentence.index(word)] = 1
    return Batch(ids, padded([[START, *sentence] for sentence in written]), wanted, aligned)


def run(model: networks.Transformer, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """Logits, and the encoder's and cross-attention's weights: sentence, head, query, key."""
    outputs: list[Tensor] = []
    hooks = [
        model.get_submodule(f"{name}.{role}").register_forward_hook(
            lambda _, __, out: outputs.append(out.unflatten(-1, (2, -1)).transpose(1, 2))
        )
        for name in ("encoder.0.self_attention", "decoder.0.cross_attention")
        for role in ("query", "key")
    ]
    logits = model.logits(model(batch.source, batch.given))
    for hook in hooks:
        hook.remove()

    def weights(q: Tensor, k: Tensor) -> Tensor:
        scores: Tensor = q @ k.mT / q.shape[-1] ** 0.5
        return scores.masked_fill((batch.source == PAD)[:, None, None], -torch.inf).softmax(-1)

    return logits, weights(*outputs[:2]), weights(*outputs[2:])


def trained(config: networks.Config, batch: Batch, seed: int) -> networks.Transformer:
    torch.manual_seed(seed)
    model = networks.Transformer(config, dropout=0).eval()
    # The decay keeps every number to one digit before the point.
    optimiser = torch.optim.AdamW(model.parameters(), 0.01, weight_decay=0.1, foreach=True)
    for _ in range(STEPS):
        logits, *attentions = run(model, batch)
        loss = functional.cross_entropy(logits.mT, batch.wanted, ignore_index=PAD)
        # So easy a task can be done with nearly even weights, which show nothing. This asks each
        # row for a favourite, and leaves the choice of it to the model.
        for weights in attentions:
            loss = loss + FOCUS * (LEAST_FAVOURITE - weights.amax(-1)).relu().square().mean()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    return model.half().float()


@dataclass(frozen=True)
class Verdict:
    right: int  # Sentences.
    alignment: float  # The best cross head's mean weight on the words being translated.
    sharpness: float  # The mean of the largest weight in a row, in the encoder's sharper head.


@torch.no_grad()
def judged(model: networks.Transformer, batch: Batch) -> Verdict:
    logits, encoder, cross = run(model, batch)
    best = logits.argmax(-1)
    # Greedy decoding writes a sentence exactly when each word is the likeliest after those before.
    right = ((best == batch.wanted) | (batch.wanted == PAD)).all(-1)
    aligned = (cross * batch.aligned[:, None]).sum((0, 2, 3)) / batch.aligned.amax(-1).sum()
    peaks = encoder.amax(-1).transpose(1, 2)
    sharpness = peaks[batch.source != PAD].mean(0)
    return Verdict(int(right.sum()), float(aligned.max()), float(sharpness.max()))


_CARD = """# {pair}-pocket

A Transformer as in the 2017 paper, so small that every number fits on a slide: width 8, two heads,
one layer a side, {parameters:,} parameters. It reads only the {total} model-written sentences that
`sentences.json` makes, one choice from each list.

Made by `python training/pocket.py {pair}`, in {steps} full-batch AdamW steps on {seen} of them.
The loss has a small term that asks each row of attention for one weight of at least 0.6,
but not for which. It translates {right} of the other {unseen} exactly, among them
“{example}”.

Its seed, {seed}, was chosen from six for heads that are easy to read on that sentence.
On the unseen ones, its best cross-attention head gives {alignment:.0%} of its weight to the
words being translated, and the largest weight in a row of its sharper encoder head
averages {sharpness:.2f}.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pair", choices=LANGUAGES)
    parser.add_argument("--seed", type=int)
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    language = LANGUAGES[arguments.pair]()
    reads, writes = arguments.pair.split("-")
    source = vocabulary([words(pair.source, reads) for pair in language.pairs])
    target = vocabulary([words(pair.target, writes) for pair in language.pairs])
    pairs = random.Random(0).sample(language.pairs, len(language.pairs))
    pairs.sort(key=lambda pair: pair.source != language.example)
    held_out = round(UNSEEN_SHARE * len(pairs))
    unseen = batch_of(pairs[:held_out], arguments.pair, source, target)
    seen = batch_of(pairs[held_out:], arguments.pair, source, target)

    sizes = {"width": 8, "hidden": 16, "layers": 1, "heads": 2, "max_tokens": 8}
    config = networks.Config("transformer", reads, writes, len(source), len(target), **sizes)
    seed = language.seed if arguments.seed is None else arguments.seed
    model = trained(config, seen, seed)
    weights = {name: t.half().contiguous() for name, t in model.state_dict().items()}
    verdict = judged(model, unseen)
    card = _CARD.format(
        pair=arguments.pair,
        parameters=sum(tensor.numel() for tensor in weights.values()),
        total=len(pairs),
        steps=STEPS,
        seen=len(pairs) - held_out,
        right=verdict.right,
        unseen=held_out,
        example=language.example,
        seed=seed,
        alignment=verdict.alignment,
        sharpness=verdict.sharpness,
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
