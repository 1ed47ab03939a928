"""Compares the program with `transformers` on published classifiers and picture models.

Usage: compare_classifiers.py PROGRAM PICTURE...
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from PIL import Image, ImageOps
from transformers.image_transforms import convert_to_rgb

TEXTS = {
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english": ["Not a dull minute, sadly."],
    "cross-encoder/ms-marco-MiniLM-L6-v2": ["Where is Paris?", "Paris is the capital of France."],
    "dslim/bert-base-NER": ["Ada Lovelace met Babbage in London."],
}
PICTURE_MODELS = {
    "google/vit-base-patch16-224": transformers.ViTImageProcessorPil,
    "facebook/dinov2-small": transformers.BitImageProcessorPil,
}


def reference(name: str) -> Any:
    kind = getattr(transformers, transformers.AutoConfig.from_pretrained(name).architectures[0])
    return kind.from_pretrained(name, attn_implementation="eager", dtype=torch.float32).eval()


def compare(program: str, options: list[str], expected: Any) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        trace, logits = Path(folder) / "trace.npz", Path(folder) / "logits.npy"
        subprocess.run([program, "trace", *options, "-o", trace], check=True)
        weights = np.abs(
            np.load(trace)["encoder_weights"] - torch.cat(expected.attentions).numpy()
        ).max()
        gap = 0.0
        if "logits" in expected:
            stage = ["--view", "heatmap", "--stage", "class-logits"]
            subprocess.run([program, "export", *stage, *options, "-o", logits], check=True)
            gap = np.abs(np.load(logits) - expected.logits[0].numpy()).max()
    print(*options, f"weights {weights:.1e}", f"logits {gap:.1e}" * ("logits" in expected))
    return bool(weights <= 1e-4 and gap <= 1e-3)


def main(program: str, *pictures: str) -> bool:
    agrees = True
    for name, texts in TEXTS.items():
        inputs = transformers.AutoTokenizer.from_pretrained(name)(*texts, return_tensors="pt")
        options = [
            part for pair in zip(["--text", "--second"], texts, strict=False) for part in pair
        ]
        expected = reference(name)(**inputs, output_attentions=True)
        agrees &= compare(program, ["--model", name, *options], expected)
    for name, processor in PICTURE_MODELS.items():
        model = reference(name)
        for path in pictures:
            picture = convert_to_rgb(ImageOps.exif_transpose(Image.open(path)), return_numpy=True)
            inputs = processor.from_pretrained(name)(Image.fromarray(picture), return_tensors="pt")
            expected = model(**inputs, output_attentions=True)
            agrees &= compare(program, ["--model", name, "--image", path], expected)
    return agrees


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    torch.set_grad_enabled(False)
    sys.exit(0 if main(*sys.argv[1:]) else 1)
