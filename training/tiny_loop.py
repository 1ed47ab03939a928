"""What the scripts of tiny-gpt, tiny-bert and tiny-vit share: their options and their loop."""

import argparse
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor
from transformers import PreTrainedModel

from optimise import Muon

MODELS = Path(__file__).parent.parent / "resources" / "models"
DECAY = 0.05
STEPS_BETWEEN_SAVES = 200


def options(name: str, steps: int) -> argparse.Namespace:
    """Also seeds PyTorch and Python."""
    parser = argparse.ArgumentParser(description=f"Trains {name}, and scores it on unseen data.")
    parser.add_argument("data", type=Path, help="the folder of the training and test files")
    parser.add_argument("--steps", type=int, default=steps, help="0 scores the model that is there")
    parser.add_argument("--output", type=Path, default=MODELS / name)
    torch.manual_seed(0)
    random.seed(0)
    return parser.parse_args()


def is_inner(name: str, parameter: Tensor) -> bool:
    return parameter.ndim == 2 and ".layer" in name


def train(
    model: PreTrainedModel, losses: Iterator[Tensor], steps: int, peak_rate: float, folder: Path
) -> None:
    """Muon for the blocks' matrices, AdamW for the rest. The rate rises, holds, and falls to 0."""
    named = list(model.named_parameters())
    muon = Muon([p for n, p in named if is_inner(n, p)], DECAY)
    adam = torch.optim.AdamW(
        [
            {"params": [p for n, p in named if p.ndim > 1 and not is_inner(n, p)]},
            {"params": [p for _, p in named if p.ndim == 1], "weight_decay": 0},
        ],
        betas=(0.9, 0.98),
        weight_decay=DECAY,
        fused=True,
    )
    model.train()
    total = 0.0
    for step in range(1, steps + 1):
        rate = peak_rate * min(step / 60, 1, (steps + 1 - step) / (0.7 * steps))
        model.zero_grad()
        loss = next(losses)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        for group in adam.param_groups:
            group["lr"] = rate
        adam.step()
        muon.step(rate)
        total += loss.item()
        if step % STEPS_BETWEEN_SAVES == 0 or step == steps:
            print(
                f"step {step}: loss {total / ((step - 1) % STEPS_BETWEEN_SAVES + 1):.3f}",
                file=sys.stderr,
            )
            total = 0.0
            model.save_pretrained(folder)
