"""Writes tests/fixtures/arrays with NumPy. Each array counts 0, 1/8, 2/8… in C order."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import save_file

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / "arrays"


def ramp(*shape: int, dtype: str = "<f4") -> Any:
    return (np.arange(np.prod(shape)).reshape(shape) / 8).astype(dtype)


def write_single_arrays() -> None:
    for order, word in (("<", "little"), (">", "big")):
        for size in (2, 4, 8):
            np.save(FOLDER / f"f{8 * size}-{word}.npy", ramp(2, 3, 4, dtype=f"{order}f{size}"))
    np.save(FOLDER / "fortran.npy", np.asfortranarray(ramp(2, 3, 4)))
    with open(FOLDER / "version-2.npy", "wb") as file:
        np.lib.format.write_array(file, ramp(2, 3, 4), version=(2, 0))
    np.save(FOLDER / "batch.npy", ramp(2, 3, 2, 2, 2))
    np.save(FOLDER / "signed.npy", np.array([[-2, 1], [0, 300]], dtype=">i2"))
    np.save(FOLDER / "complex.npy", ramp(2, 2, dtype="c8"))
    np.save(FOLDER / "ragged.npy", np.array([ramp(1), ramp(2)], dtype=object))
    (FOLDER / "list.pkl").write_bytes(pickle.dumps([[1.0]]))


def write_archives() -> None:
    np.savez(FOLDER / "layers.npz", *ramp(11, 1, 2, 2, 2))
    np.savez_compressed(
        FOLDER / "labelled.npz",
        input_ids=np.array([[101, 7, 102]]),
        tokens=np.array(["[CLS]", "猫🙂", "[SEP]"]),
        attention=ramp(2, 3, 3),
        rollout=ramp(3, 3),
    )
    first, second = (torch.tensor(layer) for layer in ramp(2, 2, 3, 4, dtype="<f2"))
    save_file({"layer.1": first, "layer.2": second}, FOLDER / "layers.safetensors")
    save_file({"weights": torch.tensor(ramp(3, 3)).bfloat16()}, FOLDER / "bfloat16.safetensors")


def write_archives_with_extras() -> None:
    extras: dict[str, Any] = {
        "layer": None,
        "day": np.datetime64("2026-01-01"),
        "z": ramp(2, dtype="c8"),
    }
    np.savez(FOLDER / "extras.npz", attention=ramp(3, 3), **extras)
    np.savez(
        FOLDER / "pickled.npz",
        attention=np.array([ramp(1), ramp(2)], dtype=object),
        other=ramp(3, 3),
    )
    tensors = {
        f"u{bits}": torch.tensor(np.array([[1, 2**15], [3, 4]], f"u{bits // 8}"))
        for bits in (16, 32, 64)
    }
    tensors |= {
        "attention": torch.tensor(ramp(3, 3)),
        "cache": torch.zeros(2, dtype=torch.float8_e4m3fn),
    }
    save_file(tensors, FOLDER / "extras.safetensors")


def write_steps() -> None:
    """What generate() returns for the lower triangle of a ramp, after a prompt of 3 tokens."""
    whole = np.tril(ramp(2, 1, 2, 5, 5))
    steps = [whole[..., :3, :3], whole[..., 3:4, :4], whole[..., 4:, :]]
    np.savez(FOLDER / "steps.npz", *steps, tokens=list("abcdef"))


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    write_single_arrays()
    write_archives()
    write_archives_with_extras()
    write_steps()
