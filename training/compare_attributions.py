"""Compares the Words view with PyTorch's autograd on GPT-2 and a published classifier.

Usage: compare_attributions.py PROGRAM
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numpy as np
import torch
import transformers
from torch import Tensor

from autograd import Prediction, embedder_of
from compare_classifiers import reference

TEXTS = {
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english": "Not a dull minute, sadly.",
    "openai-community/gpt2": "The Eiffel Tower is in",
}
STRETCHES = 28


def integrate(logits: Callable[[Tensor], Tensor], embeddings: Tensor) -> tuple[Tensor, float]:
    """From zero, by Gauss's rule, halving the stretch with the largest gap.  Also the gaps' sum."""
    nodes, weights = (torch.tensor(part).float() for part in np.polynomial.legendre.leggauss(12))

    def stretch(start: float, end: float) -> tuple[float, float, float, Tensor]:
        alphas = start + (end - start) * torch.cat([(nodes + 1) / 2, torch.tensor([0, 1])])
        places = (alphas[:, None, None] * embeddings).requires_grad_()
        values = logits(places)
        (gradients,) = torch.autograd.grad(values.sum(), places)
        shares = (end - start) / 2 * weights @ (gradients[:-2] * embeddings).sum(-1)
        return abs((shares.sum() - values[-1] + values[-2]).item()), start, end, shares

    stretches = [stretch(i / 8, (i + 1) / 8) for i in range(8)]
    while len(stretches) < STRETCHES and sum(each[0] for each in stretches) > 2e-4:
        stretches.sort(key=lambda each: each[0])
        _, start, end, _ = stretches.pop()
        stretches += [stretch(start, (start + end) / 2), stretch((start + end) / 2, end)]
    total = torch.stack([each[3] for each in stretches]).sum(0)
    return total, sum(each[0] for each in stretches)


def compare(program: str, name: str, text: str) -> bool:
    model = reference(name).requires_grad_(False)
    ids = transformers.AutoTokenizer.from_pretrained(name)(text, return_tensors="pt").input_ids
    result = model(ids, output_attentions=True)
    row = -1 if result.logits.ndim == 3 else 0
    best = int(result.logits.flatten(0, -2)[row].argmax())
    prediction = Prediction(embedder_of(model), lambda: model(ids).logits.flatten(0, -2)[row, best])

    def logits(places: Tensor) -> Tensor:
        if row == 0:
            return cast(Tensor, model(inputs_embeds=places).logits[:, best])
        last = model.transformer(inputs_embeds=places).last_hidden_state[:, row]
        return cast(Tensor, last @ model.lm_head.weight[best])

    means = [layer[0].mean(0) for layer in result.attentions]
    mixed = [(mean + torch.eye(len(mean))) / 2 for mean in means]
    embeddings, _, gradient = prediction.at(torch.clone)
    integrated, own_gap = integrate(logits, embeddings)
    expected = {
        "attention": means[-1][row],
        "rollout": torch.linalg.multi_dot(mixed[::-1])[row],
        "gradient": (embeddings * gradient).sum(-1),
        "integrated": integrated,
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "words.npy"
        options = ["--view", "words", "--model", name, "--text", text]
        subprocess.run([program, "export", *options, "-o", str(file)], check=True)
        found = np.load(file)
    gaps = np.abs(found - torch.stack(list(expected.values())).numpy()).max(1)
    print(name, *(f"{method} {gap:.1e}" for method, gap in zip(expected, gaps, strict=True)))
    print(f"  The reference's own completeness gap is {own_gap:.1e}.", flush=True)
    return bool(gaps[:-1].max() <= 1e-3 and gaps[-1] <= 1e-3 * integrated.abs().max() + own_gap)


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    agreements = [compare(sys.argv[1], name, text) for name, text in TEXTS.items()]
    sys.exit(0 if all(agreements) else 1)
