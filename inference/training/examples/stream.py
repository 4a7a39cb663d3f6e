"""An endless, seeded supply of examples."""

import logging
from collections.abc import Iterator, Sequence

from training.examples.checked import CheckedFloor, checked_example
from training.examples.example import Example
from training.examples.generated import generated_examples
from training.plans.chance import Chance

# Generated plans stay in the mix, so that tuning on one house style does not wipe out the others.
# Each of them gives two examples, so these odds make the mix even.
CHECKED_SHARE = 2 / 3
# One degenerate layout among the hundred thousand of a run must not end it.
MOST_FAILURES_IN_A_ROW = 3


def example_stream(
    seed: int, checked: Sequence[CheckedFloor] = (), checked_share: float = CHECKED_SHARE
) -> Iterator[Example]:
    chance = Chance(seed)
    failures = 0
    while True:
        if checked and chance.odds(checked_share):
            yield checked_example(chance.choice(checked), chance)
            continue
        plan_seed = chance.getrandbits(63)
        try:
            yield from generated_examples(plan_seed)
            failures = 0
        except Exception:
            failures += 1
            if failures >= MOST_FAILURES_IN_A_ROW:
                raise
            logging.getLogger(__name__).exception("Plan %d could not be drawn, and is passed over", plan_seed)
