"""What PyTorch's autograd makes of a prediction: the reference for the Words view."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class Prediction:
    """One logit, as a function of what a module gives when it is first called."""

    embedder: nn.Module
    forward: Callable[[], Tensor]

    def at(self, move: Callable[[Tensor], Tensor]) -> tuple[Tensor, float, Tensor]:
        """The embeddings after `move`, the logit there, and its gradient."""
        moved: list[Tensor] = []

        def replace(_module: nn.Module, _inputs: Any, output: Tensor) -> Tensor:
            # An encoder and a decoder may share the module. Gemma's and BART's scale their rows.
            if moved:
                return output
            scale = getattr(self.embedder, "embed_scale", 1)
            moved.append(move(output.detach() / scale).requires_grad_())
            return moved[0] * scale

        with self.embedder.register_forward_hook(replace):
            logit = self.forward()
        (gradient,) = torch.autograd.grad(logit, moved[0])
        return moved[0].detach()[0], logit.item(), gradient[0]

    def integrated(self, baseline: Tensor, stretches: int, order: int = 8) -> Tensor:
        """By Gauss and Legendre's rule on even stretches, which the program doesn't use."""
        way = self.at(torch.clone)[0] - baseline
        nodes, weights = np.polynomial.legendre.leggauss(order)
        total = torch.zeros(len(way), dtype=torch.float64)
        for stretch in range(stretches):
            for node, weight in zip(nodes, weights, strict=True):
                place = baseline + (stretch + (node + 1) / 2) / stretches * way
                gradient = self.at(place[None].expand_as)[2]
                total += weight / 2 / stretches * (way * gradient).sum(-1)
        return total.float()

    def mean_embedding(self) -> Tensor:
        assert isinstance(self.embedder, nn.Embedding)
        return self.embedder.weight.detach().mean(0)


def embedder_of(model: Any) -> nn.Module:
    """The module whose output is the first stack's embeddings, before positions are added."""
    has_stacks = model.config.is_encoder_decoder or model.config.model_type == "t5"
    module: nn.Module = (model.get_encoder() if has_stacks else model).get_input_embeddings()
    return module
