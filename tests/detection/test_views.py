"""Tiles and turned views, with a stand-in network whose answer is known at every pixel."""

import cv2
import numpy as np
import pytest
from PIL import Image

from planlift.detection import views
from planlift.detection.detector import Map, Reading


class Echo:
    """Sees stairs as the picture's red. In every tile that is turned, it sees lifts throughout."""

    def read(self, image, *, instances):
        maps = np.full((len(Map), *image.shape[:2]), 255, np.uint8)
        maps[Map.STAIR] = image[..., 0]
        maps[Map.LIFT] = 0 if np.isin(image[..., 1], (0, 100, 200)).all() else 240
        return Reading(maps, *(np.zeros(0) for _ in range(4)))


@pytest.mark.parametrize("shape", [(300, 500), (1100, 2100)])
def test_each_pixel_is_pooled_once_from_each_view_and_in_its_place(shape, monkeypatch):
    random = np.random.default_rng(0)
    red = cv2.resize(random.integers(0, 256, (12, 20), np.uint8), shape[::-1], interpolation=cv2.INTER_CUBIC)
    sheet = np.dstack([red, random.choice(np.uint8([0, 200]), shape), red])
    monkeypatch.setattr(views, "at_working_size", lambda image, detector: sheet)

    maps = views.detect(Image.fromarray(sheet), Echo(), 2).maps[:, 3:-3, 3:-3]

    assert np.abs(maps[Map.STAIR].astype(int) - red[3:-3, 3:-3]).max() <= 2
    assert (maps[Map.LIFT] == 120).mean() > 0.9999
