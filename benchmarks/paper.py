"""The paper's network alone: torchvision's ResNet-50 Mask R-CNN with the paper's anchors, untrained."""

from pathlib import Path

from PIL import Image

from benchmarks.goals import Goal, Run
from benchmarks.timing import Cost, apart, print_table, timed
from planlift.runtime import usable_cpus

WIDTH_PX, ROTATIONS = 512, 8
# The paper's sizes run from 4 to 512 px. The stock head needs as many on each of its five levels.
ANCHOR_SIZES_PX = ((4, 8), (16, 32), (32, 64), (64, 128), (256, 512))
ANCHOR_ASPECTS = (1 / 32, 1 / 8, 1 / 2, 1, 2, 8, 32)


def _read(path: Path) -> Cost:
    import torch
    from torchvision.models.detection import maskrcnn_resnet50_fpn
    from torchvision.models.detection.anchor_utils import AnchorGenerator
    from torchvision.transforms.functional import to_tensor

    torch.manual_seed(0)
    torch.set_num_threads(usable_cpus())
    sheet = Image.open(path).convert("RGB")
    sheet = sheet.resize((WIDTH_PX, round(sheet.height * WIDTH_PX / sheet.width)))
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

    # A turned view is larger, so that the plan keeps its corners.
    views = [to_tensor(sheet.rotate(45 * turn, expand=True, fillcolor="white")) for turn in range(ROTATIONS)]
    with torch.inference_mode():
        read(views[0])
        return timed(lambda: list(map(read, views)))


def measure(run: Run) -> None:
    paths = next(iter(run.cases.values()))
    cost = apart(_read, paths[len(paths) // 2])
    print_table(
        "The paper's network", {"One plan": {f"{WIDTH_PX} px wide, {ROTATIONS} rotations, untrained": cost}}
    )
    if Goal.PLAN in run.measured:
        run.measured[Goal.PAPER] = 100 * run.measured[Goal.PLAN] / cost.wall_s
