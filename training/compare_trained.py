"""Checks that transformers computes what attnlab does, on folders that `attnlab train` wrote.

Usage: compare_trained.py PROGRAM FOLDER TEXT [FOLDER TEXT ...]
"""

import json
import subprocess
import sys
import tempfile

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

TOKENS_TO_WRITE = 8
TOLERANCE = 1e-4


def logits_of(program: str, folder: str, text: str) -> torch.Tensor:
    with tempfile.TemporaryDirectory() as scratch:
        view = ["--view", "heatmap", "--kind", "decoder", "--stage", "logits"]
        command = [program, "export", *view, "--model", folder, "--text", text]
        subprocess.run([*command, "-o", f"{scratch}/logits.npy"], check=True, capture_output=True)
        return torch.tensor(np.load(f"{scratch}/logits.npy"))


def compare(program: str, folder: str, text: str) -> bool:
    """Whether the ids, every head's weights, the logits and the greedy output agree."""
    command = [
        program,
        "trace",
        "--model",
        folder,
        "--text",
        text,
        "--generate",
        str(TOKENS_TO_WRITE),
    ]
    ours = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    translates = AutoConfig.from_pretrained(folder).is_encoder_decoder
    loader = AutoModelForSeq2SeqLM if translates else AutoModelForCausalLM
    model, loading = loader.from_pretrained(
        folder, attn_implementation="eager", output_loading_info=True
    )
    tokenizer = AutoTokenizer.from_pretrained(folder)
    inputs = tokenizer(text, return_tensors="pt")
    ids = inputs["input_ids"][0].tolist()
    with torch.no_grad():
        written = model.generate(**inputs, max_new_tokens=TOKENS_TO_WRITE, do_sample=False)
        if translates:
            run = model(**inputs, decoder_input_ids=written[:, :-1], output_attentions=True)
            weights = {
                "encoder": run.encoder_attentions,
                "decoder": run.decoder_attentions,
                "cross": run.cross_attentions,
            }
        else:
            weights = {"decoder": model(written[:, :-1], output_attentions=True).attentions}
        ours_logits = logits_of(program, folder, text)
        if translates:
            rows = len(ours_logits)
            longer = model.generate(**inputs, max_new_tokens=rows, do_sample=False)
            inputs["decoder_input_ids"] = longer[:, :rows]
        logit_gap = float((model(**inputs).logits[0] - ours_logits).abs().max())
    output = tokenizer.decode(written[0, 0 if translates else len(ids) :], skip_special_tokens=True)
    gap = max(
        float(
            (weights[head["kind"]][head["layer"]][0, head["head"]] - torch.tensor(head["weights"]))
            .abs()
            .max()
        )
        for head in ours["attention"]
    )
    whole = not loading["missing_keys"] and not loading["unexpected_keys"]
    print(f"{folder}: all tensors read: {whole}; same ids: {ids == ours['ids']}")
    print(f"  attention weights within {gap:.1e}, logits within {logit_gap:.1e}")
    print(f"  attnlab {ours['output']!r}, transformers {output!r}")
    return (
        whole
        and ids == ours["ids"]
        and max(gap, logit_gap) < TOLERANCE
        and output == ours["output"]
    )


def main() -> None:
    program, *rest = sys.argv[1:]
    results = [
        compare(program, folder, text) for folder, text in zip(rest[::2], rest[1::2], strict=True)
    ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
