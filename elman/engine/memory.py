"""Make the tables that the kernel reads, and turn matrices into tiles and back."""

from collections.abc import Sequence
from math import ceil, prod

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from elman.engine.links import SOURCES_AT_ONCE, STEPS_AT_ONCE
from elman.engine.simd import Table

Arrays = Sequence[np.ndarray]


class Memory:
    """Makes one machine's tables. Each has the axes row, unit and lane."""

    def __init__(self, dtype: str, lanes: int, resets: np.ndarray, bptt: int) -> None:
        self.dtype, self.lanes, self.n_steps = dtype, lanes, len(resets)
        self.halt = Table(np.zeros((1, 1, 1), np.int64))
        # A short ring of rows is enough: one segment, and the start of the next.
        cuts = np.flatnonzero(resets)
        longest = np.diff(cuts, prepend=0, append=self.n_steps).max()
        self.depth = min(bptt, int(longest)) + min(bptt, STEPS_AT_ONCE) + 1
        laps = ceil((self.n_steps + 1) / self.depth)
        self.ring = np.tile(np.arange(self.depth, dtype=np.int32), laps)
        self.steps = np.arange(self.n_steps, dtype=np.int32)

    def zeros(self, n_rows: int, n_units: int, width: int = 1) -> np.ndarray:
        """Make rows of whole blocks, starting on a cache line."""
        shape = (n_rows, max(ceil(n_units / width), 1) * width, self.lanes)
        memory = np.zeros(prod(shape) + 64, self.dtype)
        skip = -memory.ctypes.data % 64 // memory.itemsize
        return memory[skip : skip + prod(shape)].reshape(shape)

    def activity(self, n_units: int, width: int, keep: bool = False) -> Table:
        """Make room for a layer's values: at the latest steps, or at all of them."""
        if keep:
            return Table(self.zeros(self.n_steps, n_units, width), width, self.steps)
        return Table(self.zeros(self.depth, n_units, width), width, self.ring)

    def constant(self, value: float, n_units: int, width: int = 1) -> Table:
        """Make units that have one value at every step."""
        row = self.zeros(1, n_units, width)
        row[0, :n_units] = value
        return Table(row, width, np.zeros(self.n_steps, np.int32))

    def stream(self, streams: Arrays, n_units: int, width: int = 1) -> Table:
        """Lay out inputs or targets, one stream a lane."""
        if streams[0].ndim == 1 and self.lanes > 1:  # feeds.py fills in each step
            return self.activity(n_units, width)
        if streams[0].ndim == 1:
            # The rows of an identity matrix are windows on a line with a single 1.
            size = ceil(n_units / width) * width
            line = np.zeros(2 * size - 1, self.dtype)
            line[size - 1] = 1
            identity = sliding_window_view(line, size)[::-1, :, None]
            return Table(identity, width, streams[0])
        values = self.zeros(self.n_steps, n_units, width)
        for lane, one in enumerate(streams):
            values[:, :n_units, lane] = one
        return Table(values, width, self.steps)

    def tiles(self, matrices: Arrays, width: int) -> Table:
        """Lay out a matrix a lane. A row holds all the weights into one block."""
        stack = np.stack(matrices, axis=-1)
        if stack.ndim == 2:  # biases are the weights from one unit that is always on
            stack = stack[:, None]
        n_units, n_sources, _ = stack.shape
        # An odd length keeps the rows from all competing for one part of the cache.
        length = ceil(n_sources / SOURCES_AT_ONCE) * SOURCES_AT_ONCE + 1
        values = self.zeros(ceil(n_units / width), length * width, width)
        for j, row in enumerate(values):
            tile = stack[j * width : (j + 1) * width].swapaxes(0, 1)
            row.reshape(-1, width, self.lanes)[:n_sources, : tile.shape[1]] = tile
        return Table(values, width)


def untile(table: Table, lane: int, shape: tuple[int, ...]) -> np.ndarray:
    """Copy one lane's matrix out of its tiles."""
    n_blocks, width, n_sources = len(table.values), table.width, prod(shape[1:])
    tiles = table.values[:, : n_sources * width, lane]
    tiles = tiles.reshape(n_blocks, n_sources, width).swapaxes(1, 2)
    matrix = tiles.reshape(n_blocks * width, n_sources)[: shape[0]]
    return matrix.reshape(shape).copy()
