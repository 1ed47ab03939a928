"""The PyTorch side of the model benchmarks."""

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers

import bundle
import head_reference
import networks
from text import END, PAD, START, UNKNOWN


def times_of(repeats: int, work: Callable[[], Any]) -> dict[str, Any]:
    """As the C++ side reports it: milliseconds after a warm-up, and a result to compare."""
    check = work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return {"times": times, "check": check}


def load_checkpoint(folder: Path) -> Any:
    """Without the output layer, since neither side computes logits."""
    return transformers.AutoModel.from_pretrained(folder, attn_implementation="eager").eval()


@torch.inference_mode()
def time_trace(model: Any, tokens: int, repeats: int) -> dict[str, Any]:
    ids = torch.tensor([[1000 + 37 * i % 20000 for i in range(tokens)]])

    def work() -> float:
        layers = model(input_ids=ids, output_attentions=True, use_cache=False).attentions
        return float(sum(layer[..., 0].sum() for layer in layers))

    return times_of(repeats, work)


def multiply_adds(model: Any, tokens: int) -> int:
    """In the products of a run of GPT-2 or BERT, without those that the causal mask hides."""
    width = model.config.hidden_size
    pairs = tokens * (tokens + 1) // 2 if model.config.model_type == "gpt2" else tokens**2
    return int(model.config.num_hidden_layers * (12 * width**2 * tokens + 2 * width * pairs))


def time_patching(question: head_reference.Question) -> dict[str, Any]:
    """A whole run for each head, whose output a hook swaps in. So many need no warm-up."""
    start = time.perf_counter()
    check = sum(map(abs, head_reference.patched_heads(question)["decoder"]))
    return {"times": [1000 * (time.perf_counter() - start)], "check": check}


Step = Callable[[list[int]], torch.Tensor]


def recurrent_steps(model: networks.Recurrent, source: torch.Tensor) -> Step:
    scale = math.sqrt(model.config.width)
    states, state = model.encoder(model.source_embedding(source) * scale)

    def step(written: list[int]) -> torch.Tensor:
        nonlocal state
        x = model.target_embedding(torch.tensor([written[-1:]])) * scale
        joined, state = model.decoder(x, state)
        if model.attends:
            scores = model.score(joined) @ states.mT / math.sqrt(model.config.hidden)
            joined = torch.cat([joined, scores.softmax(-1) @ states], -1)
        return torch.tanh(model.combine(joined))[0, -1]

    return step


def transformer_steps(model: networks.Transformer, source: torch.Tensor, table: Any) -> Step:
    """PyTorch's own fused attention, with keys and values cached."""
    scale = math.sqrt(model.config.width)

    def heads(x: torch.Tensor) -> torch.Tensor:
        return x.unflatten(-1, (model.config.heads, -1)).transpose(1, 2)

    def keys_and_values(layer: Any, x: torch.Tensor) -> list[torch.Tensor]:
        return [heads(layer.key(x)), heads(layer.value(x))]

    def attend(layer: Any, x: torch.Tensor, memory: list[torch.Tensor]) -> torch.Tensor:
        blend = torch.nn.functional.scaled_dot_product_attention(heads(layer.query(x)), *memory)
        return layer.norm(x + layer.output(blend.transpose(1, 2).flatten(2)))

    def feed(block: Any, x: torch.Tensor) -> torch.Tensor:
        return block.feed_forward.norm(x + block.feed_forward(x))

    x = model.source_embedding(source) * scale + table[: source.shape[1]]
    for block in model.encoder:
        x = feed(block, attend(block.self_attention, x, keys_and_values(block.self_attention, x)))
    encoded = [keys_and_values(block.cross_attention, x) for block in model.decoder]
    cache: dict[int, list[torch.Tensor]] = {}

    def step(written: list[int]) -> torch.Tensor:
        x = model.target_embedding(torch.tensor([written[-1:]])) * scale + table[len(written) - 1]
        for i, block in enumerate(model.decoder):
            fresh = keys_and_values(block.self_attention, x)
            if i in cache:
                fresh = [torch.cat(pair, 2) for pair in zip(cache[i], fresh, strict=True)]
            cache[i] = fresh
            x = attend(block.self_attention, x, fresh)
            x = feed(block, attend(block.cross_attention, x, encoded[i]))
        return x[0, -1]

    return step


@torch.inference_mode()
def time_translation(name: str, sentences: list[str], repeats: int) -> dict[str, Any]:
    """Greedy decoding alone: PyTorch is spared the second pass that records a trace."""
    model, source, _ = bundle.read(bundle.MODELS / name)
    table = networks.sinusoids(model.config.max_tokens, model.config.width)
    never = torch.zeros(model.config.target_vocabulary)
    never[[PAD, START, UNKNOWN]] = -math.inf

    def translate(sentence: str) -> list[int]:
        ids = torch.tensor([[*source.encode(sentence), END]])
        if isinstance(model, networks.Recurrent):
            step = recurrent_steps(model, ids)
        else:
            step = transformer_steps(model, ids, table)
        written = [START]
        while written[-1] != END and len(written) <= min(2 * ids.shape[1] + 10, len(table)):
            written.append(int((model.logits(step(written)) + never).argmax()))
        return written[1:]

    return times_of(repeats, lambda: [i for sentence in sentences for i in translate(sentence)])


def write_large_model(folder: Path, tokenizer_of: Path) -> None:
    """The shape of gpt2-medium, 24 layers of 16 heads. Its weights are random: only time counts."""
    torch.manual_seed(0)
    config = transformers.GPT2Config(n_layer=24, n_head=16, n_embd=1024)
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(tokenizer_of).save_pretrained(folder)
