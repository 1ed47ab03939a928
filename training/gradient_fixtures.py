"""Records PyTorch's gradients and 50 steps of its AdamW, in double precision, for the C++ trainer.

The decoders are `transformers`' own GPT-2, and the translator is the bundled models' network.
"""

import random
from collections.abc import Callable
from typing import Any

import torch
import transformers
from safetensors.torch import save
from torch import Tensor, nn
from torch.nn import functional

import networks
from bundle import write_atomically
from fixture_files import FIXTURES, write_json
from text import END, PAD, START

VOCABULARY = 19
MAX_TOKENS = 30
STEPS = 50
RATE = 0.01
DECAY = 0.1
UNSCORED = -100

Example = dict[str, Any]
Logits = Callable[[list[Example]], Tensor]


def padded(rows: list[list[int]], filler: int) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, filler)


def decoder(settings: dict[str, Any]) -> tuple[nn.Module, Logits]:
    config: Any = transformers.GPT2Config(
        vocab_size=VOCABULARY,
        n_positions=MAX_TOKENS,
        n_embd=settings["width"],
        n_layer=settings["layers"],
        n_head=settings["heads"],
        resid_pdrop=0,
        embd_pdrop=0,
        attn_pdrop=0,
        bos_token_id=None,
        eos_token_id=None,
    )
    model = transformers.GPT2LMHeadModel(config)

    def logits(batch: list[Example]) -> Tensor:
        ids = padded([example["tokens"][:-1] for example in batch], PAD)
        visible = (ids != PAD)[:, None, None].expand(-1, 1, ids.shape[1], -1)
        return model(ids, attention_mask=visible.tril() if settings["mask"] else visible).logits

    if not settings["mask"]:
        config.is_causal = False
    return model, logits


def translator(settings: dict[str, Any]) -> tuple[nn.Module, Logits]:
    width = settings["width"]
    sizes = (VOCABULARY, VOCABULARY, width, 4 * width, settings["layers"], settings["heads"])
    model = networks.create(networks.Config("transformer", "", "", *sizes))

    def logits(batch: list[Example]) -> Tensor:
        source = padded([example["source"] for example in batch], PAD)
        target = padded([example["tokens"][:-1] for example in batch], PAD)
        return model.logits(model(source, target))

    return model, logits


def example_of(chance: random.Random, pairs: bool, longest: int) -> Example:
    def words() -> list[int]:
        return [chance.randrange(4, VOCABULARY) for _ in range(chance.randint(2, longest - 1))]

    if pairs:
        return {"source": [*words(), END], "tokens": [START, *words(), END], "given": 1}
    tokens = [*words(), END]
    return {"source": [], "tokens": tokens, "given": chance.randint(1, len(tokens) // 2)}


def learned_parameters(model: nn.Module, settings: dict[str, Any]) -> dict[str, Tensor]:
    """Stirs them, so that no gain is 1 and no bias 0. What is left out stays 0."""
    left_out = [] if settings["feed_forward"] else [".mlp.", ".ln_2."]
    left_out += [] if settings["positions"] else [".wpe."]
    learned: dict[str, Tensor] = {}
    with torch.no_grad():
        for name, parameter in model.named_parameters():
            if any(part in name for part in left_out):
                parameter.zero_().requires_grad_(False)
            else:
                learned[name] = parameter.add_(0.2 * torch.randn_like(parameter))
    return learned


def record(name: str, **changes: Any) -> None:
    settings = {"pairs": False, "layers": 2, "heads": 2, "width": 12}
    settings |= {"feed_forward": True, "positions": True, "mask": True} | changes
    pairs = bool(settings["pairs"])
    torch.manual_seed(0)
    chance = random.Random(name)
    model, logits = (translator if pairs else decoder)(settings)
    learned = learned_parameters(model, settings)
    tensors = {f"start/{key}": value.detach().clone() for key, value in learned.items()}
    model.double()
    # The first is large enough to be shared among threads.
    shapes = [(20, MAX_TOKENS), (3, 9), (1, 12), (5, 6), (4, 20)]
    batches = [[example_of(chance, pairs, most) for _ in range(count)] for count, most in shapes]

    groups = [
        {"params": [p for p in learned.values() if p.dim() == axes], "weight_decay": decay}
        for axes, decay in ((1, 0), (2, DECAY))
    ]
    optimiser = torch.optim.AdamW(groups, RATE, betas=(0.9, 0.99))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (STEPS // 20), 1, 2 * (STEPS - step) / STEPS)
    )
    losses, norms = [], []
    for step in range(STEPS):
        batch = batches[step % len(batches)]
        targets = [[UNSCORED] * (e["given"] - 1) + e["tokens"][e["given"] :] for e in batch]
        loss = functional.cross_entropy(logits(batch).mT, padded(targets, UNSCORED))
        optimiser.zero_grad()
        loss.backward()
        for key, value in learned.items():
            if step == 0 and value.grad is not None:
                tensors[f"gradient/{key}"] = value.grad.float()
        norms.append(float(nn.utils.clip_grad_norm_(learned.values(), 1)))
        losses.append(loss.item())
        optimiser.step()
        schedule.step()

    stem = FIXTURES / "training" / name
    write_atomically(stem.with_suffix(".safetensors"), save(tensors))
    facts = {"vocabulary": VOCABULARY, "max_tokens": MAX_TOKENS, "rate": RATE, "decay": DECAY}
    run = {"batches": batches, "losses": losses, "norms": norms}
    write_json(stem.with_suffix(".json"), settings | facts | run)


if __name__ == "__main__":
    record("decoder")
    record("bare-decoder", heads=1, width=16, feed_forward=False, positions=False, mask=False)
    record("translator", pairs=True)
