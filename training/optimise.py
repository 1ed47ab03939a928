"""One training step, arranged to be quick on one CPU core."""

import torch
from torch import Tensor

from data import Batch
from networks import Translator
from text import PAD

LABEL_SMOOTHING = 0.1
_ROWS_IN_CACHE = 256


class Muon:
    """Momentum whose update is orthogonalised (Jordan et al., 2024).

    torch.optim.Muon iterates in bfloat16, which is many times slower on most CPUs.
    """

    def __init__(self, matrices: list[Tensor], decay: float) -> None:
        self.matrices = matrices
        self.decay = decay
        self.momenta = [torch.zeros_like(matrix) for matrix in matrices]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 0.07)
            update = _orthogonalised(matrix.grad.lerp(momentum, 0.93))
            # 0.2·√size gives the update the magnitude of AdamW's, so both share one rate.
            matrix.mul_(1 - rate * self.decay)
            matrix.add_(update, alpha=-rate * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonalised(matrix: Tensor) -> Tensor:
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    result: Tensor = x.T if tall else x
    return result


def backpropagate(model: Translator, batch: Batch) -> float:
    """Label-smoothed cross-entropy, its gradient written out so that logits stay in cache."""
    real = batch.expected != PAD
    final = model(batch.source, batch.decoder_input)[real]
    table, bias = model.target_embedding.weight, model.output_bias
    table_gradient, bias_gradient = torch.zeros_like(table), torch.zeros_like(bias)
    final_gradients = []
    loss = 0.0
    with torch.no_grad():
        for rows, expected in zip(
            final.split(_ROWS_IN_CACHE), batch.expected[real].split(_ROWS_IN_CACHE), strict=True
        ):
            error = model.logits(rows).softmax(-1)
            right = torch.arange(len(rows)), expected
            loss -= float(error[right].clamp_min(1e-9).log().sum())
            error -= LABEL_SMOOTHING / len(table)
            error[right] -= 1 - LABEL_SMOOTHING
            final_gradients.append(error @ table)
            table_gradient.addmm_(error.T, rows)
            bias_gradient += error.sum(0)
    table.grad, bias.grad = table_gradient / len(final), bias_gradient / len(final)
    final.backward(torch.cat(final_gradients) / len(final))
    return loss / len(final)


class Optimiser:
    """Muon for the inner matrices, AdamW for embeddings, biases and norms."""

    def __init__(self, model: Translator, peak_rate: float, decay: float) -> None:
        self.model = model
        self.peak_rate = peak_rate
        tables = [model.source_embedding.weight, model.target_embedding.weight]
        named = list(model.named_parameters())
        self.muon = Muon([p for n, p in named if p.ndim == 2 and "embedding" not in n], decay)
        vectors = [p for _, p in named if p.ndim == 1]
        self.adam = torch.optim.AdamW(
            [{"params": tables, "weight_decay": decay}, {"params": vectors, "weight_decay": 0}],
            betas=(0.9, 0.98),
            fused=True,
        )

    def step(self, batch: Batch, progress: float) -> float:
        """The rate rises over the first 4% of `progress`, then falls linearly to zero."""
        rate = self.peak_rate * min((progress + 0.001) / 0.04, (1 - progress) / 0.96)
        self.model.zero_grad()
        loss = backpropagate(self.model, batch)
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
        for group in self.adam.param_groups:
            group["lr"] = rate
        self.adam.step()
        self.muon.step(rate)
        return loss
