import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from PIL import Image

from planlift.detection.detector import Label, Map
from planlift.errors import UnreadableFile
from planlift.export import pixels
from planlift.model.document import dump_building
from planlift.model.floor import Building
from planlift.samples import SAMPLE_PLAN
from training.__main__ import main
from training.examples.checked import checked_example, read_checked_floors
from training.examples.example import DIRECTION_STEPS, LABEL_SPAN
from training.learning.losses import instance_targets
from training.learning.recipe import CPU
from training.learning.supply import Batch, Supply, mirrored
from training.learning.trainer import CHECKPOINT, WEIGHTS, Trainer
from training.network import SHIPPED_WEIGHTS, load_network
from training.plans.chance import Chance
from training.sample import sample_floor

TINY = replace(CPU, crop_px=128, batch=2, pool=8, regions_per_image=16, learning_rate=2e-3)
WRITERS = {"plan.json": dump_building, "plan.pixels.geojson": pixels.write}


def checked_folder(folder, labels):
    folder.mkdir()
    shutil.copy(SAMPLE_PLAN, folder / "plan.png")
    if labels:
        (folder / labels).write_bytes(WRITERS[labels](Building(floors=(sample_floor(),))))
    return folder


def test_steps_on_one_batch_lower_its_loss_and_move_the_trunk(tmp_path):
    torch.manual_seed(0)
    trainer, batch = Trainer(tmp_path, TINY, SHIPPED_WEIGHTS), Supply(TINY, 1, []).batch()
    # Walls taught as windows: something that the network cannot know already.
    batch = batch._replace(lines=torch.where(batch.lines == Map.WALL + 1, Map.WINDOW + 1, batch.lines))
    losses = [float(trainer.step(batch, 1)["lines"]) for _ in range(12)]
    assert min(losses[-3:]) < losses[0] / 2
    trainer.save()
    before, after = (load_network(path).trunk.fine for path in (SHIPPED_WEIGHTS, tmp_path / WEIGHTS))
    assert not torch.equal(before[0].weight, after[0].weight)
    assert torch.equal(before[1].running_mean, after[1].running_mean)


def test_a_run_carries_on_from_its_checkpoint(tmp_path):
    said = []
    for _ in range(2):
        Trainer(tmp_path, TINY, SHIPPED_WEIGHTS).run(600, 0.001, said.append)
    state = torch.load(tmp_path / CHECKPOINT)
    assert state["steps"] == 2
    assert state["optimiser"][1]["state"][0]["step"] == 2
    Trainer(tmp_path, TINY, SHIPPED_WEIGHTS).run(0.001, 1, said.append)
    assert "has had its" in said[-1]


def test_generator_processes_feed_whole_examples():
    supply = Supply(replace(TINY, generators=1, crop_px=512, batch=1), 0, [])
    assert supply.batch().lines.shape == (1, 1024, 1024)


@pytest.mark.parametrize("flags", [(a, b, c) for a in (0, 1) for b in (0, 1) for c in (0, 1)])
def test_mirroring_turns_directions_with_the_picture(flags):
    line = torch.zeros(1, 8, 8, dtype=torch.uint8)
    line[0, 1, 0] = line[0, 4, 7] = 1 + round(np.arctan2(3, 7) / np.pi * DIRECTION_STEPS)
    directions = mirrored(Batch(*[line] * 7), *map(bool, flags)).directions[0]
    (y0, x0), (y1, x1) = directions.nonzero().tolist()
    assert (
        directions.max() - 1
        == round(np.arctan2(y1 - y0, x1 - x0) / np.pi * DIRECTION_STEPS) % DIRECTION_STEPS
    )


def test_instance_targets_are_in_the_pictures_pixels():
    raster = torch.zeros(64, 64, dtype=torch.int16)
    assert len(instance_targets(raster)["boxes"]) == 0
    raster[10:13, 4:40] = 300 * LABEL_SPAN + Label.WINDOW
    raster[60:62, 0:2] = Label.WALL
    targets = instance_targets(raster)
    assert targets["boxes"].tolist() == [[2, 5, 20, 6.5]]
    assert targets["labels"].tolist() == [Label.WINDOW]
    assert targets["masks"].sum() == 18 * 1.5


def test_a_model_and_its_pixel_geojson_teach_the_same(tmp_path):
    model, outlines = (
        checked_example(read_checked_floors(checked_folder(tmp_path / str(index), labels))[0], Chance(0))
        for index, labels in enumerate(WRITERS)
    )
    assert np.median(model.image[model.lines[::2, ::2] == Map.WALL + 1]) < 70
    for kind in (Map.WALL, Map.DOOR, Map.WINDOW):
        first, second = model.lines == kind + 1, outlines.lines == kind + 1
        assert (first & second).sum() / (first | second).sum() > 0.9


@pytest.mark.parametrize("name", ["plan.tif", "plan.pdf"])
def test_a_floor_is_learnt_from_its_own_page(tmp_path, name):
    plan = Image.open(SAMPLE_PLAN)
    Image.new("RGB", plan.size, "white").save(tmp_path / name, save_all=True, append_images=[plan])
    (tmp_path / "plan.json").write_bytes(dump_building(Building(floors=(replace(sample_floor(), page=2),))))
    example = checked_example(read_checked_floors(tmp_path)[0], Chance(0))
    assert np.median(example.image[example.lines[::2, ::2] == Map.WALL + 1]) < 70


def test_a_checkpoint_that_is_given_for_weights_is_named(tmp_path):
    torch.save({}, tmp_path / CHECKPOINT)
    with pytest.raises(UnreadableFile, match=r"checkpoint\.pt is not this network's weights"):
        load_network(tmp_path / CHECKPOINT)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (None, "", "plan.png has no labels"),
        ("plan.json", "{}", "plan.json: This is not a planlift model"),
        ("plan.geojson", "[]", "plan.geojson: This is not GeoJSON"),
        ("plan.geojson", json.dumps({"features": []}), "px_per_m"),
        ("plan.geojson", json.dumps({"features": [], "px_per_m": 50}), "no wall that lies on plan.png"),
    ],
)
def test_faulty_floors_are_named_before_training_starts(tmp_path, name, content, message):
    folder = checked_folder(tmp_path / "floors", None)
    if name:
        (folder / name).write_text(content)
    result = CliRunner().invoke(
        main, ["train", str(tmp_path / "run"), "--minutes", "1", "--floors", str(folder)]
    )
    assert result.exit_code == 1
    assert message in result.output


def test_tuning_on_own_floors_writes_weights(tmp_path):
    folder = checked_folder(tmp_path / "floors", "plan.json")
    arguments = [
        "train",
        str(tmp_path / "run"),
        "--minutes",
        "0.001",
        "--floors",
        str(folder),
        "--threads",
        "1",
    ]
    assert "step 1," in CliRunner().invoke(main, arguments, catch_exceptions=False).output
    assert load_network(tmp_path / "run" / WEIGHTS)
