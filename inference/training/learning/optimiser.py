"""Muon for the trunk's convolutions, and AdamW for everything else."""

from typing import Any

import torch
from torch import Tensor

from training.network import Network

WEIGHT_DECAY = 0.04
LARGEST_GRADIENT = 3.0


def _as_matrix(kernel: Tensor) -> Tensor:
    """A view, provided that the kernel is stored with its channels last."""
    return kernel.permute(0, 2, 3, 1).flatten(1)


class Optimiser:
    def __init__(self, network: Network, learning_rate: float) -> None:
        self._all = list(network.parameters())
        groups: dict[str, list[Tensor]] = {"kernels": [], "matrices": [], "vectors": []}
        for name, weight in network.named_parameters():
            is_kernel = name.startswith("trunk") and weight.ndim == 4 and weight.shape[-1] > 1
            group = "kernels" if is_kernel else "matrices" if weight.ndim > 1 else "vectors"
            groups[group].append(weight)
        self._kernels = {kernel: _as_matrix(kernel.detach()) for kernel in groups["kernels"]}
        muon = torch.optim.Muon(
            self._kernels.values(), learning_rate, WEIGHT_DECAY, momentum=0.92, adjust_lr_fn="match_rms_adamw"
        )
        adam_groups: list[dict[str, Any]] = [
            {"params": groups["matrices"]},
            {"params": groups["vectors"], "weight_decay": 0},
        ]
        adam = torch.optim.AdamW(
            adam_groups, learning_rate, (0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True
        )
        self._parts: list[torch.optim.Optimizer] = [muon, adam]
        self._peaks = [group["lr"] for part in self._parts for group in part.param_groups]

    def step(self, share_of_peak: float) -> None:
        """Follow the gradients, unless they have overflowed."""
        if not torch.nn.utils.clip_grad_norm_(self._all, LARGEST_GRADIENT).isfinite():
            return
        for kernel, matrix in self._kernels.items():
            matrix.grad = None if kernel.grad is None else _as_matrix(kernel.grad)
        groups = (group for part in self._parts for group in part.param_groups)
        for group, peak in zip(groups, self._peaks, strict=True):
            group["lr"] = peak * share_of_peak
        for part in self._parts:
            part.step()

    def state(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def restore(self, states: list[dict[str, Any]]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)
