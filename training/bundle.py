"""Writes and reads a model's folder under resources/models."""

import dataclasses
import json
from pathlib import Path

from safetensors.torch import load_file, save

import networks
from data import Corpus
from networks import Config, Translator
from text import Tokenizer

MODELS = Path(__file__).parent.parent / "resources" / "models"

_DESCRIPTIONS = {
    "seq2seq": "A one-way GRU encoder and decoder without attention",
    "attention": "A one-way GRU encoder and decoder with Luong attention",
    "transformer": "A Transformer as in the 2017 paper (sinusoids, post-norm, ReLU)",
}
_CARD = """# {name}

{description}, translating {config.source_language} to {config.target_language}.
It has {parameters:,} parameters, stored in 16 bits; `config.json` gives the sizes.
It is made for teaching: it handles short everyday sentences and often gets others wrong.

Made by `python training/train.py {name} --corpus CORPUS` in {epochs} epochs.
The recipe and the measured quality are in `docs/models.md`.

## Data

Sentence pairs written by the contributors of the Tatoeba Project (tatoeba.org), by way of
manythings.org/anki and OPUS, under CC BY 2.0 (France). Added to them are the model-written pairs of
`training/extra/{pair}.tsv`. These include the course's running examples, so it has seen those.
"""


def is_pocket(folder: Path) -> bool:
    return folder.name.endswith("-pocket")


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(content)
    partial.replace(path)


def write(folder: Path, model: Translator, corpus: Corpus, epochs: int) -> None:
    config = model.config
    weights = {name: tensor.half().contiguous() for name, tensor in model.state_dict().items()}
    write_atomically(folder / "model.safetensors", save(weights))
    card = _CARD.format(
        name=folder.name,
        description=_DESCRIPTIONS[config.architecture],
        config=config,
        parameters=sum(tensor.numel() for tensor in weights.values()),
        epochs=epochs,
        pair=f"{config.source_language}-{config.target_language}",
    )
    texts = {
        "config.json": json.dumps(dataclasses.asdict(config), indent=2) + "\n",
        "source.vocab": "\n".join(corpus.source.tokens) + "\n",
        "target.vocab": "\n".join(corpus.target.tokens) + "\n",
        "README.md": card,
    }
    for name, text in texts.items():
        write_atomically(folder / name, text.encode())


def read(folder: Path) -> tuple[Translator, Tokenizer, Tokenizer]:
    config = Config(**json.loads((folder / "config.json").read_text(encoding="utf-8")))
    model = networks.create(config).eval()
    model.load_state_dict(load_file(folder / "model.safetensors"))

    def tokenizer(side: str, language: str) -> Tokenizer:
        lines = (folder / f"{side}.vocab").read_text(encoding="utf-8").split("\n")
        return Tokenizer(lines[:-1], language)

    source = tokenizer("source", config.source_language)
    return model, source, tokenizer("target", config.target_language)
