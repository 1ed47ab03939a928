"""Ranking and patching heads in `transformers`, with hooks and one whole run for each."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

Inputs = dict[str, Tensor]
Change = Callable[[Tensor], Tensor]

# The linear layers that read the heads' outputs side by side.
_JOINED = re.compile(
    r"(attn\.(c_proj|o_proj|out_proj|o)|attention\.(output\.dense|dense|out_lin)|Attention\.o)$"
)
_BLOCK = re.compile(r"^\D*(h|layer|layers|block)\.\d+$")


def _kind_of(model: Any, name: str) -> str:
    if "EncDecAttention" in name or "encoder_attn" in name:
        return "cross"
    if model.config.is_encoder_decoder:
        return "decoder" if "decoder." in name else "encoder"
    return "decoder" if model.can_generate() else "encoder"


def _modules(model: Any, pattern: re.Pattern[str]) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for name, module in model.named_modules():
        if pattern.search(name):
            found.setdefault(_kind_of(model, name), []).append(module)
    return found


@contextmanager
def _changed_input(module: Any, change: Change) -> Iterator[None]:
    def hook(_: Any, args: tuple[Any, ...], named: dict[str, Any]) -> Any:
        if args:
            return (change(args[0]), *args[1:]), named
        return args, named | {"hidden_states": change(named["hidden_states"])}

    with module.register_forward_pre_hook(hook, with_kwargs=True):
        yield


def _inputs_of(model: Any, modules: list[Any], inputs: Inputs) -> list[Tensor]:
    seen: list[Tensor] = []

    def note(_: Any, args: tuple[Any, ...], named: dict[str, Any]) -> None:
        seen.append(args[0] if args else named["hidden_states"])

    hooks = [module.register_forward_pre_hook(note, with_kwargs=True) for module in modules]
    model(**inputs)
    for hook in hooks:
        hook.remove()
    return seen


def _swap(donor: Tensor | None, part: tuple[Any, ...]) -> Change:
    """Without a donor, zeros."""

    def change(x: Tensor) -> Tensor:
        x = x.clone()
        x[part] = 0 if donor is None else donor[part]
        return x

    return change


def _head_parts(model: Any, module: Any) -> list[tuple[Any, ...]]:
    heads = model.config.num_attention_heads
    width = getattr(module, "in_features", None) or module.nx
    return [(..., slice(h * width // heads, (h + 1) * width // heads)) for h in range(heads)]


@dataclass(frozen=True)
class Question:
    model: Any
    donor: Inputs
    receiver: Inputs
    row: int
    answer: int
    against: int | None

    def difference(self, inputs: Inputs) -> float:
        logits = self.model(**inputs).logits[0].double()
        logits = logits[self.row] if logits.dim() == 2 else logits
        return float(logits[self.answer] - (0 if self.against is None else logits[self.against]))

    def shares(
        self, modules: list[Any], parts: Callable[[Any, Tensor], list[tuple[Any, ...]]]
    ) -> list[float]:
        a, b = self.difference(self.donor), self.difference(self.receiver)
        restored = []
        for module, donor in zip(modules, _inputs_of(self.model, modules, self.donor), strict=True):
            for part in parts(module, donor):
                with _changed_input(module, _swap(donor, part)):
                    restored.append((self.difference(self.receiver) - b) / (a - b))
        return restored


@torch.inference_mode()
def patched_heads(question: Question) -> dict[str, list[float]]:
    """The share that each head restores, by kind and then layer by layer."""
    return {
        kind: question.shares(modules, lambda module, _: _head_parts(question.model, module))
        for kind, modules in _modules(question.model, _JOINED).items()
    }


@torch.inference_mode()
def patched_stream(question: Question) -> dict[str, list[float]]:
    """The same for each position of what enters each layer."""
    return {
        kind: question.shares(modules, lambda _, x: [(0, row) for row in range(x.shape[1])])
        for kind, modules in _modules(question.model, _BLOCK).items()
    }


@torch.inference_mode()
def muting(model: Any, inputs: Inputs, written: list[int]) -> dict[str, list[float]]:
    """The log-probability that `written` loses, or if it is empty the last layer's change."""

    def outcome() -> Tensor:
        if not written:
            return model.base_model(**inputs).last_hidden_state[0].double()
        rows = model(**inputs).logits[0, -len(written) :].double().log_softmax(-1)
        return rows[range(len(written)), written].sum()

    normal = outcome()
    harm: dict[str, list[float]] = {}
    for kind, modules in _modules(model, _JOINED).items():
        for module in modules:
            for part in _head_parts(model, module):
                with _changed_input(module, _swap(None, part)):
                    change = normal - outcome()
                harm.setdefault(kind, []).append(
                    float(change if written else change.norm() / normal.norm())
                )
    return harm


@torch.inference_mode()
def weight_measures(model: Any, ids: list[int], query: int, key: int) -> dict[str, list[float]]:
    """For a model with one stack."""
    tokens = torch.tensor(ids)
    weights = torch.cat(model(tokens[None], output_attentions=True).attentions).flatten(0, 1)
    weights = weights.double()
    after_copy = (tokens[:, None] == tokens).tril(-1).roll(1, 1)
    measures = {
        "entropy": -torch.xlogy(weights, weights).sum(-1).mean(-1) / torch.tensor(2.0).log(),
        "previous": weights.diagonal(-1, 1, 2).mean(-1),
        "self": weights.diagonal(0, 1, 2).mean(-1),
        "first": weights[..., 0].mean(-1),
        "induction": (weights * after_copy).sum((1, 2)) / after_copy.any(1).sum(),
        "cell": weights[:, query, key],
    }
    return {name: values.tolist() for name, values in measures.items()}
