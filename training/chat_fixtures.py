"""Writes what transformers makes of the model-written templates in tests/fixtures/chat/."""

import json
import shutil
from datetime import datetime
from pathlib import Path
from typing import Any
from unittest import mock

import torch
from jinja2 import TemplateError
from safetensors.torch import save_file
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM
from transformers.utils import chat_template_utils

FIXTURES = Path(__file__).parent.parent / "tests/fixtures"
CHAT = FIXTURES / "chat"
NOW = datetime(2025, 3, 9, 14, 5, 6)
TEXTS = [
    "Why is the sky blue?",
    "a",
    " \n two\r\nlines\u3000",
    "我喜欢洋葱。🙂",
    "{{ 7 * 7 }}{% if %}{# <b>&'\"\\n",
    "stop<|im_end|></s><s>here",
    "<result>1</result>",
]
CASES = json.loads((CHAT / "cases.json").read_text())


def rendered(source: str) -> str | None:
    try:
        return str(chat_template_utils._compile_jinja_template(source).render(**CASES["variables"]))
    except (TemplateError, TypeError, ValueError, ZeroDivisionError):
        return None


def language() -> dict[str, Any]:
    outputs = {source: rendered(source) for source in CASES["sound"] + CASES["faulty"]}
    assert [source for source, output in outputs.items() if output is None] == CASES["faulty"]
    return {"variables": CASES["variables"], "outputs": outputs}


def conversations(tokenizer: Any, source: str) -> dict[str, Any]:
    def applied(text: str, **options: Any) -> Any:
        turns = [{"role": "user", "content": text}]
        return tokenizer.apply_chat_template(
            turns, chat_template=source, add_generation_prompt=True, **options
        )

    return {
        text: {"text": applied(text, tokenize=False), "ids": applied(text)["input_ids"]}
        for text in TEXTS
    }


def checkpoint() -> None:
    """A tiny random Llama with a template, and its answer to the first text."""
    folder = CHAT / "model"
    tokenizer = AutoTokenizer.from_pretrained(FIXTURES / "tokenizers/qwen2")
    tokenizer.add_special_tokens(
        {"eos_token": "<|im_end|>", "additional_special_tokens": ["<|im_start|>"]}
    )
    tokenizer.chat_template = (CHAT / "templates/tags.jinja").read_text()
    tokenizer.save_pretrained(folder)
    (folder / "tokenizer.json").write_text(tokenizer.backend_tokenizer.to_str())
    torch.manual_seed(0)
    sizes: dict[str, Any] = {"hidden_size": 8, "intermediate_size": 12, "num_hidden_layers": 2}
    sizes |= {
        "num_attention_heads": 2,
        "vocab_size": len(tokenizer),
        "max_position_embeddings": 320,
    }
    config = LlamaConfig(**sizes, eos_token_id=tokenizer.eos_token_id, initializer_range=0.5)
    model: Any = LlamaForCausalLM(config).half()
    model.generation_config.repetition_penalty = 1.3
    model.save_pretrained(folder)
    model = LlamaForCausalLM.from_pretrained(
        folder, dtype=torch.float32, attn_implementation="eager"
    )
    turns = [{"role": "user", "content": TEXTS[0]}]
    prompt = tokenizer.apply_chat_template(turns, add_generation_prompt=True, return_tensors="pt")
    ids = model.generate(**prompt, max_new_tokens=12, do_sample=False)
    weights = model(ids[:, :-1], output_attentions=True).attentions[-1][0, -1]
    save_file(
        {"ids": ids.float(), "weights": weights.detach().contiguous()}, CHAT / "answer.safetensors"
    )


def main() -> None:
    shutil.rmtree(CHAT / "model", ignore_errors=True)
    checkpoint()
    with mock.patch.object(chat_template_utils, "datetime", mock.Mock(now=lambda: NOW)):
        expected = {"language": language(), "templates": {}}
        for folder in ["chat/model", "tokenizers/llama"]:
            tokenizer = AutoTokenizer.from_pretrained(FIXTURES / folder)
            sources = {
                path.name: path.read_text() for path in sorted((CHAT / "templates").iterdir())
            }
            expected["templates"][folder] = {
                name: conversations(tokenizer, source)
                for name, source in sources.items()
                if tokenizer.bos_token or "bos_token" not in source
            }
    (CHAT / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
