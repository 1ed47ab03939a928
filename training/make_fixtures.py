"""Records what PyTorch computes with the shipped weights, for the C++ tests.

Run it after training. The numbers come from hooks on the trained modules and from torch.nn's own
attention and GRU, so they share no code with the program.
"""

import argparse
import json
import math
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

import bundle
import networks
import text
from fixture_files import FIXTURES, Sites, write_json
from scoring import greedy

MOST_WRITTEN = 12
SENTENCES = {"zh": "我喜欢吃洋葱。", "en": "She has a red car."}
MESSY = {
    "zh": [
        "我喜歡吃洋蔥!",
        " 我 喜欢\u3000吃\u200b洋\u00a0葱 . ",
        "妳看著牠，祂為什麽這麼著名？",
        "「ＴＯＭ」說：『３．５，1,000和2:30』；好嗎?",
        "\ufeff我用 iPhone 15 Pro 拍照～😀\ufe0f",
        "〇々、魑魅《魍魎》——…𠮷｡ㄅ・ー",
        "第1.第二,3:\t四\n\x00五",
    ],
    "en": [
        "  I’M   a\u00a0STUDENT… ",
        "Don`t say “cafe\u0301” — it’s ＣＡＦÉ!",
        "Straße ﬁsh İstanbul ΣΑΣ ǅ ½ ² ™ ẞ",
        "rock'n'roll o'clock 'quoted' dogs' d'Artagnan",
        "un\u00adbeliev\u200dable anti‑disestablishmentarianism x\u0301\u0323y",
        "I like 洋葱 and 🧅, $5.50 or 10%\r\n",
        "## ##ing <s> </s> <unk> a\u2028b",
    ],
    "fr": [
        "J’aime l’école, n’est‑ce pas\u202f?",
        "« Qu'est-ce qu'aujourd'hui ? » Jusqu'à quelqu'un.",
        "L' homme l'1 ŒUF Noe\u0308l presqu'île",
    ],
}

Calls = dict[nn.Module, tuple[tuple[Tensor, ...], Tensor]]


