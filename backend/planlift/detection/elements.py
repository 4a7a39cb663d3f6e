"""From the network's evidence to rectangles and stairs."""

from dataclasses import dataclass, field, replace

from planlift.detection.columns import separate_columns
from planlift.detection.detector import Label
from planlift.detection.doorways import faint_doorways
from planlift.detection.evidence import Evidence
from planlift.detection.openings import one_door_a_swing, openings_from_both, openings_from_masks
from planlift.detection.rectangles import fit_rectangle, merge_duplicates
from planlift.detection.sharpen import sharpen
from planlift.detection.stairs import find_stairs
from planlift.model.elements import Column, Stair
from planlift.model.floor import Floor
from planlift.model.garbage import uncollected
from planlift.model.rectangle import Rectangle
from planlift.options import Method


@dataclass(frozen=True)
class Elements:
    rectangles: list[Rectangle]
    """Walls and openings."""
    stairs: list[Stair]
    columns: list[Column] = field(default_factory=list)


@uncollected()
def find_elements(evidence: Evidence, method: Method) -> Elements:
    fitted = [fit_rectangle(instance) for instance in evidence.labelled(Label.WALL)]
    walls = merge_duplicates([rectangle for rectangle in fitted if rectangle], evidence.views)
    if method is Method.PAPER:
        return Elements(walls + openings_from_masks(evidence, walls), find_stairs(evidence, dense=False))
    parts, columns = separate_columns(evidence, sharpen(evidence, walls))
    walls, gaps = [part for part in parts if not part.opening], [part for part in parts if part.opening]
    rectangles = walls + openings_from_both(evidence, walls, gaps)
    rectangles = one_door_a_swing(rectangles + faint_doorways(evidence, rectangles))
    return Elements(rectangles, find_stairs(evidence, dense=True), columns)


def with_fixtures(floor: Floor, elements: Elements, evidence: Evidence) -> Floor:
    """Add what stage 2 has no part in: stairs, columns, and the floor's place on its sheet."""
    stairs, columns = tuple(elements.stairs), tuple(elements.columns)
    return replace(floor, stairs=stairs, columns=columns, to_sheet=evidence.to_sheet)
