"""What the two experiments on real text share: learning to predict its next token."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from elman import checks
from elman.network import SRN, Trace
from elman.training import fit_many

_CELLS = 2_000_000  # activations held at once, however long the text


@dataclass(frozen=True)
class Recipe:
    """How to build and train a network for a text."""

    hidden: int
    """The number of hidden units, which are logistic."""
    vocabulary: int
    """The most input units, counting the one that rare tokens share."""
    learning_rate: float
    """The rate in the first pass."""
    weight_range: float
    """The initial weights are uniform within plus or minus this."""
    passes: int | None = None
    """The number of passes. By default it follows from the length of the text."""
    bptt: int = 1
    """The steps in a segment; 1 is Elman's rule."""
    output: str = "softmax"
    """``"softmax"``, with cross-entropy, or ``"logistic"``, with squared error."""
    falling: bool = True
    """Whether the rate falls from pass to pass, in equal steps towards zero."""


def train(
    streams: Sequence[np.ndarray],
    vocabulary: Sequence[str],
    recipe: Recipe,
    passes: int,
    seed: int,
) -> list[SRN]:
    """Train a new network on each stream, for ``passes`` unless the recipe says."""
    if recipe.passes is not None:
        passes = checks.whole("passes", recipe.passes, 0)
    size = len(vocabulary)
    net = SRN(
        size,
        recipe.hidden,
        size,
        seed,
        output=recipe.output,
        weight_range=recipe.weight_range,
    )
    net.vocabulary = list(vocabulary)
    nets = [net.copy() for _ in streams]
    rates = [
        recipe.learning_rate * (1 - recipe.falling * k / passes) for k in range(passes)
    ]
    targets = [np.roll(stream, -1) for stream in streams]
    fit_many(nets, streams, targets, passes, rates, bptt=recipe.bptt)
    return nets


def traces(net: SRN, stream: np.ndarray) -> Iterator[tuple[slice, Trace]]:
    """Read a stream in parts, with no break in the context between them."""
    length, context = max(_CELLS // (net.n_hidden + net.n_outputs), 1), None
    for start in range(0, len(stream), length):
        part = slice(start, start + length)
        trace = net.run(stream[part], context=context)
        context = trace.context
        yield part, trace
