"""Which seeds may be tuned on, and how one seed feeds several random choices."""

from zlib import crc32

import numpy as np

REPORT = range(20)
"""The seeds that the book reports. Nothing is tuned on a seed below 1,000."""

CALIBRATION = range(1000, 2000)
"""The seeds on which settings are chosen."""


def generator(seed: int, purpose: str) -> np.random.Generator:
    """Give a seed's generator for one purpose, independent of its other ones."""
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}")
    return np.random.default_rng([seed, crc32(purpose.encode())])
