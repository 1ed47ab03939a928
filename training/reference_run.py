"""One run of a checkpoint by `transformers`, with eager attention in float32."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor

DECODER_ONLY = ("gpt2", "gpt_neox", "llama", "qwen2", "qwen3", "gemma3_text")


@dataclass(frozen=True)
class Reference:
    written: list[int]
    attention: dict[str, tuple[Tensor, ...]]  # kind → each layer's [1, heads, queries, keys]
    logits: Tensor | None


def load(folder: Path, architecture: str) -> Any:
    model = getattr(transformers, architecture).from_pretrained(
        folder, attn_implementation="eager", dtype=torch.float32
    )
    return model.eval()


def _forward(model: Any, inputs: dict[str, Tensor], written: list[int], **options: bool) -> Any:
    more = torch.tensor([written], dtype=torch.long)
    if model.config.is_encoder_decoder:
        start = torch.tensor([[model.config.decoder_start_token_id]])
        return model(**inputs, decoder_input_ids=torch.cat([start, more], 1), **options)
    return model(**inputs | {"input_ids": torch.cat([inputs["input_ids"], more], 1)}, **options)


@torch.no_grad()
def run(
    model: Any, ids: list[int], segments: list[int], generate: int, ruled: bool = False
) -> Reference:
    """Decodes greedily with no cache, then takes one pass over the whole, as the program does.

    If `ruled`, by `generate`, which follows the checkpoint's rules for writing.
    """
    family = model.config.model_type
    inputs = {"input_ids": torch.tensor([ids])}
    if family == "bert":
        inputs["token_type_ids"] = torch.tensor([segments])
    written: list[int] = []
    if ruled and generate:
        whole = model.generate(**inputs, max_new_tokens=generate, do_sample=False, num_beams=1)
        written = whole[0, 1 if model.config.is_encoder_decoder else len(ids) :].tolist()
    while not ruled and len(written) < generate and written[-1:] != [model.config.eos_token_id]:
        written.append(int(_forward(model, inputs, written).logits[0, -1].argmax()))

    result = _forward(model, inputs, written[:-1], output_attentions=True)
    if model.config.is_encoder_decoder:
        attention = {kind: result[f"{kind}_attentions"] for kind in ("encoder", "decoder", "cross")}
    else:
        kind = "decoder" if family in DECODER_ONLY else "encoder"
        attention = {kind: result.attentions}
    logits = result.get("logits")
    predicts_words = logits is not None and logits.shape[-1] == model.config.vocab_size
    return Reference(written, attention, logits if predicts_words else None)
