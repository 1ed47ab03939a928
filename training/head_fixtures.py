"""Records how `transformers` ranks and patches the heads of the tests' tiny checkpoints."""

import json
from dataclasses import replace
from typing import Any

import torch
from tokenizers import Tokenizer

import head_reference
import reference_run
from fixture_files import FIXTURES, write_json

_WRITERS = ["gpt2", "llama", "qwen2", "qwen3", "gemma3", "gpt-neox", "t5", "t5-gated", "bart"]
_FILLERS = ["bert", "roberta", "distilbert", "mpnet"]
_CLASSIFIERS = ["distilbert", "one-label", "tokens"]
_WRITTEN = [7, 12, 9]


@torch.inference_mode()
def record(name: str) -> dict[str, Any]:
    folder = FIXTURES / name
    model = reference_run.load(
        folder, json.loads((folder / "config.json").read_text())["architectures"][0]
    ).double()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    classifies = name.startswith("classifiers")
    fills = not classifies and folder.name in _FILLERS
    texts = [f"a {word} c{'<mask>' if fills else 'a'}r." for word in ("red", "bad")]
    a, b = (tokenizer.encode(text).ids for text in texts)
    translates = model.config.is_encoder_decoder

    def inputs(ids: list[int], written: list[int]) -> head_reference.Inputs:
        if not translates:
            return {"input_ids": torch.tensor([ids + written])}
        start = [model.config.decoder_start_token_id]
        return {
            "input_ids": torch.tensor([ids]),
            "decoder_input_ids": torch.tensor([start + written]),
        }

    before = _WRITTEN if translates else []
    row = a.index(4) if fills else len(before) if translates else len(a) - 1
    answers: tuple[int, int | None] = (5, 6)
    if classifies:
        row = 4 if folder.name == "tokens" else 0
        answers = (0, None if model.config.num_labels == 1 else 1)
    question = head_reference.Question(model, inputs(a, before), inputs(b, before), row, *answers)

    def difference(text: str) -> float:
        return question.difference(inputs(tokenizer.encode(text).ids, before))

    # Some random models hardly tell texts apart, and a share of so small a gap is mostly rounding.
    if abs(difference(texts[0]) - difference(texts[1])) < 0.01:
        others = sorted(
            (f"a {c * 3} {c}{texts[0][7:-2]}{c * 2}" for c in "bcdefghijklmnopqrstuvwxyz"),
            key=difference,
        )
        texts = [others[0], others[-1]]
        a, b = (tokenizer.encode(text).ids for text in texts)
        question = replace(question, donor=inputs(a, before), receiver=inputs(b, before))
    written = [] if classifies or fills else _WRITTEN
    # An encoder-decoder model's forced output ends with the end token.
    whole = [*written, 1] if translates else written
    facts = {
        "texts": texts,
        "before": before,
        "readout": [row, *answers],
        "heads": head_reference.patched_heads(question),
        "stream": head_reference.patched_stream(question),
        "written": written,
        "muting": head_reference.muting(model, inputs(a, whole[:-1]), whole),
    }
    if not translates:
        facts["measures"] = head_reference.weight_measures(model, a, query=6, key=2)
    rounded: dict[str, Any] = json.loads(
        json.dumps(facts), parse_float=lambda x: round(float(x), 6)
    )
    return rounded


if __name__ == "__main__":
    names = [f"families/{name}" for name in _WRITERS + _FILLERS]
    names += [f"classifiers/{name}" for name in _CLASSIFIERS]
    write_json(FIXTURES / "heads.json", {name: record(name) for name in names})