def record_calls(model: nn.Module) -> Calls:
    calls: Calls = {}

    def hook(module: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        calls[module] = inputs, output

    for module in model.modules():
        module.register_forward_hook(hook)
    return calls


def add_attention(
    sites: Sites, calls: Calls, module: networks.Attention, kind: str, layer: int
) -> None:
    def heads(joined: Tensor) -> Tensor:
        return joined.unflatten(-1, (module.heads, -1)).transpose(1, 2)

    (x, memory, visible), update = calls[module]
    projections = (module.query, module.key, module.value)
    standard = nn.MultiheadAttention(x.shape[-1], module.heads, batch_first=True).eval()
    standard.in_proj_weight.copy_(torch.cat([linear.weight for linear in projections]))
    standard.in_proj_bias.copy_(torch.cat([linear.bias for linear in projections]))
    standard.out_proj.load_state_dict(module.output.state_dict())
    hidden = ~visible if kind == "decoder" else None
    output, weights = standard(x, memory, memory, attn_mask=hidden, average_attn_weights=False)
    torch.testing.assert_close(output, update, atol=1e-4, rtol=0)

    q, k, v = (heads(calls[linear][1]) for linear in projections)
    joined = calls[module.output][0][0]
    per_head = {
        "query": q,
        "key": k,
        "value": v,
        "products": q @ k.mT,
        "scores": (q @ k.mT / math.sqrt(q.shape[-1])).masked_fill(~visible, -math.inf),
        "weights": weights,
        "head-output": heads(joined),
    }
    for stage, values in per_head.items():
        sites.add_heads(kind, stage, values, layer)
    sites.add(kind, "joined", joined, layer)
    sites.add(kind, "attention-output", output, layer)
    sites.add(kind, "attention-residual", calls[module.norm][0][0], layer)
    sites.add(kind, "attention-norm", calls[module.norm][1], layer)


def add_stack(sites: Sites, calls: Calls, blocks: nn.ModuleList, kind: str) -> None:
    x = calls[blocks[0]][0][0]
    sites.add(kind, "input", x)
    sites.add(kind, "position", networks.sinusoids(x.shape[1], x.shape[2]))
    for layer, block in enumerate(blocks):
        assert isinstance(block, networks.Block)
        add_attention(sites, calls, block.self_attention, kind, layer)
        if block.cross_attention is not None:
            add_attention(sites, calls, block.cross_attention, "cross", layer)
        forward = block.feed_forward
        sites.add(kind, "widened", calls[forward.widen][1], layer)
        sites.add(kind, "activation", calls[forward.narrow][0][0], layer)
        sites.add(kind, "feed-forward-output", calls[forward.narrow][1], layer)
        sites.add(kind, "feed-forward-residual", calls[forward.norm][0][0], layer)
        sites.add(kind, "feed-forward-norm", calls[forward.norm][1], layer)


def add_gru(sites: Sites, calls: Calls, gru: nn.GRU, kind: str) -> Tensor:
    """nn.GRU hides its gates, so they follow its equations, checked against its states."""
    (x, *handover), (states, _) = calls[gru]
    if handover:
        sites.add(kind, "handover", handover[0])
    first = handover[0] if handover else torch.zeros_like(states[:, :1])
    before = torch.cat([first, states[:, :-1]], 1)
    learned = gru.state_dict()
    xr, xz, xn = functional.linear(x, learned["weight_ih_l0"], learned["bias_ih_l0"]).chunk(3, -1)
    from_state = functional.linear(before, learned["weight_hh_l0"], learned["bias_hh_l0"])
    hr, hz, hn = from_state.chunk(3, -1)
    r, z = (xr + hr).sigmoid(), (xz + hz).sigmoid()
    n = (xn + r * hn).tanh()
    torch.testing.assert_close((1 - z) * n + z * before, states, atol=1e-5, rtol=0)
    stages = {"input": x, "reset-gate": r, "update-gate": z, "candidate-state": n, "state": states}
    for stage, values in stages.items():
        sites.add(kind, stage, values)
    return states


def add_recurrent(sites: Sites, calls: Calls, model: networks.Recurrent) -> None:
    states = add_gru(sites, calls, model.encoder, "encoder")
    add_gru(sites, calls, model.decoder, "decoder")
    if not model.attends:
        return
    q = calls[model.score][1]
    scores = q @ states.mT / math.sqrt(q.shape[-1])
    stages = {
        "query": q,
        "key": states,
        "value": states,
        "products": q @ states.mT,
        "scores": scores,
        "weights": scores.softmax(-1),
        "head-output": functional.scaled_dot_product_attention(q, states, states),
        "joined": calls[model.combine][0][0],
    }
    for stage, values in stages.items():
        sites.add("cross", stage, values)


def example_for(folder: Path, language: str) -> str:
    if not bundle.is_pocket(folder):
        return SENTENCES[language]
    return str(json.loads((folder / "sentences.json").read_text(encoding="utf-8"))["example"])


@torch.no_grad()
def write_model_fixture(folder: Path) -> None:
    model, source, target = bundle.read(folder)
    sentence = example_for(folder, source.language)
    ids = source.encode(sentence)
    written = [*greedy(model, [ids])[0], text.END][:MOST_WRITTEN]
    calls = record_calls(model)
    final = model(torch.tensor([[*ids, text.END]]), torch.tensor([[text.START, *written[:-1]]]))

    sites = Sites()
    sites.add("encoder", "embedding", calls[model.source_embedding][1])
    sites.add("decoder", "embedding", calls[model.target_embedding][1])
    if isinstance(model, networks.Recurrent):
        add_recurrent(sites, calls, model)
    elif isinstance(model, networks.Transformer):
        add_stack(sites, calls, model.encoder, "encoder")
        add_stack(sites, calls, model.decoder, "decoder")
    sites.add("decoder", "final", final)
    sites.add("decoder", "logits", model.logits(final))
    sites.add("decoder", "probabilities", model.logits(final).softmax(-1))
    facts = {
        "text": sentence,
        "ids": [*ids, text.END],
        "written": written,
        "top_probabilities": model.logits(final)[0].softmax(-1).amax(-1).tolist(),
        "source_ids": {line: source.encode(line) for line in MESSY[source.language]},
        "target_ids": {line: target.encode(line) for line in MESSY[target.language]},
    }
    sites.write(FIXTURES / "bundled" / folder.name, facts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path, default=bundle.MODELS)
    parser.add_argument("--pair", default="*", help="default: all")
    arguments = parser.parse_args()
    for config in sorted(arguments.models.glob(f"{arguments.pair}-*/config.json")):
        write_model_fixture(config.parent)
        print(config.parent.name)
    words = {
        language: {line: text.words(line, language) for line in lines}
        for language, lines in MESSY.items()
    }
    write_json(FIXTURES / "bundled" / "words.json", words)


if __name__ == "__main__":
    main()
