"""Trains the bundled models: all nine, or those named. Resumes if interrupted."""

import argparse
import io
import random
from dataclasses import dataclass
from pathlib import Path

import torch
from tqdm import tqdm

import bundle
import data
import networks
import scoring
from optimise import Optimiser

ROOT = Path(__file__).parent.parent
SEED = 1


@dataclass(frozen=True)
class Recipe:
    width: int
    hidden: int
    epochs: int
    dropout: float
    batch_tokens: int
    layers: int = 1
    heads: int = 1
    peak_rate: float = 4e-3
    decay: float = 0.1


# The two GRU models of a language share a recipe, so attention is their only difference.
_CHINESE_GRU = Recipe(256, 256, epochs=14, dropout=0.2, batch_tokens=2400, peak_rate=5e-3)
_FRENCH_GRU = Recipe(128, 256, epochs=4, dropout=0.05, batch_tokens=3000)
_INTO_CHINESE_GRU = Recipe(192, 256, epochs=8, dropout=0.15, batch_tokens=2400, peak_rate=5e-3)
RECIPES = {
    "zh-en-seq2seq": _CHINESE_GRU,
    "zh-en-attention": _CHINESE_GRU,
    "zh-en-transformer": Recipe(128, 512, 11, 0.1, 2400, layers=2, heads=4),
    "en-fr-seq2seq": _FRENCH_GRU,
    "en-fr-attention": _FRENCH_GRU,
    "en-fr-transformer": Recipe(128, 512, 4, 0.03, 3000, layers=2, heads=4),
    "en-zh-seq2seq": _INTO_CHINESE_GRU,
    "en-zh-attention": _INTO_CHINESE_GRU,
    "en-zh-transformer": Recipe(128, 512, 9, 0.1, 2400, layers=2, heads=4),
}


def train(name: str, corpus_folder: Path, checkpoint: Path, output: Path) -> None:
    recipe = RECIPES[name]
    pair, architecture = name.rsplit("-", 1)
    corpus = data.load(corpus_folder, pair)
    config = networks.Config(
        architecture,
        corpus.source.language,
        corpus.target.language,
        len(corpus.source.tokens),
        len(corpus.target.tokens),
        recipe.width,
        recipe.hidden,
        recipe.layers,
        recipe.heads,
    )
    torch.manual_seed(SEED)
    model = networks.create(config, recipe.dropout)
    optimiser = Optimiser(model, recipe.peak_rate, recipe.decay)
    done = 0
    if checkpoint.exists():
        done, weights, adam, optimiser.muon.momenta = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimiser.adam.load_state_dict(adam)

    for epoch in range(done, recipe.epochs):
        torch.manual_seed(SEED + epoch)
        batches = data.epoch(corpus, recipe.batch_tokens, random.Random(SEED + epoch))
        bar = tqdm(batches, desc=f"{name} {epoch + 1}/{recipe.epochs}", mininterval=2)
        total = 0.0
        for index, batch in enumerate(bar):
            total += optimiser.step(batch, (epoch + index / len(batches)) / recipe.epochs)
            bar.set_postfix(loss=f"{total / (index + 1):.3f}", refresh=False)
        state = io.BytesIO()
        adam = optimiser.adam.state_dict()
        torch.save((epoch + 1, model.state_dict(), adam, optimiser.muon.momenta), state)
        bundle.write_atomically(checkpoint, state.getvalue())
        bundle.write(checkpoint.parent / name, model, corpus, epoch + 1)
        dev = data.read_part(corpus_folder, pair, "dev")
        print(f"{name} epoch {epoch + 1}: dev BLEU {scoring.dev_bleu(model, corpus, dev):.1f}")
    bundle.write(output / name, model, corpus, recipe.epochs)
    checkpoint.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all nine")
    parser.add_argument("--corpus", type=Path, required=True, help="the folder of sentence pairs")
    parser.add_argument("--checkpoints", type=Path, default=ROOT / "checkpoints")
    parser.add_argument("--output", type=Path, default=bundle.MODELS)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(RECIPES):
        parser.error(f"no recipe for {', '.join(unknown)}; choose from {', '.join(RECIPES)}")
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    for name in arguments.names or RECIPES:
        train(name, arguments.corpus, arguments.checkpoints / f"{name}.pt", arguments.output)


if __name__ == "__main__":
    main()
