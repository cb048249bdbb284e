"""Lay networks and their streams out in memory for the kernel, and read them back."""

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from elman.kernel import Links, Machine
from elman.simd import Table
from elman.textbook import Weights

if TYPE_CHECKING:
    from elman.network import SRN

# Each width is compiled once and serves every layer size, so there are few.
WIDTHS = (1, 2, 8, 32)


class Rule(NamedTuple):
    """How to learn. With no targets, the defaults make one pass that only listens."""

    rates: np.ndarray = np.zeros(1)
    momentum: float = 0.0
    clip: float = 0.0
    bptt: int = 1
    record_every: int = 2**62


def block_width(n_units: int) -> int:
    """Give the number of units that the kernel treats as one block."""
    return next((width for width in WIDTHS if width >= n_units), WIDTHS[-1])


def lanes_for(net: "SRN") -> int:
    """Give the number of such networks to train side by side: 64 units' worth."""
    if max(net.n_inputs, net.n_hidden, net.n_outputs) > WIDTHS[-1]:
        return 1
    return 64 // max(block_width(net.n_hidden), block_width(net.n_outputs), 2)


def build(
    nets: Sequence["SRN"],
    inputs: Sequence[np.ndarray],
    targets: Sequence[np.ndarray] | None,
    context: np.ndarray,
    resets: np.ndarray,
    rule: Rule,
) -> Machine:
    """Copy alike networks, one a lane, into a machine that is ready to advance."""
    net, lanes, n_steps = nets[0], len(nets), len(resets)
    hidden_width, output_width = block_width(net.n_hidden), block_width(net.n_outputs)
    given, status = [one.weights for one in nets], np.zeros(2, np.int64)
    halt = status[1:].ctypes.data

    def zeros(n_rows: int, n_units: int, width: int = 1) -> np.ndarray:
        shape = (n_rows, max(_blocks(n_units, width), 1) * width, lanes)
        size = prod(shape)
        memory = np.zeros(size + 64, net.dtype)
        skip = -memory.ctypes.data % 64 // memory.itemsize  # start on a cache line
        return memory[skip : skip + size].reshape(shape)

    # Learning looks back over one segment, so a short ring of rows is enough.
    segment = np.diff(np.flatnonzero(np.r_[True, resets[1:], True])).max()
    depth = int(min(rule.bptt, segment)) + 2
    ring = np.arange(n_steps + 1, dtype=np.int32) % depth

    def activity(n_units: int, width: int, keep: bool = False) -> Table:
        n_rows, rows = (n_steps, None) if keep else (depth, ring)
        return Table(zeros(n_rows, n_units, width), width, rows)

    def constant(values: np.ndarray | float, n_units: int, width: int = 1) -> Table:
        row = zeros(1, n_units, width)
        row[0, :n_units] = np.reshape(values, (-1, 1))
        return Table(row, width, np.zeros(n_steps, np.int32))

    def stream(streams: Sequence[np.ndarray], n_units: int, width: int = 1) -> Table:
        if lanes == 1 and streams[0].ndim == 1:
            # The rows of an identity matrix are windows on a line with a single 1.
            size = _blocks(n_units, width) * width
            line = np.zeros(2 * size - 1, net.dtype)
            line[size - 1] = 1
            identity = sliding_window_view(line, size)[::-1, :, None]
            return Table(identity, width, streams[0])
        values = zeros(n_steps, n_units, width)
        for lane, one in enumerate(streams):
            if one.ndim == 1:
                values[np.arange(n_steps), one, lane] = 1
            else:
                values[:, :n_units, lane] = one
        return Table(values, width)

    def links(name: str, source: Table, delta: Table, active: bool = True) -> Links:
        matrices = np.stack([_as_matrix(getattr(w, name)) for w in given], axis=-1)
        n_units, n_sources, _ = matrices.shape
        width = block_width(n_units)
        weights, velocity = (
            zeros(_blocks(n_units, width), n_sources * width, width) for _ in range(2)
        )
        for j, row in enumerate(weights):
            part = matrices[j * width : (j + 1) * width].swapaxes(0, 1)
            row.reshape(-1, width, lanes)[:n_sources, : part.shape[1]] = part
        tables = Table(weights, width), Table(velocity, width), source, delta
        return Links(*tables, n_sources if active else 0, len(weights), halt)

    learn = targets is not None
    # Without momentum or clipping, only a one-hot input's own weights are touched.
    hot = lanes == 1 and inputs[0].ndim == 1 and not (rule.momentum or rule.clip)
    room = max(net.n_hidden, net.n_outputs) + WIDTHS[-1]
    contexts, one = activity(room, 1), constant(1.0, 1)
    contexts.values[0, : len(context)] = context[:, None]
    hidden = activity(net.n_hidden, hidden_width, keep=not learn)
    outputs = activity(net.n_outputs, output_width, keep=not learn)
    at_hidden = activity(net.n_hidden, hidden_width)
    at_output = activity(net.n_outputs, output_width)
    n_points = _blocks(len(rule.rates) * n_steps, rule.record_every)
    return Machine(
        W=links("W", stream(inputs, net.n_inputs), at_hidden, active=not hot),
        U=links("U", contexts, at_hidden),
        V=links("V", Table(hidden.values, 1, hidden.rows), at_output),
        b=links("b", one, at_hidden, net.biases),
        c=links("c", one, at_output, net.biases),
        hidden=hidden,
        outputs=outputs,
        targets=stream(targets, net.n_outputs, output_width) if targets else outputs,
        real=constant(1.0, net.n_outputs, output_width),
        initial_context=constant(net.initial_context, len(context)),
        blame=Table(zeros(2, room)),
        curve=Table(np.zeros((n_points, 1, lanes))),
        resets=resets,
        hot=inputs[0] if hot else np.zeros(0, np.int32),
        rates=rule.rates,
        status=status,
        tanh=net.activation == "tanh",
        softmax=net.output == "softmax",
        cross_entropy=net.loss == "cross_entropy",
        jordan=net.feedback == "output",
        learn=learn,
        self_loop=net.self_loop,
        momentum=rule.momentum,
        clip=rule.clip,
        bptt=min(rule.bptt, n_steps),
        record_every=rule.record_every,
    )


def read_weights(machine: Machine, lane: int, like: "SRN") -> Weights:
    """Copy one lane's weights out, in the textbook's shapes."""

    def read(links: Links, old: np.ndarray) -> np.ndarray:
        n_units, n_sources = _as_matrix(old).shape
        width = block_width(n_units)
        tiles = links.weights.values[:, : n_sources * width, lane]
        tiles = tiles.reshape(links.n_blocks, n_sources, width).swapaxes(1, 2)
        matrix = tiles.reshape(links.n_blocks * width, n_sources)[:n_units]
        return matrix.reshape(old.shape).copy()

    return Weights(*map(read, machine[:5], like.weights))


def _as_matrix(weights: np.ndarray) -> np.ndarray:
    return weights[:, None] if weights.ndim == 1 else weights


def _blocks(n_units: int, width: int) -> int:
    return -(-n_units // width)
