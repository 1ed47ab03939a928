"""Writes the tests' tiny random checkpoints, and what `transformers` computes from them.

Writes those that are named on the command line, or else all.
"""

import shutil
import string
import sys
from dataclasses import dataclass, field
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

import reference_run
from fixture_files import FIXTURES, Sites, write_json

_SPECIAL = ["<pad>", "</s>", "<unk>", "<s>", "<mask>"]
_TOKENS = _SPECIAL + list(string.ascii_lowercase) + [".", "\u0120"]

_BERT = {
    "hidden_size": 8,
    "intermediate_size": 12,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "max_position_embeddings": 24,
}
_GPT2 = {"n_embd": 8, "n_layer": 2, "n_head": 2, "n_positions": 24, "n_inner": 12}
_T5 = {
    "d_model": 8,
    "d_kv": 6,
    "d_ff": 12,
    "num_layers": 2,
    "num_heads": 2,
    "relative_attention_num_buckets": 8,
    "relative_attention_max_distance": 9,
    "decoder_start_token_id": 0,
}
_LLAMA = _BERT | {"num_attention_heads": 4, "num_key_value_heads": 2}
_LLAMA3_ROPE = {
    "rope_type": "llama3",
    "rope_theta": 50.0,
    "factor": 4.0,
    "low_freq_factor": 0.5,
    "high_freq_factor": 2.0,
    "original_max_position_embeddings": 16,
}
_LINEAR_ROPE = {"rope_type": "linear", "rope_theta": 100.0, "factor": 2.0}
_BART = {
    "d_model": 8,
    "encoder_layers": 2,
    "decoder_layers": 2,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 12,
    "decoder_ffn_dim": 10,
    "max_position_embeddings": 24,
    "forced_eos_token_id": None,
}
_GEMMA3 = _LLAMA | {
    "head_dim": 6,
    "query_pre_attn_scalar": 3,
    "sliding_window": 3,
    "layer_types": ["sliding_attention", "full_attention"],
    "rope_parameters": {
        "sliding_attention": {"rope_type": "default", "rope_theta": 10.0},
        "full_attention": _LINEAR_ROPE,
    },
}


@dataclass(frozen=True)
class Case:
    architecture: str
    config: dict[str, Any]
    text: str = "a red car."
    second: str | None = None
    generate: int = 0
    dtype: torch.dtype = torch.float32
    saving: dict[str, Any] = field(default_factory=dict)


CASES = {
    "gpt2": Case("GPT2LMHeadModel", _GPT2, generate=4),
    "gpt2-classifier": Case(
        "GPT2ForSequenceClassification",
        _GPT2 | {"scale_attn_weights": False, "activation_function": "relu"},
        dtype=torch.float16,
    ),
    "bert": Case("BertForMaskedLM", _BERT, text="a <mask>.", second="red"),
    "bert-classifier": Case("BertForTokenClassification", _BERT | {"hidden_act": "gelu_new"}),
    "roberta": Case("RobertaForMaskedLM", _BERT | {"type_vocab_size": 1}, text="a<pad>b<mask>c"),
    "distilbert": Case(
        "DistilBertForMaskedLM",
        {"dim": 8, "hidden_dim": 12, "n_layers": 2, "n_heads": 2, "max_position_embeddings": 24},
    ),
    "t5": Case("T5ForConditionalGeneration", _T5, generate=7),
    "t5-gated": Case(
        "T5ForConditionalGeneration",
        _T5 | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False},
        generate=7,
    ),
    "t5-encoder": Case("T5EncoderModel", _T5),
    "llama": Case(
        "LlamaForCausalLM",
        _LLAMA | {"head_dim": 6, "rope_parameters": _LLAMA3_ROPE},
        generate=4,
        dtype=torch.bfloat16,
        saving={"max_shard_size": "3KB"},
    ),
    "llama-headless": Case("LlamaModel", _LLAMA | {"attention_bias": True, "mlp_bias": True}),
    "qwen2": Case(
        "Qwen2ForCausalLM",
        _LLAMA | {"hidden_size": 16, "tie_word_embeddings": True, "rope_parameters": _LINEAR_ROPE},
        generate=4,
    ),
    "xlm-roberta": Case("XLMRobertaForMaskedLM", _BERT | {"type_vocab_size": 1}, text="a<mask>c"),
    # Long enough for offsets that share a bucket.
    "mpnet": Case("MPNetForMaskedLM", _BERT, text="the <mask> was red.", dtype=torch.float16),
    "bart": Case("BartForConditionalGeneration", _BART | {"decoder_start_token_id": 1}, generate=6),
    "marian": Case(
        "MarianMTModel",
        _BART
        | {"decoder_start_token_id": 0, "scale_embedding": True, "activation_function": "swish"},
        generate=6,
    ),
    "qwen3": Case("Qwen3ForCausalLM", _LLAMA | {"head_dim": 6}, generate=4, dtype=torch.bfloat16),
    "gemma3": Case("Gemma3ForCausalLM", _GEMMA3, generate=4, dtype=torch.bfloat16),
    "gpt-neox": Case(
        "GPTNeoXForCausalLM",
        _BERT | {"hidden_size": 16, "rotary_pct": 0.5, "rotary_emb_base": 50},
        generate=4,
        dtype=torch.float16,
    ),
}


def letter_tokenizer(architecture: str) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE({token: i for i, token in enumerate(_TOKENS)}, []))
    tokenizer.add_special_tokens(_SPECIAL)
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    if any(part in architecture for part in ("ert", "T5", "MPNet", "Bart", "Marian")):
        tokenizer.post_processor = processors.TemplateProcessing(
            single="<s> $A </s>",
            pair="<s> $A </s> $B:1 </s>:1",
            special_tokens=[("<s>", 3), ("</s>", 1)],
        )
    return tokenizer


@torch.no_grad()
def write_case(name: str, case: Case) -> None:
    folder = FIXTURES / "families" / name
    shutil.rmtree(folder, ignore_errors=True)
    kind = getattr(transformers, case.architecture)
    ids = {"vocab_size": len(_TOKENS), "pad_token_id": 0, "eos_token_id": 1, "bos_token_id": 3}
    model = kind(kind.config_class(**case.config, **ids))
    # The usual small start would give even attention, and biases and gains that do nothing.
    torch.manual_seed(0)
    for parameter in model.parameters():
        parameter.normal_(std=0.6)
    if hasattr(model, "final_logits_bias"):
        model.final_logits_bias.normal_(std=0.6)
    model.to(case.dtype).save_pretrained(folder, **case.saving)
    tokenizer = letter_tokenizer(case.architecture)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "PreTrainedTokenizerFast"})

    encoding = tokenizer.encode(case.text, case.second)
    saved = reference_run.load(folder, case.architecture)
    reference = reference_run.run(saved, encoding.ids, encoding.type_ids, case.generate)
    sites = Sites()
    for attention_kind, layers in reference.attention.items():
        for layer, weights in enumerate(layers):
            sites.add_heads(attention_kind, "weights", weights, layer)
    if reference.logits is not None:
        last = "decoder" if "decoder" in reference.attention else "encoder"
        sites.add(last, "logits", reference.logits)
    facts = {
        "text": case.text,
        "second": case.second,
        "generate": case.generate,
        "ids": encoding.ids,
        "written": reference.written,
    }
    sites.write(folder / "expected", facts)


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    for case_name in sys.argv[1:] or CASES:
        write_case(case_name, CASES[case_name])
