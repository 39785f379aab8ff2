"""Muon: momentum made orthogonal, which learns in far fewer steps than Adam on a small budget."""

import os

import torch
from torch import Tensor, nn

# Twice as fast where the processor has it, and many times slower where it is emulated.
HAS_BFLOAT16: bool = torch.cpu._is_avx512_bf16_supported() and "NO_BFLOAT16" not in os.environ
_MOMENTUM = 0.92
_DECAY = 0.05
_NEWTON_SCHULZ = 3.4445, -4.775, 2.0315


def _orthogonal(matrix: Tensor) -> Tensor:
    a, b, c = _NEWTON_SCHULZ
    x = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if HAS_BFLOAT16 else torch.float32)
    for _ in range(5):
        gram = x @ x.T
        x = a * x + (b * gram + c * gram @ gram) @ x
    return x.float()


class Optimiser:
    """Muon for the inner convolutions; Adam for all else."""

    def __init__(self, network: nn.Module) -> None:
        learnt = [weight for weight in network.parameters() if weight.requires_grad]
        inner = [weight.ndim == 4 and len(weight) >= 16 for weight in learnt]
        self._filters = [weight for weight, chosen in zip(learnt, inner, strict=True) if chosen]
        self._momenta = [torch.zeros_like(weight) for weight in self._filters]
        others = [weight for weight, chosen in zip(learnt, inner, strict=True) if not chosen]
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weight, momentum in zip(self._filters, self._momenta, strict=True):
            assert weight.grad is not None
            momentum.mul_(_MOMENTUM).add_(weight.grad)
            ahead = weight.grad.add(momentum, alpha=_MOMENTUM).flatten(1)
            # Scaled to the size of Adam's steps, so that one rate serves both.
            update = _orthogonal(ahead).view(weight.shape) * 0.2 * max(ahead.shape) ** 0.5
            weight.data.mul_(1 - rate * _DECAY).sub_(update, alpha=rate)
