"""Make the grids that the kernel reads, and copy the weights in and out of them."""

from collections.abc import Sequence
from math import ceil, prod
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from elman.engine.design import LARGEST_WEIGHT, Plan
from elman.engine.links import SOURCES_AT_ONCE, STEPS_AT_ONCE
from elman.engine.simd import Grid


class Memory:
    """Makes one machine's grids. Each has the axes row, unit and lane."""

    def __init__(self, plan: Plan) -> None:
        self.dtype, self.lanes = plan.design.dtype, plan.lanes
        self.steps = np.arange(plan.n_steps, dtype=np.int32)
        # A short ring of rows is enough: one segment, and the start of the next.
        self.depth = plan.segment + min(plan.rule.bptt, STEPS_AT_ONCE) + 1
        laps = ceil((plan.n_steps + 1) / self.depth)
        self.ring = np.tile(np.arange(self.depth, dtype=np.int32), laps)

    def zeros(self, n_rows: int, n_units: int, width: int = 1) -> np.ndarray:
        """Make rows of whole blocks, starting on a cache line."""
        shape = (n_rows, max(ceil(n_units / width), 1) * width, self.lanes)
        memory = np.zeros(prod(shape) + 64, self.dtype)
        skip = -memory.ctypes.data % 64 // memory.itemsize
        return memory[skip : skip + prod(shape)].reshape(shape)

    def activity(self, n_units: int, width: int, keep: bool = False) -> Grid:
        """Make room for a layer's values: at the latest steps, or at all of them."""
        if keep:
            return Grid(self.zeros(len(self.steps), n_units, width), width, self.steps)
        return Grid(self.zeros(self.depth, n_units, width), width, self.ring)

    def constant(self, value: float, n_units: int, width: int = 1) -> Grid:
        """Make units that have one value at every step."""
        row = self.zeros(1, n_units, width)
        row[0, :n_units] = value
        return Grid(row, width, np.zeros(len(self.steps), np.int32))

    def stream(self, n_axes: int, n_units: int, width: int = 1) -> Grid:
        """Make room for inputs or targets, which come as indices or as whole rows."""
        if n_axes == 2 or self.lanes > 1:  # in lanes, feeds.py spells out each index
            return self.activity(n_units, width, keep=n_axes == 2)
        # The rows of an identity matrix are windows on a line with a single 1.
        size = ceil(n_units / width) * width
        line = np.zeros(2 * size - 1, self.dtype)
        line[size - 1] = 1
        identity = sliding_window_view(line, size)[::-1, :, None]
        return Grid(identity, width, np.zeros(len(self.steps), np.int32))

    def tiles(self, n_units: int, n_sources: int, width: int) -> Grid:
        """Make room for a matrix a lane. A row holds all the weights into one block."""
        # An odd length keeps the rows from all competing for one part of the cache.
        length = ceil(n_sources / SOURCES_AT_ONCE) * SOURCES_AT_ONCE + 1
        return Grid(self.zeros(ceil(n_units / width), length * width, width), width)


class Tiles:
    """One lane's weights, or their velocities, as the kernel holds them."""

    def __init__(self, grids: dict[str, Grid], places: dict, lane: int) -> None:
        self.contents = b""  # the arrays that last went in or came out
        self.parts = {
            name: (grid.values.ravel()[lane:], places[name])
            for name, grid in grids.items()
        }

    def put(self, arrays: Sequence[Any]) -> None:
        """Copy the arrays in, unless they are there already."""
        contents = b"".join(arrays)
        if contents == self.contents:
            return
        for name, array in zip(self.parts, arrays, strict=True):
            if not np.isfinite(array).all():
                raise ValueError(f"{name} holds NaN or infinity")
            values, places = self.parts[name]
            values[places] = array
        self.contents = contents

    def get(self) -> list[np.ndarray]:
        """Copy them out again, unless they have blown up."""
        # No place is out of bounds, and "wrap" is the quickest way not to check.
        arrays = [values.take(at, mode="wrap") for values, at in self.parts.values()]
        self.contents = b"".join(arrays)
        every = np.frombuffer(self.contents, arrays[0].dtype)
        low, high = every.item(every.argmin()), every.item(every.argmax())
        if not -LARGEST_WEIGHT < low <= high < LARGEST_WEIGHT:
            raise OverflowError(f"a weight passed {LARGEST_WEIGHT:,.0f}")
        return arrays


def places(grid: Grid, shape: tuple[int, ...]) -> np.ndarray:
    """Give the place of each weight of a matrix, in the first lane of its tiles."""
    _, row_length, lanes = grid.values.shape
    blocks, units = np.divmod(np.arange(shape[0]), grid.width)
    starts = (blocks * row_length + units) * lanes
    steps = np.arange(prod(shape[1:])) * grid.width * lanes
    return np.add.outer(starts, steps).reshape(shape)
