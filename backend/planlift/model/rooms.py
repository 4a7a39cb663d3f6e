"""Rooms by free-space subdivision: what walls and dividers enclose."""

import shapely
from shapely import LineString, Polygon

from planlift.model.axis import Axis, axes
from planlift.model.faces import faces_of
from planlift.model.floor import Floor
from planlift.model.identity import Space, with_spaces
from planlift.model.memo import Shape, geometries_of, near, remembered, remembered_lately, shape_of, shapes_of
from planlift.model.outlines import GRID_M, LEAST_SPACE_M2, Body, wall_bodies
from planlift.model.plane import coordinates, lines, polygon_parts
from planlift.model.tidy import HAIR_M, tidy

__all__ = ["LEAST_SPACE_M2", "form_rooms"]

# Links run this far past the axes that they join, so that they cross them in spite of rounding.
OVERSHOOT_M = 1e-4


def form_rooms(floor: Floor) -> Floor:
    """Derive the floor's rooms again. A room keeps its identity in the new space that it shares most with."""
    axis_of = axes(floor) if floor.dividers else {}
    dividers = tuple(_line(axis_of[divider.id]) for divider in floor.dividers)
    columns = tuple(shapes_of([column.outline for column in floor.columns]))
    return with_spaces(floor, _spaces(wall_bodies(floor), dividers, columns))


@remembered_lately
def _spaces(bodies: tuple[Body, ...], dividers: tuple[Shape, ...], columns: tuple[Shape, ...]) -> list[Space]:
    outlines = [body.outline for body in bodies]
    edges = [*map(_wall_line, bodies), *dividers]
    for index, others in enumerate(near(outlines, outlines, HAIR_M)):
        edges += _contact_links(bodies[index], tuple([bodies[other] for other in others if other > index]))
    faces, solids = faces_of(tuple(edges)), [*outlines, *columns]
    nets = [
        _net(face, _touching(face, tuple([solids[index] for index in indices])))
        for face, indices in zip(faces, near(faces, solids), strict=True)
    ]
    chinks = [face for face, net in zip(faces, nets, strict=True) if net is None]
    rooms = [face for face, net in zip(faces, nets, strict=True) if net is not None]
    for chink, indices in zip(chinks, near(chinks, rooms), strict=True):
        for index, grown in zip(indices, _absorb(chink, tuple(rooms[i] for i in indices)), strict=True):
            rooms[index] = grown
    return list(map(_space, rooms, filter(None, nets)))


@remembered
def _line(axis: Axis) -> Shape:
    # The ends are the junctions themselves, so that the lines that share one round it alike.
    return shape_of(LineString(coordinates([axis.start, *axis.line(0, axis.length_m)[1:-1], axis.end])))


@remembered
def _wall_line(body: Body) -> Shape:
    return _line(body.axis)


@remembered
def _touching(face: Shape, solids: tuple[Shape, ...]) -> tuple[Shape, ...]:
    touching = shapely.STRtree(geometries_of(solids)).query(face.geometry, "intersects")
    return tuple(solids[index] for index in sorted(touching))


@remembered
def _net(face: Shape, solids: tuple[Shape, ...]) -> Shape | None:
    # Rounding once, at the end, is enough, and is several times quicker than rounding every union.
    taken = shapely.union_all(geometries_of(solids))
    free = polygon_parts(shapely.difference(face.geometry, taken, grid_size=GRID_M), LEAST_SPACE_M2)
    return shape_of(tidy(free[0])) if free else None


@remembered
def _space(face: Shape, net: Shape) -> Space:
    centre_line = shapely.orient_polygons(face.geometry)
    assert isinstance(centre_line, Polygon)
    assert isinstance(net.geometry, Polygon)
    return Space(centre_line, net.geometry, (centre_line.wkb, net.wkb))


@remembered
def _contact_links(body: Body, others: tuple[Body, ...]) -> list[Shape]:
    """Lines that join the axes of walls whose bodies touch with no junction between them."""
    links, ends = [], (body.axis.start, body.axis.end)
    for other in others:
        if other.axis.start in ends or other.axis.end in ends:
            continue
        edges = (_wall_line(body).geometry, _wall_line(other).geometry)
        if shapely.dwithin(*edges, GRID_M) or not shapely.dwithin(body.pieces[0], other.pieces[0], HAIR_M):
            continue
        contact = shapely.intersection(
            body.pieces[0], other.pieces[0].buffer(2 * HAIR_M)
        ).representative_point()
        for edge in () if contact.is_empty else edges:
            origin, foot = (complex(*point) for point in shapely.shortest_line(contact, edge).coords)
            if foot != origin:
                links.append([origin, foot, foot + (foot - origin) / abs(foot - origin) * OVERSHOOT_M])
    return shapes_of(lines(links)) if links else []


@remembered
def _absorb(chink: Shape, rooms: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """Give a face with no free space to a room beside it, so that centre-line rooms leave no holes."""
    shared_m = shapely.length(shapely.intersection(geometries_of(rooms), chink.geometry))
    if not rooms or shared_m.max() == 0:
        return rooms
    index = shared_m.argmax()
    grown = polygon_parts(shapely.union(rooms[index].geometry, chink.geometry, grid_size=GRID_M))[0]
    return (*rooms[:index], shape_of(grown), *rooms[index + 1 :])
