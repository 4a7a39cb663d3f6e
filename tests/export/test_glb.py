"""The file is read back with trimesh, which shares no code with the writer."""

import io
import json
import struct
from collections import defaultdict
from dataclasses import replace

import pytest
import shapely
import trimesh

from planlift.export.registry import FORMATS
from planlift.model.elements import OpeningKind, RoomKind, Stair
from planlift.model.shapes import wall_shapes
from tests.export.buildings import alone, angled_floor, curved_floor, grid_floor, two_storeys


def read(building):
    """Each element's extras, and its meshes in the building's own coordinates with z up."""
    data = FORMATS["glb"].write(building)
    [length] = struct.unpack_from("<I", data, 12)
    nodes = {
        node["name"]: node["extras"] for node in json.loads(data[20 : 20 + length])["nodes"] if "mesh" in node
    }
    scene = trimesh.load_scene(io.BytesIO(data), file_type="glb", process=False)
    z_up = trimesh.transformations.rotation_matrix(1.5707963267948966, (1, 0, 0))
    meshes = defaultdict(list)
    for name in scene.graph.nodes_geometry:
        transform, geometry = scene.graph[name]
        owner = nodes.get(name) or nodes[scene.graph.transforms.parents[name]]
        meshes[owner["id"]].append(scene.geometry[geometry].copy().apply_transform(z_up @ transform))
    return {extras["id"]: extras for extras in nodes.values()}, meshes


def test_every_element_is_one_node_of_closed_outward_solids(building):
    extras, meshes = read(building)
    expected = {}
    for floor in building.floors:
        kinds = [
            *((room, "room") for room in floor.rooms if room.kind is RoomKind.ROOM),
            *((wall, "wall") for wall in floor.walls),
            *((each, each.kind) for each in floor.openings if each.kind is not OpeningKind.PASSAGE),
            *((column, "column") for column in floor.columns),
            *((stair, "stair") for stair in floor.stairs),
            *((lift, "lift") for lift in floor.lifts),
        ]
        expected |= {str(e.id): {"id": str(e.id), "kind": kind, "floor": str(floor.id)} for e, kind in kinds}
    named = {id: {key: each[key] for key in ("id", "kind", "floor")} for id, each in extras.items()}
    assert {id: each for id, each in named.items() if each["kind"] != "slab"} == expected
    assert len(extras) == len(meshes) == len(expected) + len(building.floors)
    assert [extras[id] for id, parts in meshes.items() if not all(part.is_volume for part in parts)] == []


@pytest.mark.parametrize("seed", range(4))
def test_walls_lose_exactly_their_openings(seed):
    floor = [angled_floor, curved_floor][seed]() if seed < 2 else grid_floor(3, 3, seed)
    _, meshes = read(alone(floor))
    for wall in wall_shapes(floor):
        holes_m3 = sum(each.gap.area * (each.opening.top_m - each.opening.sill_m) for each in wall.openings)
        [mesh] = meshes[str(wall.wall.id)]
        assert mesh.is_volume
        assert mesh.volume == pytest.approx(wall.outline.area * floor.height_m - holes_m3, rel=0.005)


def test_rooms_lie_where_the_model_has_them_on_stacked_storeys():
    building = two_storeys()
    _, meshes = read(building)
    for floor, elevation_m in zip(building.floors, (0, 3.4), strict=True):
        for room in floor.rooms:
            [mesh] = meshes[str(room.id)]
            centre = floor.to_building.geometry(room.net).centroid
            assert mesh.center_mass == pytest.approx((centre.x, centre.y, elevation_m + 0.01), abs=1e-3)
            assert mesh.volume / 0.02 == pytest.approx(room.area_m2, rel=1e-3)


def test_leaves_stand_in_their_sweeps_and_panes_in_their_gaps(building):
    _, meshes = read(building)
    for floor in building.floors:
        for shape in (shape for wall in wall_shapes(floor) for shape in wall.openings):
            if shape.opening.kind is not OpeningKind.PASSAGE:
                corners = trimesh.util.concatenate(meshes[str(shape.opening.id)]).vertices[:, :2]
                points = shapely.points(floor.to_building.inverse().points(corners))
                assert shapely.dwithin(shapely.union_all([shape.gap, *shape.sweeps]), points, 0.02).all()
                assert shapely.dwithin(shape.gap, points, 0.01).all() == (not shape.sweeps)


def test_the_slab_is_open_at_a_courtyard_and_at_a_shaft_even_with_a_stair_in_it():
    floor = replace(curved_floor(), stairs=(Stair(outline=shapely.box(7.1, 3.1, 8.4, 3.9)),))
    extras, meshes = read(alone(floor))
    [[slab]] = (meshes[id] for id, each in extras.items() if each["kind"] == "slab")
    floor_m2 = sum(room.area_m2 for room in floor.rooms if room.kind is RoomKind.ROOM)
    walls_m2 = sum(wall.outline.area for wall in wall_shapes(floor))
    assert slab.volume == pytest.approx((floor_m2 + walls_m2) * 0.2, rel=1e-3)


@pytest.mark.parametrize(("south_m", "climbs_north"), [(4.2, True), (0.15, False)])
def test_a_straight_stair_climbs_away_from_free_floor(south_m, climbs_north):
    stair = Stair(outline=shapely.box(0.15, south_m, 1.15 if climbs_north else 0.55, south_m + 3.65))
    [mesh] = read(alone(replace(angled_floor(), stairs=(stair,))))[1][str(stair.id)]
    assert mesh.bounds[:, 2] == pytest.approx((0, 2.8), abs=1e-4)
    assert (mesh.center_mass[1] > stair.outline.centroid.y) == climbs_north
