"""Writes tests/fixtures/variants.json: changes to the tiny checkpoints and tokenizers, and what
`transformers` computes after each."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_file, save_file

import reference_run
from fixture_files import FIXTURES, write_json

Variant = dict[str, Any]
TEXT = "the cat sat"
WRITTEN = 10
STRINGS = ["The street was <pad> too wide. ", "a <img> car<|endoftext|> [MASK] "]


def config(fixture: str, **keys: Any) -> Variant:
    return {"fixture": fixture, "files": {"config.json": keys}}


def generation(fixture: str, **keys: Any) -> Variant:
    return {"fixture": fixture, "files": {"generation_config.json": keys}}


def tensors(fixture: str, sources: dict[str, str | None]) -> Variant:
    """Each tensor becomes a copy of its source, or is removed."""
    return {"fixture": fixture, "files": {}, "tensors": sources}


def moved(fixture: str, old: str, new: str) -> Variant:
    return tensors(fixture, {new: old, old: None})


def tokenizer(fixture: str, **keys: Any) -> Variant:
    return {"fixture": fixture, "files": {"tokenizer_config.json": keys}}


def with_file(variant: Variant, name: str, keys: dict[str, Any] | None) -> Variant:
    return variant | {"files": variant["files"] | {name: keys}}


MODELS = [
    config("llama", rope_scaling={}),
    config("llama", original_max_position_embeddings=4),
    config("llama", rope_scaling={"type": "linear", "factor": 3.0}, rope_theta=20.0),
    config("gpt2", num_attention_heads=4, num_hidden_layers=1),
    config("gpt2", hidden_act="mish", rotary_dim=2, is_causal=True, is_decoder=True),
    config("distilbert", num_attention_heads=4, layer_norm_eps=0.5),
    config("t5", num_attention_heads=2, num_heads=5, num_hidden_layers=1),
    config("t5-gated", feed_forward_proj="relu"),
    config("qwen2", sliding_window=2),
    config("gpt-neox", use_parallel_residual=False),
    config("gpt-neox", rope_parameters=None),
    config("gpt-neox", rope_parameters=None, rotary_pct=1.0, rotary_emb_base=20, rope_theta=3.0),
    config("gpt-neox", partial_rotary_factor=0.25),
    config("gemma3", layer_types=None, sliding_window=5),
    config("gemma3", layer_types=None, sliding_window_pattern=2),
    config(
        "gemma3",
        rope_parameters=None,
        rope_theta=30.0,
        rope_local_base_freq=5.0,
        rope_scaling={"rope_type": "linear", "factor": 8.0},
    ),
    config("bart", scale_embedding=True),
    tensors("bart", {"final_logits_bias": None}),
    moved("bart", "model.shared.weight", "model.decoder.embed_tokens.weight"),
    generation("bart", forced_bos_token_id=3, no_repeat_ngram_size=3, min_length=8),
    generation("marian", bad_words_ids=[[0]], forced_eos_token_id=1),
    moved("gpt2", "transformer.wte.weight", "lm_head.weight"),
    moved("qwen2", "model.embed_tokens.weight", "lm_head.weight"),
    moved("bert", "bert.embeddings.word_embeddings.weight", "cls.predictions.decoder.weight"),
    moved("t5", "shared.weight", "lm_head.weight"),
    moved("t5", "shared.weight", "decoder.embed_tokens.weight"),
    generation("t5", decoder_start_token_id=5),
    generation("t5", decoder_start_token_id=None),
    generation("gpt2", repetition_penalty=1.5),
    generation("llama", repetition_penalty=1.5),
    generation("t5", no_repeat_ngram_size=2),
    generation("gpt2", no_repeat_ngram_size=1),
    generation("t5", forced_bos_token_id=9, forced_eos_token_id=1),
    generation("gpt2", suppress_tokens=list(range(5, 30))),
    generation("t5", begin_suppress_tokens=list(range(30))),
    generation("t5", bad_words_ids=[[0, i] for i in range(20)] + [[i, i] for i in range(33)]),
    generation("gpt2", eos_token_id=list(range(30)), min_new_tokens=3, min_length=20),
    generation("gpt2", eos_token_id=list(range(30)), min_length=15),
    with_file(config("gpt2", no_repeat_ngram_size=1), "generation_config.json", None),
    with_file(config("gpt2", eos_token_id=list(range(33))), "generation_config.json", None),
    with_file(
        config("gpt2", eos_token_id=list(range(33))),
        "generation_config.json",
        {"eos_token_id": None},
    ),
]
TOKENIZERS = [
    with_file(
        tokenizer("bert", tokenizer_class=None),
        "config.json",
        {"model_type": "gpt2", "tokenizer_class": "BertTokenizer"},
    ),
    tokenizer("bert-cased", split_special_tokens=True),
    tokenizer("gpt2", split_special_tokens=True),
    tokenizer("gpt2", add_eos_token=True),
    tokenizer("gpt2", add_bos_token=True, tokenizer_class="Qwen2Tokenizer", bos_token="<img>"),
    tokenizer("roberta", image_token="<img>"),
    tokenizer("roberta", tokenizer_class="BartTokenizer", add_prefix_space=True),
    tokenizer("gpt-neox", add_bos_token=True, add_prefix_space=True),
    tokenizer("mpnet", do_lower_case=False),
    with_file(
        tokenizer(
            "t5-json",
            tokenizer_class="XLMRobertaTokenizer",
            bos_token="<pad>",
            cls_token="<pad>",
            mask_token="<pad>",
        ),
        "tokenizer.json",
        {"pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}},
    ),
]


def apply(variant: Variant, source: Path, folder: Path) -> None:
    shutil.copytree(source / variant["fixture"], folder)
    for name, keys in variant["files"].items():
        path = folder / name
        if keys is None:
            path.unlink()
            continue
        old = json.loads(path.read_text()) if path.exists() else {}
        path.write_text(json.dumps(old | keys))
    if sources := variant.get("tensors"):
        old = load_file(folder / "model.safetensors")
        new = {name: name for name in old} | sources
        kept = {name: old[source].clone() for name, source in new.items() if source}
        save_file(kept, folder / "model.safetensors", {"format": "pt"})


@torch.no_grad()
def model_facts(folder: Path) -> Variant:
    architecture = json.loads((folder / "config.json").read_text())["architectures"][0]
    model = reference_run.load(folder, architecture)
    encoder = transformers.PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    ids = torch.tensor([encoder(TEXT).input_ids])
    if not model.can_generate():
        attention = model(ids, output_attentions=True).attentions
        return {"written": [], "kind": "encoder", "row": attention[-1][0, -1, -1].tolist()}
    result = model.generate(
        ids,
        attention_mask=torch.ones_like(ids),
        max_new_tokens=WRITTEN,
        use_cache=False,
        output_attentions=True,
        return_dict_in_generate=True,
    )
    crosses = model.config.is_encoder_decoder
    steps = result.cross_attentions if crosses else result.attentions
    return {
        "written": result.sequences[0, -len(steps) :].tolist(),
        "kind": "cross" if crosses else "decoder",
        "row": steps[-1][-1][0, -1, -1].tolist(),
    }


def tokenizer_facts(folder: Path) -> Variant:
    encoder = transformers.AutoTokenizer.from_pretrained(folder)
    return {"ids": [encoder(text).input_ids for text in STRINGS]}


def main() -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    results: Variant = {"text": TEXT, "generate": WRITTEN, "strings": STRINGS}
    for source, variants, facts_of in (
        ("families", MODELS, model_facts),
        ("tokenizers", TOKENIZERS, tokenizer_facts),
    ):
        results[source] = []
        for variant in variants:
            with tempfile.TemporaryDirectory() as scratch:
                apply(variant, FIXTURES / source, Path(scratch, "copy"))
                results[source].append(variant | facts_of(Path(scratch, "copy")))
    write_json(FIXTURES / "variants.json", results)


if __name__ == "__main__":
    main()
