"""The sizes and rates that suit a CPU, and those that suit a GPU."""

from dataclasses import dataclass, replace

import torch

from planlift.runtime import usable_cpus


@dataclass(frozen=True)
class Recipe:
    device: str
    threads: int
    generators: int
    """Processes that draw examples. With none, the training process draws its own."""
    half_precision: bool
    crop_px: int
    batch: int
    instance_batch: int
    """How many of a batch also train the instance heads, which loop over images and so set the pace."""
    regions_per_image: int
    fresh: int
    """New examples for each step. The rest of a batch is cut again from recent ones."""
    pool: int
    learning_rate: float
    average_steps: int
    learns_statistics: bool
    """Small batches would fill batch normalisation's statistics with noise."""


CPU = Recipe(
    device="cpu",
    threads=1,
    generators=0,
    half_precision=False,
    crop_px=288,
    batch=6,
    instance_batch=1,
    regions_per_image=64,
    fresh=2,
    pool=240,
    learning_rate=4e-4,
    average_steps=200,
    learns_statistics=False,
)
GPU = Recipe(
    device="cuda",
    threads=1,
    generators=1,
    half_precision=True,
    crop_px=512,
    batch=88,
    instance_batch=4,
    regions_per_image=384,
    fresh=24,
    pool=4800,
    learning_rate=1e-3,
    average_steps=200,
    learns_statistics=True,
)


def recipe_for_this_machine(threads: int | None = None, learning_rate: float | None = None) -> Recipe:
    threads = threads or usable_cpus()
    if torch.cuda.is_available():
        recipe = replace(GPU, generators=max(1, threads - 2))
    else:
        # Without instructions of its own, bfloat16 is many times slower than float32.
        recipe = replace(CPU, threads=threads, half_precision=torch.cpu._is_avx512_bf16_supported())
    return replace(recipe, learning_rate=learning_rate or recipe.learning_rate)
