"""Records the logits after a hook edits each site in turn, for the C++ tests of Patch.

The trained modules hide most sites, so the forward passes are written out here with a hook at each,
and checked against the modules.
"""

import math
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

import bundle
import networks
from fixture_files import FIXTURES, Sites
from text import END, START

Site = tuple[str, str, int]  # Kind, stage and head: both models have one layer.
Hook = Callable[[Site, Tensor], Tensor]


def attend(hook: Hook, kind: str, head: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    def at(stage: str, x: Tensor) -> Tensor:
        return hook((kind, stage, head), x)

    hidden = torch.full((len(q), len(k)), kind == "decoder").triu(1)
    products = at("products", at("query", q) @ at("key", k).T)
    scores = at("scores", products / math.sqrt(q.shape[1])).masked_fill(hidden, -math.inf)
    weights = at("weights", scores.softmax(-1)).masked_fill(hidden, 0)
    return at("head-output", weights @ at("value", v))


def attention_sublayer(
    hook: Hook, kind: str, module: networks.Attention, x: Tensor, memory: Tensor
) -> Tensor:
    projected = (module.query(x), module.key(memory), module.value(memory))
    heads = zip(*(all_heads.chunk(module.heads, -1) for all_heads in projected), strict=True)
    joined = torch.cat([attend(hook, kind, head, *qkv) for head, qkv in enumerate(heads)], -1)
    update = hook((kind, "attention-output", 0), module.output(hook((kind, "joined", 0), joined)))
    total = hook((kind, "attention-residual", 0), x + update)
    return hook((kind, "attention-norm", 0), module.norm(total))


def transformer_stack(
    hook: Hook, kind: str, model: networks.Translator, embedded: Tensor, memory: Tensor | None
) -> Tensor:
    def at(stage: str, x: Tensor) -> Tensor:
        return hook((kind, stage, 0), x)

    block = model.get_submodule(f"{kind}.0")
    assert isinstance(block, networks.Block)
    x = at("input", embedded + at("position", networks.sinusoids(*embedded.shape)))
    x = attention_sublayer(hook, kind, block.self_attention, x, x)
    if block.cross_attention is not None and memory is not None:
        x = attention_sublayer(hook, "cross", block.cross_attention, x, memory)
    forward = block.feed_forward
    active = at("activation", at("widened", forward.widen(x)).relu())
    total = at("feed-forward-residual", x + at("feed-forward-output", forward.narrow(active)))
    return at("feed-forward-norm", forward.norm(total))


def gru(hook: Hook, kind: str, module: torch.nn.GRU, embedded: Tensor, first: Tensor) -> Tensor:
    learned = module.state_dict()
    x = hook((kind, "input", 0), embedded)
    from_input = functional.linear(x, learned["weight_ih_l0"], learned["bias_ih_l0"])
    xr, xz, xn = from_input.chunk(3, -1)
    # A hook takes whole matrices, so all rows are computed at once; each round settles one more.
    states = torch.zeros(len(x), module.hidden_size)
    for _ in x:
        before = torch.cat([first, states[:-1]])
        from_state = functional.linear(before, learned["weight_hh_l0"], learned["bias_hh_l0"])
        hr, hz, hn = from_state.chunk(3, -1)
        r = hook((kind, "reset-gate", 0), (xr + hr).sigmoid())
        z = hook((kind, "update-gate", 0), (xz + hz).sigmoid())
        n = hook((kind, "candidate-state", 0), (xn + r * hn).tanh())
        states = hook((kind, "state", 0), (1 - z) * n + z * before)
    return states


def logits(hook: Hook, model: networks.Translator, source: Tensor, target: Tensor) -> Tensor:
    scale = math.sqrt(model.config.width)
    read = hook(("encoder", "embedding", 0), model.source_embedding(source)) * scale
    written = hook(("decoder", "embedding", 0), model.target_embedding(target)) * scale
    if isinstance(model, networks.Recurrent):
        memory = gru(hook, "encoder", model.encoder, read, torch.zeros(1, model.config.hidden))
        handover = hook(("decoder", "handover", 0), memory[-1:])
        states = gru(hook, "decoder", model.decoder, written, handover)
        context = attend(hook, "cross", 0, model.score(states), memory, memory)
        final = model.combine(hook(("cross", "joined", 0), torch.cat([states, context], -1))).tanh()
    else:
        memory = transformer_stack(hook, "encoder", model, read, None)
        final = transformer_stack(hook, "decoder", model, written, memory)
    return hook(("decoder", "logits", 0), model.logits(hook(("decoder", "final", 0), final)))


def three_edits(wanted: Site) -> Hook:
    """Replaces row 1, halves every row, and zeroes row 2."""

    def hook(site: Site, x: Tensor) -> Tensor:
        if site == wanted:
            x = x.clone()
            x[1:2] = torch.linspace(-1, 1, x.shape[1])
            x *= 0.5
            x[2:3] = 0
        return x

    return hook


@torch.no_grad()
def write_fixture(name: str) -> None:
    model, reads, writes = bundle.read(bundle.MODELS / name)
    ids = [*reads.encode("she has a red car"), END]
    words = writes.encode("elle a une voiture")
    source, target = torch.tensor(ids), torch.tensor([START, *words])
    met: set[Site] = set()

    def note(site: Site, x: Tensor) -> Tensor:
        met.add(site)
        return x

    trained = model.logits(model(source[None], target[None]))[0]
    torch.testing.assert_close(logits(note, model, source, target), trained, atol=1e-4, rtol=0)
    sites = Sites()
    for site in met:
        kind, stage, head = site
        sites.add(kind, stage, logits(three_edits(site), model, source, target), head=head)
    sites.write(FIXTURES / "patches" / name, {"source": ids, "target": words})


if __name__ == "__main__":
    write_fixture("en-fr-pocket")
    write_fixture("en-fr-attention")
