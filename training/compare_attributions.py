"""Compares the Words view with PyTorch's autograd on GPT-2 and a published classifier.

Usage: compare_attributions.py PROGRAM
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers

from autograd import Prediction, embedder_of
from compare_classifiers import reference

TEXTS = {
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english": "Not a dull minute, sadly.",
    "openai-community/gpt2": "The Eiffel Tower is in",
}


def compare(program: str, name: str, text: str) -> bool:
    model = reference(name).requires_grad_(False)
    ids = transformers.AutoTokenizer.from_pretrained(name)(text, return_tensors="pt").input_ids
    result = model(ids, output_attentions=True)
    row = -1 if result.logits.ndim == 3 else 0
    best = int(result.logits.flatten(0, -2)[row].argmax())
    prediction = Prediction(embedder_of(model), lambda: model(ids).logits.flatten(0, -2)[row, best])

    means = [layer[0].mean(0) for layer in result.attentions]
    mixed = [(mean + torch.eye(len(mean))) / 2 for mean in means]
    embeddings, _, gradient = prediction.at(torch.clone)
    expected = {
        "attention": means[-1][row],
        "rollout": torch.linalg.multi_dot(mixed[::-1])[row],
        "gradient": (embeddings * gradient).sum(-1),
        "integrated": prediction.integrated(torch.zeros(1), 16),
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "words.npy"
        options = ["--view", "words", "--model", name, "--text", text]
        subprocess.run([program, "export", *options, "-o", str(file)], check=True)
        found = np.load(file)
    gaps = np.abs(found - torch.stack(list(expected.values())).numpy()).max(1)
    print(name, *(f"{method} {gap:.1e}" for method, gap in zip(expected, gaps, strict=True)))
    return bool(gaps.max() <= 1e-3)


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    agreements = [compare(sys.argv[1], name, text) for name, text in TEXTS.items()]
    sys.exit(0 if all(agreements) else 1)
