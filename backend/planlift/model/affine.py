"""The transform between two planes, such as a floor's metres and its sheet's pixels."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Affine:
    """Maps (x, y) to (a x + b y + c, d x + e y + f). The default changes nothing."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 0.0
    e: float = 1.0
    f: float = 0.0

    @staticmethod
    def from_matrix(matrix: ArrayLike) -> "Affine":
        """Read the first two rows of a 2 x 3 or 3 x 3 matrix."""
        return Affine(*np.asarray(matrix, float)[:2].ravel().tolist())

    @staticmethod
    def shift(x: float, y: float) -> "Affine":
        return Affine(c=x, f=y)

    @staticmethod
    def stretch(x: float, y: float) -> "Affine":
        return Affine(a=x, e=y)

    @staticmethod
    def turn(radians: float) -> "Affine":
        """Turn the x axis towards the y axis, about the origin."""
        cos, sin = math.cos(radians), math.sin(radians)
        return Affine(cos, -sin, 0.0, sin, cos, 0.0)

    @staticmethod
    def from_complex(factor: complex, shift: complex) -> "Affine":
        """Takes the point z to factor * z + shift: a scale and a turn, then a shift."""
        return Affine(factor.real, -factor.imag, shift.real, factor.imag, factor.real, shift.imag)

    @property
    def matrix(self) -> NDArray[np.float64]:
        return np.array([[self.a, self.b, self.c], [self.d, self.e, self.f], [0.0, 0.0, 1.0]])

    @property
    def scale(self) -> float:
        """How much longer a length becomes, averaged over directions."""
        return math.sqrt(abs(self.a * self.e - self.b * self.d))

    # Written out, because tracing walls composes thousands of these, and NumPy is slow on so few numbers.

    def inverse(self) -> "Affine":
        area = self.a * self.e - self.b * self.d
        a, b, d, e = self.e / area, -self.b / area, -self.d / area, self.a / area
        return Affine(a, b, -a * self.c - b * self.f, d, e, -d * self.c - e * self.f)

    def then(self, following: "Affine") -> "Affine":
        a, b, d, e = following.a, following.b, following.d, following.e
        return Affine(
            *(a * self.a + b * self.d, a * self.b + b * self.e, a * self.c + b * self.f + following.c),
            *(d * self.a + e * self.d, d * self.b + e * self.e, d * self.c + e * self.f + following.f),
        )

    def points(self, points: ArrayLike) -> NDArray[np.float64]:
        """Map an array whose last axis is (x, y)."""
        matrix = self.matrix
        mapped: NDArray[np.float64] = np.asarray(points, float) @ matrix[:2, :2].T + matrix[:2, 2]
        return mapped

    def geometry[G: shapely.Geometry](self, geometry: G) -> G:
        return shapely.transform(geometry, self.points)
