"""The paper's network alone: torchvision's ResNet-50 Mask R-CNN with the paper's anchors, untrained.

Untrained, it draws the stock limit of 100 masks in each view, which is about a third of its time.
"""

from pathlib import Path

from PIL import Image

from benchmarks.goals import Goal, Run
from benchmarks.timing import Cost, apart, print_table, timed
from planlift.runtime import usable_cpus
from planlift.sheets.read import open_drawing

WIDTH_PX, ROTATIONS = 512, 8
# The paper has three sizes on its finest level, from 4 px, and one or two on the others, up to 512 px. The
# stock head needs as many on each, and two make a fifth fewer anchors than the paper's.
ANCHOR_SIZES_PX = ((4, 8), (16, 32), (32, 64), (64, 128), (256, 512))
ANCHOR_ASPECTS = (1 / 32, 1 / 8, 1 / 2, 1, 2, 8, 32)


def _at_width(image: Image.Image) -> Image.Image:
    return image.resize((WIDTH_PX, round(image.height * WIDTH_PX / image.width)))


def _pixels(views: list[Image.Image]) -> int:
    return sum(view.width * view.height for view in views)


def _views(path: Path) -> list[Image.Image]:
    """The paper scales every input to one width, but does not say whether a turned view keeps its corners.

    This takes whichever gives its network fewer pixels, and so flatters planlift least.
    """
    with open_drawing(path) as drawing:
        small = _at_width(drawing.sheet(0).image).convert("RGB")
    readings = [
        [_at_width(small.rotate(45 * turn, expand=whole, fillcolor="white")) for turn in range(ROTATIONS)]
        for whole in (False, True)
    ]
    return min(readings, key=_pixels)


def _read(paths: list[Path]) -> Cost:
    import torch
    from torchvision.models.detection import maskrcnn_resnet50_fpn
    from torchvision.models.detection.anchor_utils import AnchorGenerator
    from torchvision.transforms.functional import to_tensor

    torch.manual_seed(0)
    torch.set_num_threads(usable_cpus())
    # Its time follows its pixels, so the median plan by those stands for all.
    plans = sorted(map(_views, paths), key=_pixels)
    network = maskrcnn_resnet50_fpn(
        weights=None,
        weights_backbone=None,
        # Background, walls, doors and windows.
        num_classes=4,
        rpn_anchor_generator=AnchorGenerator(ANCHOR_SIZES_PX, (ANCHOR_ASPECTS,) * len(ANCHOR_SIZES_PX)),
    ).eval()

    def read(view: torch.Tensor) -> None:
        # It would otherwise enlarge the picture.
        network.transform.min_size = (min(view.shape[1:]),)
        network([view])

    views = [to_tensor(view) for view in plans[(len(plans) - 1) // 2]]
    with torch.inference_mode():
        read(views[0])
        return timed(lambda: list(map(read, views)))


def measure(run: Run) -> None:
    cost = apart(_read, run.plans or run.ordinary)
    print_table(
        "The paper's network", {"One plan": {f"{WIDTH_PX} px wide, {ROTATIONS} rotations, untrained": cost}}
    )
    if Goal.PLAN in run.measured:
        run.measured[Goal.PAPER] = 100 * run.measured[Goal.PLAN] / cost.wall_s
