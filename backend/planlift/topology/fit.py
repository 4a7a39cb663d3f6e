"""Stage 2 from end to end."""

from collections.abc import Sequence

from planlift.model.floor import Floor
from planlift.model.garbage import uncollected
from planlift.model.rectangle import Rectangle
from planlift.model.split import split_severed
from planlift.topology.arcs import bend
from planlift.topology.contacts import find_contacts
from planlift.topology.curves import separate_curves
from planlift.topology.graph import build_floor
from planlift.topology.joints import find_joints
from planlift.topology.optimiser import Layout, close_joints
from planlift.topology.runs import make_run, merge_runs
from planlift.topology.slits import fill_slits

# Rectangles are adjacent if they meet when lengthened by this much. It is less than the narrowest doorway.
LENGTHENING_M = 0.5


@uncollected()
def fit_together(rectangles: Sequence[Rectangle], lengthening_m: float = LENGTHENING_M) -> Floor:
    """A floor whose walls meet exactly, with each opening in its wall. Its rooms are not formed yet."""
    straight, curves = separate_curves(rectangles)
    chords = [chord for curve in curves for chord in curve.chords()]
    runs, square = merge_runs(straight + chords, lengthening_m)
    joints = find_joints(runs, find_contacts(runs, lengthening_m))
    floor = build_floor(close_joints(runs, joints, square))
    return fill_slits(bend(floor, curves))


def leave_apart(rectangles: Sequence[Rectangle]) -> Floor:
    """A floor with every rectangle where it was found, to show what the optimiser adds."""
    return split_severed(build_floor(Layout([make_run([rectangle]) for rectangle in rectangles], [])))
