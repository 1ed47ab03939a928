"""The form in which PyTorch's numbers are handed to the C++ tests."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save
from torch import Tensor

from bundle import write_atomically

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
KEPT_COLUMNS = 16


class Sites:
    """Matrices under the trace's addresses: kind/stage/layer/head."""

    def __init__(self) -> None:
        self.matrices: dict[str, Tensor] = {}

    def add(self, kind: str, stage: str, values: Tensor, layer: int = 0, head: int = 0) -> None:
        """Keeps evenly spaced columns of a wide matrix. An error in others shows a stage later."""
        values = values.detach().float().reshape(values.shape[-2:])
        width = values.shape[1]
        kept = min(width, KEPT_COLUMNS)
        self.matrices[f"{kind}/{stage}/{layer}/{head}"] = values[
            :, torch.arange(kept) * width // kept
        ].contiguous()

    def add_heads(self, kind: str, stage: str, heads: Tensor, layer: int) -> None:
        for head, values in enumerate(heads.reshape(heads.shape[-3:])):
            self.add(kind, stage, values, layer, head)

    def write(self, stem: Path, facts: dict[str, Any]) -> None:
        write_atomically(stem.with_suffix(".safetensors"), save(self.matrices))
        write_json(stem.with_suffix(".json"), facts)


def write_json(path: Path, facts: dict[str, Any]) -> None:
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in facts.items()]
    write_atomically(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())
