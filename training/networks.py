"""The three architectures. Tensor names here are the names in the shipped files."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from text import PAD


@dataclass(frozen=True)
class Config:
    architecture: str  # seq2seq, attention or transformer
    source_language: str
    target_language: str
    source_vocabulary: int
    target_vocabulary: int
    width: int
    hidden: int  # the GRU's state, or the feed-forward layer
    layers: int = 1
    heads: int = 1
    max_tokens: int = 64


class Dropout(nn.Module):
    """Cuts masks from one random pool: drawing fresh ones is a fifth of a CPU step."""

    pool: Tensor

    def __init__(self, rate: float) -> None:
        super().__init__()
        pool = (torch.rand(1 << 22) >= rate) / (1 - rate)
        self.register_buffer("pool", pool, persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        start = int(torch.randint(len(self.pool) - x.numel(), ()))
        return x * self.pool[start : start + x.numel()].view(x.shape)


class Translator(nn.Module):
    """What all three share: scaled embeddings, the target's tied to the output layer."""

    def __init__(self, config: Config, dropout: float) -> None:
        super().__init__()
        self.config = config
        self.source_embedding = nn.Embedding(config.source_vocabulary, config.width)
        self.target_embedding = nn.Embedding(config.target_vocabulary, config.width)
        self.output_bias = nn.Parameter(torch.zeros(config.target_vocabulary))
        self.dropout = Dropout(dropout)
        for table in (self.source_embedding, self.target_embedding):
            nn.init.normal_(table.weight, std=0.5 * config.width**-0.5)

    def logits(self, final: Tensor) -> Tensor:
        return functional.linear(final, self.target_embedding.weight, self.output_bias)


class Recurrent(Translator):
    def __init__(self, config: Config, dropout: float) -> None:
        super().__init__(config, dropout)
        self.encoder = nn.GRU(config.width, config.hidden, batch_first=True)
        self.decoder = nn.GRU(config.width, config.hidden, batch_first=True)
        self.attends = config.architecture == "attention"
        if self.attends:
            self.score = nn.Linear(config.hidden, config.hidden, bias=False)
        self.combine = nn.Linear(config.hidden * (2 if self.attends else 1), config.width)

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        scale = math.sqrt(self.config.width)
        states, _ = self.encoder(self.dropout(self.source_embedding(source) * scale))
        last = states[torch.arange(len(source)), (source != PAD).sum(1) - 1]
        joined, _ = self.decoder(self.dropout(self.target_embedding(target) * scale), last[None])
        if self.attends:
            scores = self.score(joined) @ states.mT / math.sqrt(self.config.hidden)
            weights = scores.masked_fill((source == PAD)[:, None], -math.inf).softmax(-1)
            joined = torch.cat([joined, weights @ states], -1)
        final: Tensor = self.dropout(torch.tanh(self.combine(self.dropout(joined))))
        return final


def sinusoids(length: int, width: int) -> Tensor:
    speeds = 10000 ** (-torch.arange(0, width, 2, dtype=torch.float64) / width)
    angles = torch.arange(length)[:, None] * speeds
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1).float()


class Attention(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.heads = config.heads
        self.query = nn.Linear(config.width, config.width)
        self.key = nn.Linear(config.width, config.width)
        self.value = nn.Linear(config.width, config.width)
        self.output = nn.Linear(config.width, config.width)
        self.norm = nn.LayerNorm(config.width)

    def forward(self, x: Tensor, memory: Tensor, visible: Tensor) -> Tensor:
        q, k, v = (
            projected.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for projected in (self.query(x), self.key(memory), self.value(memory))
        )
        scores = q @ k.mT / math.sqrt(q.shape[-1]) + torch.where(visible, 0.0, -math.inf)
        # PyTorch's softmax is slow on rows this short.
        exponentials = (scores - scores.detach().amax(-1, keepdim=True)).exp()
        weights = exponentials / exponentials.sum(-1, keepdim=True)
        update: Tensor = self.output((weights @ v).transpose(1, 2).flatten(2))
        return update


class FeedForward(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.widen = nn.Linear(config.width, config.hidden)
        self.narrow = nn.Linear(config.hidden, config.width)
        self.norm = nn.LayerNorm(config.width)

    def forward(self, x: Tensor) -> Tensor:
        update: Tensor = self.narrow(self.widen(x).relu())
        return update


class Block(nn.Module):
    def __init__(self, config: Config, dropout: Dropout, *, is_decoder: bool) -> None:
        super().__init__()
        self.dropout = dropout
        self.self_attention = Attention(config)
        self.cross_attention = Attention(config) if is_decoder else None
        self.feed_forward = FeedForward(config)

    def forward(self, x: Tensor, visible: Tensor, memory: Tensor, in_memory: Tensor) -> Tensor:
        x = self.self_attention.norm(x + self.dropout(self.self_attention(x, x, visible)))
        if self.cross_attention is not None:
            update = self.cross_attention(x, memory, in_memory)
            x = self.cross_attention.norm(x + self.dropout(update))
        x = self.feed_forward.norm(x + self.dropout(self.feed_forward(x)))
        return x


class Transformer(Translator):
    def __init__(self, config: Config, dropout: float) -> None:
        super().__init__(config, dropout)
        self.encoder = nn.ModuleList(
            Block(config, self.dropout, is_decoder=False) for _ in range(config.layers)
        )
        self.decoder = nn.ModuleList(
            Block(config, self.dropout, is_decoder=True) for _ in range(config.layers)
        )

    def _embed(self, table: nn.Embedding, ids: Tensor) -> Tensor:
        width = self.config.width
        x: Tensor = self.dropout(table(ids) * math.sqrt(width) + sinusoids(ids.shape[1], width))
        return x

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        real = (source != PAD)[:, None, None]
        memory = self._embed(self.source_embedding, source)
        for block in self.encoder:
            memory = block(memory, real, memory, real)
        causal = torch.ones(target.shape[1], target.shape[1], dtype=torch.bool).tril()
        x = self._embed(self.target_embedding, target)
        for block in self.decoder:
            x = block(x, causal, memory, real)
        return x


def create(config: Config, dropout: float = 0.0) -> Translator:
    kind = Transformer if config.architecture == "transformer" else Recurrent
    return kind(config, dropout)
