"""What a user would run without Attention Lab: plot.py (TABLE.csv | MODEL_FOLDER TEXT) OUTPUT"""

import csv
import sys
from typing import Any

from matplotlib.figure import Figure


def read_table(path: str) -> tuple[list[str], Any]:
    with open(path, encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return header[1:], [[float(cell) for cell in row[1:]] for row in rows]


def first_head(folder: str, text: str) -> tuple[list[str], Any]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModel.from_pretrained(folder, attn_implementation="eager")
    inputs = tokenizer(text, return_tensors="pt")
    with torch.inference_mode():
        weights = model(**inputs, output_attentions=True).attentions[0][0, 0]
    return [tokenizer.decode(token) for token in inputs["input_ids"][0]], weights.tolist()


def main() -> None:
    *source, output = sys.argv[1:]
    labels, weights = read_table(*source) if len(source) == 1 else first_head(*source)
    figure = Figure(figsize=(1920 / 144, 1080 / 144), dpi=144)
    axes = figure.subplots()
    figure.colorbar(axes.imshow(weights, vmin=0, vmax=1, cmap="Purples"))
    axes.set_title("Layer 0, head 0")
    axes.set_xticks(range(len(labels)), labels, rotation=45)
    axes.set_yticks(range(len(labels)), labels)
    for y, row in enumerate(weights):
        for x, weight in enumerate(row):
            axes.text(x, y, f"{weight:.2f}", ha="center", va="center")
    figure.savefig(output)


if __name__ == "__main__":
    main()
