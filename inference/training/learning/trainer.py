"""Trains for a set time, and can be stopped and carried on at any point."""

import copy
import signal
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor

from training.examples.checked import CheckedFloor
from training.learning.lighting import relight
from training.learning.losses import dense_losses, instance_targets
from training.learning.optimiser import Optimiser
from training.learning.recipe import Recipe
from training.learning.supply import Batch, Supply
from training.network import load_network, save_network

CHECKPOINT, WEIGHTS = "checkpoint.pt", "weights.safetensors"
SAVE_EVERY_S = 180
WARM_UP_STEPS = 40
INSTANCE_WEIGHT = 0.5


class Trainer:
    def __init__(
        self, folder: Path, recipe: Recipe, start: Path, checked: Sequence[CheckedFloor] = (), seed: int = 0
    ) -> None:
        torch.set_num_threads(recipe.threads)
        torch.backends.cuda.matmul.allow_tf32 = True
        self._folder, self._recipe, self._checked, self._seed = folder, recipe, checked, seed
        self._network = load_network(start).to(recipe.device)
        self._network.trunk.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._network.heads.fg_bg_sampler.batch_size_per_image = recipe.regions_per_image
        # What is shipped is a running average of the weights, which is steadier than any one step's.
        self._average = copy.deepcopy(self._network)
        self._network.train().trunk.train(recipe.learns_statistics)
        self._optimiser = Optimiser(self._network, recipe.learning_rate)
        self.steps, self.trained_s = 0, 0.0
        self._stopping = False
        if (folder / CHECKPOINT).exists():
            self._restore()

    def run(self, schedule_s: float, stop_after_s: float, report: Callable[[str], None]) -> None:
        """The learning rate falls to nothing over the schedule, which counts the time of earlier runs too."""
        if self.trained_s >= schedule_s:
            report(f"This run has had its {self.trained_s / 60:.1f} minutes. Give more, or another folder.")
            return
        began = time.monotonic() - self.trained_s
        end_s, save_at_s = min(schedule_s, self.trained_s + stop_after_s), self.trained_s + SAVE_EVERY_S
        seed = self._seed * 10**9 + self.steps
        torch.manual_seed(seed)
        supply = Supply(self._recipe, seed, self._checked)
        history: dict[str, list[Tensor]] = defaultdict(list)
        handlers = {number: signal.signal(number, self._stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            while True:
                for name, loss in self.step(supply.batch(), 1 - self.trained_s / schedule_s).items():
                    history[name].append(loss)
                self.trained_s = time.monotonic() - began
                finished = self._stopping or self.trained_s >= end_s
                if finished or self.trained_s >= save_at_s:
                    self.save()
                    means = (f"{name} {torch.stack(losses).mean():.3f}" for name, losses in history.items())
                    where = f"{self.trained_s / 60:.1f} min, step {self.steps}, {supply.drawn} examples drawn"
                    report(f"{where}: {', '.join(means)}")
                    history.clear()
                    save_at_s = self.trained_s + SAVE_EVERY_S
                if finished:
                    return
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)

    def step(self, batch: Batch, share_of_peak: float) -> dict[str, Tensor]:
        recipe, network = self._recipe, self._network
        images = relight(batch.image)
        with torch.autocast(recipe.device, torch.bfloat16, recipe.half_precision):
            dense, pyramid = network.trunk(images)
        losses = dense_losses(dense, batch)
        few = slice(recipe.instance_batch)
        targets = [instance_targets(raster) for raster in batch.instances[few]]
        _, instance_losses = network.instances(images[few], [level[few] for level in pyramid], targets)
        losses |= {
            name.removeprefix("loss_"): INSTANCE_WEIGHT * loss for name, loss in instance_losses.items()
        }
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        self.steps += 1
        self._optimiser.step(share_of_peak * min(1, self.steps / WARM_UP_STEPS))
        self._update_average()
        return {name: loss.detach() for name, loss in losses.items()}

    def save(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        state = {
            "network": self._network.state_dict(),
            "average": self._average.state_dict(),
            "optimiser": self._optimiser.state(),
            "steps": self.steps,
            "trained_s": self.trained_s,
        }
        partial = (self._folder / CHECKPOINT).with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self._folder / CHECKPOINT)
        save_network(self._average, self._folder / WEIGHTS)

    def _restore(self) -> None:
        state = torch.load(self._folder / CHECKPOINT, self._recipe.device, weights_only=True)
        self._network.load_state_dict(state["network"])
        self._average.load_state_dict(state["average"])
        self._optimiser.restore(state["optimiser"])
        self.steps, self.trained_s = state["steps"], state["trained_s"]

    def _stop(self, *_: object) -> None:
        self._stopping = True

    def _update_average(self) -> None:
        averaged, latest = (
            [tensor for tensor in network.state_dict().values() if tensor.is_floating_point()]
            for network in (self._average, self._network)
        )
        torch._foreach_lerp_(averaged, latest, 1 / min(self._recipe.average_steps, 1 + self.steps / 4))
