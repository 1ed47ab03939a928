"""The PyTorch side of the training benchmark: GPT-2 with no modules, dropout or data loading, and
with PyTorch's fused attention and AdamW. It starts from the C++ side's weights and batches."""

import json
import time
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

UNSCORED = -100
CHECKED_STEPS = 10


def read_weights(folder: Path, shapes: list[dict[str, Any]]) -> dict[str, Tensor]:
    numbers = torch.frombuffer(bytearray((folder / "weights").read_bytes()), dtype=torch.float32)
    parts = numbers.split([torch.Size(entry["shape"]).numel() for entry in shapes])
    return {
        entry["name"].removeprefix("transformer."): part.view(entry["shape"]).clone()
        for entry, part in zip(shapes, parts, strict=True)
    }


def tensors_of(batch: list[dict[str, Any]]) -> tuple[Tensor, Tensor]:
    """The targets start at the first position that any example is scored on."""
    tokens = torch.tensor([example["tokens"] for example in batch])
    given = torch.tensor([example["given"] for example in batch])
    targets = tokens.masked_fill(torch.arange(tokens.shape[1]) < given[:, None], UNSCORED)
    return tokens[:, :-1].contiguous(), targets[:, int(given.min()) :].contiguous()


def loss_of(w: dict[str, Tensor], run: dict[str, Any], ids: Tensor, targets: Tensor) -> Tensor:
    def linear(name: str, x: Tensor) -> Tensor:
        return torch.addmm(w[name + ".bias"], x, w[name + ".weight"])

    def norm(name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], w[name + ".weight"], w[name + ".bias"])

    x = (functional.embedding(ids, w["wte.weight"]) + w["wpe.weight"]).flatten(0, 1)
    for block in (f"h.{layer}." for layer in range(run["layers"])):
        projected = linear(block + "attn.c_attn", norm(block + "ln_1", x))
        q, k, v = projected.view(*ids.shape, 3, run["heads"], -1).permute(2, 0, 3, 1, 4).unbind()
        heads = functional.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + linear(block + "attn.c_proj", heads.transpose(1, 2).reshape(x.shape))
        if block + "ln_2.weight" in w:
            wide = linear(block + "mlp.c_fc", norm(block + "ln_2", x))
            x = x + linear(block + "mlp.c_proj", functional.gelu(wide, approximate="tanh"))
    scored = x.view(*ids.shape, -1)[:, -targets.shape[1] :].flatten(0, 1)
    logits = functional.linear(norm("ln_f", scored), w["wte.weight"])
    return functional.cross_entropy(logits, targets.flatten())


def time_training(folder: Path, threads: int) -> dict[str, Any]:
    """The milliseconds of each step but the first, and the mean of the first losses."""
    run = json.loads((folder / "run.json").read_text())
    weights = read_weights(folder, run["parameters"])
    parameters = [weight.requires_grad_() for weight in weights.values()]
    groups = [
        {"params": [p for p in parameters if p.dim() == axes], "weight_decay": decay}
        for axes, decay in ((1, 0), (2, run["decay"]))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    batches = [tensors_of(batch) for batch in run["batches"]]
    usual_threads = torch.get_num_threads()
    torch.set_num_threads(threads)
    times, losses = [], []
    for batch, rate in zip(batches, run["rates"], strict=True):
        start = time.perf_counter()
        for group in optimiser.param_groups:
            group["lr"] = rate
        optimiser.zero_grad()
        loss = loss_of(weights, run, *batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1, foreach=True)
        optimiser.step()
        losses.append(loss.item())
        times.append(1000 * (time.perf_counter() - start))
    torch.set_num_threads(usual_threads)
    return {"times": times[1:], "check": sum(losses[:CHECKED_STEPS]) / CHECKED_STEPS}
