import random

import pytest

from tests.fuzz.targets import SAMPLES


def mutated(sample, rng):
    data = bytearray(sample)
    for _ in range(rng.randint(1, 4)):
        at, source = rng.randrange(len(data) + 1), rng.randrange(len(sample))
        pieces = [b"", rng.randbytes(1), sample[source : source + 8], b"9" * 20]
        data[at : at + rng.choice([0, 1, 1, 4, 400])] = rng.choice(pieces)
    return bytes(data)


@pytest.mark.parametrize("target", SAMPLES)
def test_damaged_input_is_read_or_plainly_refused(target):
    rng = random.Random(0)
    for _ in range(1_000):
        target(mutated(rng.choice(SAMPLES[target]), rng))
