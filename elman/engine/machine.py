"""Lay out an empty machine: room for some networks and their streams."""

from collections.abc import Sequence
from math import ceil, prod
from typing import NamedTuple

import numpy as np

from elman.engine import variants
from elman.engine.design import Lesson, Plan
from elman.engine.kernel import Machine
from elman.engine.layers import Layer
from elman.engine.links import BLOCKS_AT_ONCE, SOURCES_AT_ONCE, STEPS_AT_ONCE, Links
from elman.engine.memory import Memory
from elman.engine.records import Constant
from elman.engine.simd import Grid
from elman.engine.variants import WIDE


class Units(NamedTuple):
    """The grids of some units that send: what they do, and the error that returns."""

    size: int
    activity: Grid
    error: Grid


class Wiring:
    """Makes one machine's layers, each on top of the last, from the inputs up."""

    def __init__(self, plan: Plan, halt: np.ndarray) -> None:
        self.plan, self.design, self.halt = plan, plan.design, halt
        self.memory = Memory(plan)
        self.hidden_width, self.output_width = variants.widths(plan)
        self.made: dict[str, Links] = {}
        one = self.memory.constant(1, 1)
        self.bias = Units(int(self.design.biases), one, one)
        self.inputs = self.memory.stream(plan.input_axes, self.design.n_inputs)
        # Without momentum or clipping, only a one-hot input's own weights are touched.
        touches_all = plan.rule.momentum or plan.rule.clip or plan.lanes > 1
        n_sources = self.design.n_inputs if plan.input_axes == 2 or touches_all else 0
        self.top = Units(n_sources, self.inputs, self.inputs)

    def machine(self, fed: Sequence[Lesson]) -> Machine:
        """Make the whole machine. Any lessons that need feeds are built into it."""
        plan, design, memory = self.plan, self.design, self.memory
        listens = plan.target_axes == 0
        n_outputs, width = design.n_outputs, self.output_width
        before = self.stack("B", "b", len(design.before))
        hidden = self.layer("W", "b", self.hidden_width, keep=listens)
        after = self.stack("A", "a", len(design.after))
        output = self.layer("V", "c", width, keep=listens)
        # The context has room for whole blocks of whatever it copies.
        room = max(design.n_context, design.n_hidden)
        activity, error = memory.activity(room, WIDE), memory.activity(room, WIDE)
        U = self.links("U", Units(design.n_context, activity, error), hidden.W.delta)
        names = "V", "c", "W", "U", "b", *list(design.shapes)[5:]
        return Machine(
            before=before,
            hidden=hidden,
            U=U,
            after=after,
            output=output,
            layers=(*before, hidden, *after, output),
            matrices=tuple(self.made[name] for name in names),
            feeds=tuple(fed),
            rate=Grid(memory.zeros(1, 1)),
            loss=Grid(memory.zeros(1, 1)),
            targets=memory.stream(plan.target_axes, n_outputs, width),
            real=memory.constant(1, n_outputs, width),
            initial_context=memory.constant(design.initial_context, design.n_context),
            curve=Grid(np.zeros((plan.n_points, 1, plan.lanes))),
            resets=np.zeros(plan.n_steps, bool),
            counted=np.zeros(plan.n_steps, bool),
            rates=np.zeros(plan.n_passes),
            done=np.zeros(1, np.int64),
            cross_entropy=design.loss == "cross_entropy",
            learn=Constant(not listens),
            wants_outputs=True if listens else Constant(True),
            self_loop=design.self_loop,
            momentum=plan.rule.momentum,
            clip=plan.rule.clip,
            **variants.options(design, plan.rule),
        )

    def stack(self, W: str, b: str, n_layers: int) -> tuple[Layer, ...]:
        """Add some feed-forward layers, whose weights' names are numbered from 1."""
        return tuple(self.layer(f"{W}{k}", f"{b}{k}") for k in range(1, n_layers + 1))

    def layer(self, W: str, b: str, width: int = WIDE, keep: bool = False) -> Layer:
        """Add the layer whose weights and biases have these names."""
        source, [n_units] = self.top, self.design.shapes[b]
        activity = self.memory.activity(n_units, width, keep)
        delta = self.memory.activity(n_units, width)
        self.top = Units(n_units, activity, delta)
        weights, biases = self.links(W, source, delta), self.links(b, self.bias, delta)
        return Layer(weights, biases, activity, hot=source.activity.rows)

    def links(self, name: str, source: Units, delta: Grid) -> Links:
        """Join some units to the layer whose error signal is ``delta``."""
        memory, width, shape = self.memory, delta.width, self.design.shapes[name]
        weights = memory.tiles(shape[0], prod(shape[1:]), width)
        n_blocks, size, _ = weights.values.shape
        n_sums = size if n_blocks > BLOCKS_AT_ONCE else 0
        is_wide = width == WIDE
        # No layer that gets an error has blocks narrower than the hidden layer's.
        few = min(self.hidden_width, 2 if is_wide else SOURCES_AT_ONCE)
        self.made[name] = Links(
            weights=weights,
            joined=Grid(weights.values, few * width),
            velocity=Grid(memory.zeros(n_blocks, size), width),
            source=Grid(source.activity.values, 1, source.activity.rows),
            error=Grid(source.error.values, few, source.error.rows),
            delta=delta,
            sums=Grid(memory.zeros(STEPS_AT_ONCE, n_sums), few * width),
            n_sources=source.size,
            n_joined=0 if source.error is self.inputs else ceil(source.size / few),
            n_blocks=n_blocks if is_wide or n_blocks > 1 else Constant(1),
            halt=self.halt,
        )
        return self.made[name]
