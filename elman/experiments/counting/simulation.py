"""The strings, the network and its training. A string is given by its n."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from elman import checks
from elman.grammar import PCFG
from elman.measures import one_hot
from elman.network import SRN
from elman.search import first_success, starts
from elman.seeds import generator
from elman.settings import Settings, origin
from elman.trial import Trial

GRAMMAR = PCFG({"S": {"a S b": 0.8, "a b": 0.2}})
TESTED = 40
"""We test every n up to this."""


@dataclass(frozen=True, kw_only=True, eq=False)
class CountingSettings(Settings):
    """The settings of every experiment, and the size of the stream and the search."""

    n_strings: int
    """How many strings are drawn. Those that are too long are then left out."""
    longest: int
    """The largest n in training."""
    n_starts: int
    """How many sets of starting weights ``run`` may try, to find one that counts."""


SETTINGS = CountingSettings(
    n_strings=1500,
    longest=10,
    n_starts=32,
    n_hidden=2,
    passes=300,
    loss="squared",
    learning_rate=0.05,
    rate_decay="linear",
    bptt=2 * TESTED,
)
"""All are ours, chosen on calibration seeds. Each string is one segment."""
READINGS = {"default": SETTINGS}


def stream(
    seed: int, settings: CountingSettings = SETTINGS, purpose: str = "training"
) -> list[int]:
    """Draw each training string's n. For any other purpose, list 1 to 40."""
    if purpose != "training":
        return list(range(1, TESTED + 1))
    longest = checks.whole("longest", settings.longest, 1, TESTED)
    n_strings = checks.whole("n_strings", settings.n_strings, 1)
    strings = GRAMMAR.sample(n_strings, generator(seed, "counting training"))
    counts = [n for string in strings if (n := string.count("a")) <= longest]
    if not counts:
        raise ValueError("every string drawn is too long: raise n_strings or longest")
    return counts


def lesson(counts: Sequence[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give the inputs (0 for a, 1 for b), the targets, and where each string starts."""
    inputs = np.repeat(np.tile([0, 1], len(counts)), np.repeat(counts, 2))
    resets = (inputs == 0) & (np.roll(inputs, 1) == 1)  # an a that follows a b
    return inputs, np.roll(inputs, -1), resets


def network(seed: int, settings: CountingSettings = SETTINGS) -> SRN:
    """Make the untrained network."""
    return settings.network(2, 2, seed)


def train(net: SRN, counts: Sequence[int], **more: Any) -> SRN:
    """Teach a network to predict each next letter. Further keywords go to ``fit``."""
    _, settings = origin(net)
    inputs, targets, resets = lesson(counts)
    return net.fit(inputs, targets, resets=resets, **settings.training, **more)


def evaluate(
    net: SRN,
    counts: Sequence[int],
    seed: int | None = None,
    settings: Settings | None = None,
) -> Trial:
    """Run a network, with its weights frozen and its context reset for each string."""
    inputs, _, resets = lesson(counts)
    strings = ["a" * n + "b" * n for n in counts]
    return Trial.record(net, inputs, "".join(strings), seed, settings, strings, resets)


def reach(net: SRN) -> int:
    """Give the n up to which a network gets every string right, at most 40.

    A string is right if, after each b, the next letter's output alone is above 0.5.
    """
    inputs, targets, resets = lesson(range(1, TESTED + 1))
    predicted = net.run(inputs, resets=resets).outputs > 0.5
    wrong = (inputs == 1) & (predicted != one_hot(targets, 2)).any(axis=1)
    n = resets.cumsum()  # at each step, the n of its string
    return int(n[wrong].min(initial=TESTED + 1)) - 1


def trained(seed: int, settings: CountingSettings = SETTINGS) -> Iterator[SRN]:
    """Give a network for each start. Up to 32 train side by side, as quickly as 3."""
    inputs, _, resets = lesson(stream(seed, settings))
    return starts(seed, settings, 2, one_hot(inputs, 2), resets, team=32)


def _searched(seed: int, settings: CountingSettings) -> Iterator[SRN]:
    """Give the same networks. Most searches end within three, so those train alone."""
    inputs, _, resets = lesson(stream(seed, settings))
    yield from islice(starts(seed, settings, 2, inputs, resets), 3)
    if settings.n_starts > 3:
        yield from islice(trained(seed, settings), 3, None)


def run(seed: int = 0, **overrides: Any) -> Trial:
    """Search for a network that learns every trained n. Keywords override ``SETTINGS``.

    With ``n_starts=1`` this trains one network, and takes it as it comes.
    """
    settings = SETTINGS.but("counting.run", **overrides)
    net = first_success(
        _searched(seed, settings), lambda net: reach(net) >= settings.longest
    )
    return evaluate(net, stream(seed, settings, "test"))
