"""Compares `attnlab heads` and `export --view patching` on GPT-2 small with `transformers`."""

import argparse
import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
import transformers

import head_reference

MODEL = "openai-community/gpt2"
TOLERANCE = 1e-3
# After Wang et al. 2022.
TEXT = "When John and Mary went to the store, John gave a drink to"
OTHER = "When Tom and Sarah went to the store, Paul gave a drink to"


def ranked(program: str, *options: str) -> list[float]:
    command = [program, "heads", "--model", MODEL, "--text", TEXT, *options]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    rows = sorted(csv.DictReader(lines), key=lambda row: (int(row["layer"]), int(row["head"])))
    return [float(row["value"]) for row in rows]


def patched(program: str, part: str) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "map.csv"
        command = [program, "export", "--view", "patching", "--model", MODEL, "--patch", part]
        command += ["--text", TEXT, "--other", OTHER, "--answer", "Mary", "--against", "John"]
        subprocess.run([*command, "-o", str(path)], check=True)
        rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    return [float(cell) for row in rows[1:] for cell in row[1:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/attnlab")
    program = parser.parse_args().program
    model = transformers.AutoModelForCausalLM.from_pretrained(MODEL, attn_implementation="eager")
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    a, b = (tokenizer.encode(text) for text in (TEXT, OTHER))
    mary, john = tokenizer.encode(" Mary John")
    donor, receiver = ({"input_ids": torch.tensor([ids])} for ids in (a, b))
    question = head_reference.Question(model.eval(), donor, receiver, len(a) - 1, mary, john)

    pairs = {
        "patching heads": (patched(program, "heads"), head_reference.patched_heads(question)),
        "patching the stream": (
            patched(program, "residual"),
            head_reference.patched_stream(question),
        ),
        "muting": (
            ranked(program, "--by", "muting", "--target", " Mary"),
            head_reference.muting(model, donor, [mary]),
        ),
    }
    for name, values in head_reference.weight_measures(model, a, query=13, key=3).items():
        cell = ["--query", "13", "--key", "3"] if name == "cell" else []
        pairs[name] = ranked(program, "--by", name, *cell), {"decoder": values}
    worst = 0.0
    for name, (ours, theirs) in pairs.items():
        gap = max(abs(x - y) for x, y in zip(ours, theirs["decoder"], strict=True))
        print(f"{name}: {len(ours)} numbers, largest difference {gap:.1e}")
        worst = max(worst, gap)
    sys.exit(worst > TOLERANCE)


if __name__ == "__main__":
    main()
