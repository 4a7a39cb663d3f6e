"""Colours that several parts of a drawing share."""

from training.plans.chance import Colour

# CAD programs' first indexed colours, which most layers keep.
LAYER_COLOURS = (
    *((255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 255, 255), (255, 0, 255), (255, 255, 0)),
    *((0, 0, 0), (0, 0, 0), (128, 128, 128), (255, 127, 0), (0, 165, 0), (255, 0, 127)),
)


def faded(colour: Colour, share: float) -> Colour:
    red, green, blue = (round(level + (255 - level) * share) for level in colour)
    return red, green, blue
