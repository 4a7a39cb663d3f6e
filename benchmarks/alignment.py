"""Measures the alignment of floors on known truth.

Run from the repository root: ./run python -m benchmarks.alignment
"""

from planlift.buildings.align import align, place
from tests.buildings.towers import error_m, generated, misdrawn

PAIRS = 60


def main() -> None:
    errors_m: dict[bool, list[float]] = {True: [], False: []}
    for seed in range(PAIRS):
        truth, moving = misdrawn(generated(seed), seed)
        alignment = align(moving, generated(seed))
        errors_m[alignment.sure].append(error_m(place(moving, alignment, generated(seed)), truth))
    for sure, errors in errors_m.items():
        within, worst = sum(error < 0.2 for error in errors), max(errors, default=0)
        print(f"{'sure' if sure else 'unsure'}: {len(errors)}, {within} within 0.2 m, worst {worst:.2f} m")
    fooled = sum(align(generated(seed), generated(seed - 1)).sure for seed in range(1, PAIRS))
    print(f"sure of unrelated floors: {fooled} of {PAIRS - 1}")


if __name__ == "__main__":
    main()
