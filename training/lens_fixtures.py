"""Records the logit lens of every tiny checkpoint that predicts words, and transformers' sampling.

With a checkpoint's folder and the program, compares the two on that checkpoint instead.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor

import reference_run
from fixture_files import FIXTURES, Sites, write_json
from make_tiny_checkpoints import CASES

_TEXT = "The Eiffel Tower is in the city of Paris, and the Colosseum is in the city of"
_SAMPLINGS = [
    (1.0, 0, 1.0),
    (0.5, 0, 1.0),
    (1.7, 5, 1.0),
    (1.0, 1, 1.0),
    (1.0, 3, 1.0),  # The third and the fourth logit tie.
    (1.0, 99, 1.0),
    (1.0, 0, 0.9),
    (1.0, 0, 0.0),
    (2.0, 0, 0.6),
    (0.8, 8, 0.85),
]


def _blocks(model: Any) -> Any:
    stack = model.get_decoder() if model.config.is_encoder_decoder else model
    return next(part for part in stack.modules() if isinstance(part, torch.nn.ModuleList))


@torch.no_grad()
def lens_logits(model: Any, ids: list[int], segments: list[int], written: list[int]) -> Tensor:
    """Depths x rows x tokens. The model runs whole, with its last block's output swapped."""
    inputs = {"input_ids": torch.tensor([ids + written])}
    if model.config.model_type == "bert":
        inputs["token_type_ids"] = torch.tensor([segments])
    if model.config.is_encoder_decoder:
        start = model.config.decoder_start_token_id
        inputs = {
            "input_ids": torch.tensor([ids]),
            "decoder_input_ids": torch.tensor([[start, *written]]),
        }
    streams: list[Tensor] = []

    def keep(_: Any, given: tuple[Tensor, ...], named: dict[str, Tensor]) -> None:
        streams.append(given[0] if given else named["hidden_states"])

    blocks = _blocks(model)
    hooks = [block.register_forward_pre_hook(keep, with_kwargs=True) for block in blocks]
    last = model(**inputs).logits[0]
    for hook in hooks:
        hook.remove()

    def read(stream: Tensor) -> Any:
        def swap(_: Any, __: Any, output: Any) -> Any:
            return (stream, *output[1:]) if isinstance(output, tuple) else stream

        with blocks[-1].register_forward_hook(swap):
            return model(**inputs).logits[0]

    return torch.stack([*map(read, streams), last])


def write_lenses() -> None:
    for name, case in CASES.items():
        # GPT-2's output layer is its embedding table, which a classifier keeps.
        architecture = "GPT2LMHeadModel" if name.startswith("gpt2") else case.architecture
        if not any(word in architecture for word in ("LM", "Generation", "MTModel")):
            continue
        folder = FIXTURES / "families" / name
        facts = json.loads((folder / "expected.json").read_text())
        tokenizer = transformers.PreTrainedTokenizerFast.from_pretrained(folder).backend_tokenizer
        segments = tokenizer.encode(case.text, case.second).type_ids
        model = reference_run.load(folder, architecture)
        logits = lens_logits(model, facts["ids"], segments, facts["written"][:-1])
        sites = Sites()
        for depth, values in enumerate(logits):
            sites.add("encoder" if "Masked" in architecture else "decoder", "logits", values, depth)
        best = logits.softmax(-1).max(-1)
        followed = 7
        lens = {
            "likeliest": best.indices.tolist(),
            "probabilities": best.values.double().round(decimals=6).tolist(),
            "followed": followed,
            "ranks": ((logits > logits[..., followed, None]).sum(-1) + 1).tolist(),
        }
        sites.write(FIXTURES / "language" / name, lens)


def write_sampling() -> None:
    torch.manual_seed(0)
    logits = (2 * torch.randn(1, 24, dtype=torch.float64) * 8).round() / 8
    order = logits[0].argsort(descending=True)
    logits[0, order[3]] = logits[0, order[2]]
    cases = []
    for temperature, k, p in _SAMPLINGS:
        warpers: Any = transformers.LogitsProcessorList()
        warpers.append(transformers.TemperatureLogitsWarper(temperature))
        if k:
            warpers.append(transformers.TopKLogitsWarper(k))
        if p < 1:
            warpers.append(transformers.TopPLogitsWarper(p))
        chances = warpers(torch.zeros(1, 1, dtype=torch.long), logits).softmax(-1)[0].tolist()
        cases.append({"temperature": temperature, "k": k, "p": p, "probabilities": chances})
    facts = {"logits": logits[0].tolist(), "cases": cases}
    write_json(FIXTURES / "language" / "sampling.json", facts)


def compare(folder: str, program: str) -> None:
    """For a decoder-only checkpoint."""
    model = reference_run.load(Path(folder), "AutoModelForCausalLM")
    ids = transformers.AutoTokenizer.from_pretrained(folder)(_TEXT)["input_ids"]
    best = lens_logits(model, ids, [], []).softmax(-1).max(-1)
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch) / "lens.csv"
        view = ["--view", "lens", "--model", folder, "--text", _TEXT]
        subprocess.run([program, "export", *view, "-o", table], check=True)
        rows = list(csv.reader(table.read_text(encoding="utf-8-sig").splitlines()))[1:]
    ours, tokens = torch.tensor([[float(cell) for cell in row[1:]] for row in rows]).chunk(2)
    gap, differing = (ours - best.values).abs().max(), (tokens != best.indices).sum()
    print(f"{ours.numel()} cells: largest gap {gap:.1e}, other tokens {differing}")
    sys.exit(int(gap > 1e-3 or differing > 0))


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    if sys.argv[1:]:
        compare(*sys.argv[1:])
    else:
        write_lenses()
        write_sampling()
