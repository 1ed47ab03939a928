"""Writes tests/fixtures/tables: one array as pandas, NumPy and PyTorch save or print it."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / "tables"
TOKENS = ["the", "cat", "sat"]
REPEATED = ["the", ",", "the"]
COUNTS = np.array([[5, 8, 3], [3, 9, 4], [4, 6, 6]])
WEIGHTS = COUNTS / 16
# Layers × heads × queries × keys: matrix n has its keys rolled by n, and its queries by n // 3.
STACK = np.array([np.roll(WEIGHTS, (n // 3, n), (0, 1)) for n in range(4)]).reshape(2, 2, 3, 3)
CAUSAL = np.array([[1, 0, 0], [0.25, 0.75, 0], WEIGHTS[2]])


def pairs(array: Any, tokens: list[str]) -> pd.DataFrame:
    names = ["layer", "head", "query_pos", "key_pos"][-array.ndim :]
    frame = pd.DataFrame(list(np.ndindex(array.shape)), columns=names)
    frame["query"] = [tokens[i] for i in frame.query_pos]
    frame["key"] = [tokens[i] for i in frame.key_pos]
    frame["weight"] = array.ravel()
    return frame


def files() -> dict[str, object]:
    named, plain = pd.DataFrame(WEIGHTS, TOKENS, TOKENS), pd.DataFrame(WEIGHTS)
    tidy, repeats, heads = pairs(WEIGHTS, TOKENS), pairs(WEIGHTS, REPEATED), pairs(STACK, REPEATED)
    causal = pairs(CAUSAL, REPEATED).query("key_pos <= query_pos")
    words = ["query", "key", "weight"]
    tensor = torch.tensor(STACK, dtype=torch.float32, requires_grad=True) * 1
    texts: dict[str, object] = {}
    for name, frame in {
        "named": named,
        "plain": plain,
        "floats": plain * 16,
        "counts": pd.DataFrame(COUNTS),
    }.items():
        for header in (True, False):
            for index in (True, False):
                suffix = ("-header" if header else "") + ("-index" if index else "")
                texts[f"{name}{suffix}.csv"] = frame.to_csv(header=header, index=index)
        texts[f"{name}-printed.txt"] = frame
    return texts | {
        "named-axes-printed.txt": named.rename_axis(index="query", columns="key"),
        "named-stack.csv": named.stack().to_csv(),
        "named-stack-reset.csv": named.stack().reset_index().to_csv(),
        "named-melt.csv": named.melt(ignore_index=False).to_csv(),
        "named-long-printed.txt": tidy[words],
        "named-long-reordered.csv": tidy[words[::-1]].to_csv(),
        "named-long-bare.csv": tidy[words].to_csv(header=False, index=False),
        "named-long-european.csv": tidy[words].to_csv(sep=";", decimal=",", index=False),
        "named-long-source.csv": tidy[["key", "query", "weight"]].to_csv(
            header=["source", "target", "value"], index=False
        ),
        "plain-stack.csv": plain.stack().to_csv(),
        "plain-melt.csv": plain.melt(ignore_index=False).to_csv(),
        "plain-long-bare.csv": plain.stack().to_csv(header=False),
        "plain-numpy.txt": WEIGHTS,
        "plain-numpy-repr.txt": repr(WEIGHTS.astype(np.float32)),
        "plain-numpy-wrapped.txt": np.array2string(WEIGHTS, max_line_width=18),
        "plain-numpy-scalars.txt": [list(row) for row in WEIGHTS],
        "plain-torch-half.txt": tensor[:1, :1].half(),
        "plain-torch-parameter.txt": torch.nn.Parameter(tensor[0, 0]),
        "plain-torch-rows.txt": "\n".join(str(row) for row in tensor[0, 0]),
        "repeated-long.csv": repeats[words].to_csv(index=False),
        "repeated-long-by-key.csv": repeats.sort_values(["key_pos", "query_pos"])[words].to_csv(
            index=False
        ),
        "repeated-long-shuffled.csv": repeats.sample(frac=1, random_state=0).to_csv(),
        "causal-long.csv": causal[words].to_csv(index=False),
        "causal-long-positions.csv": causal.to_csv(index=False),
        "stack-long.csv": heads[["layer", "head", *words]].to_csv(index=False),
        "stack-long-shuffled.csv": heads.sample(frac=1, random_state=0)[
            heads.columns[::-1]
        ].to_csv(),
        "stack-numpy.txt": STACK,
        "stack-torch.txt": tensor,
        "stack-torch-tuple.txt": tuple(layer[None] for layer in tensor),
        "stack-torch-list.txt": list(tensor),
        "stack-torch-loop.txt": "\n".join(
            f"Layer {n}: {layer.shape}\n{layer}" for n, layer in enumerate(tensor)
        ),
        "abbreviated-numpy.txt": np.full((40, 40), 0.025),
        "abbreviated-torch.txt": torch.full((40, 40), 0.025),
        "abbreviated-pandas-wide.txt": pd.DataFrame(np.full((2, 40), 0.025)),
        "abbreviated-pandas-tall.txt": pd.DataFrame(np.full((70, 2), 0.5)),
    }


if __name__ == "__main__":
    for file_name, content in files().items():
        (FOLDER / file_name).write_text(str(content), encoding="utf-8")
