"""Lay networks and their streams out in memory for the kernel, and read them back."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from elman.engine import variants
from elman.engine.design import Design, Lesson, Rule, State
from elman.engine.feeds import Feed
from elman.engine.kernel import Machine
from elman.engine.layers import Layer
from elman.engine.links import BLOCKS_AT_ONCE, SOURCES_AT_ONCE, STEPS_AT_ONCE, Links
from elman.engine.memory import Memory, untile
from elman.engine.records import Constant
from elman.engine.simd import Table
from elman.engine.variants import WIDE, block_width


class Units(NamedTuple):
    """The tables of some units that send: what they do, and the error that returns."""

    size: int
    activity: Table
    error: Table


class Wiring:
    """Makes one machine's layers, each on top of the last, from the inputs up."""

    def __init__(
        self,
        memory: Memory,
        design: Design,
        states: Sequence[State],
        xs: Table,
        is_hot: bool,
        hidden_width: int,
    ) -> None:
        self.memory, self.design, self.states = memory, design, states
        self.hidden_width = hidden_width
        one = memory.constant(1, 1)
        self.bias = Units(int(design.biases), one, one)
        self.top = Units(0 if is_hot else design.n_inputs, xs, xs)

    def layer(self, W: str, b: str, width: int = WIDE, keep: bool = False) -> Layer:
        """Add the layer whose weights and biases have these names."""
        source, [n_units] = self.top, self.design.shapes[b]
        activity = self.memory.activity(n_units, width, keep)
        delta = self.memory.activity(n_units, width)
        self.top = Units(n_units, activity, delta)
        weights, biases = self.links(W, source, delta), self.links(b, self.bias, delta)
        return Layer(weights, biases, activity, hot=source.activity.rows)

    def context(self) -> Units:
        """Make the context units, with room for whole blocks of what they copy."""
        n_context = self.design.n_context
        room = max(n_context, self.design.n_hidden)
        activity, error = (self.memory.activity(room, WIDE) for _ in range(2))
        for lane, state in enumerate(self.states):
            activity.values[0, :n_context, lane] = state.context
        return Units(n_context, activity, error)

    def links(self, name: str, source: Units, delta: Table) -> Links:
        """Join some units to the layer whose error signal is ``delta``."""
        memory, width = self.memory, delta.width
        place = list(self.design.shapes).index(name)
        weights = memory.tiles([one.weights[place] for one in self.states], width)
        n_blocks, size, _ = weights.values.shape
        velocity = Table(memory.zeros(n_blocks, size), width)
        if any(one.velocity for one in self.states):
            rest = np.zeros(self.design.shapes[name])
            given = [s.velocity[place] if s.velocity else rest for s in self.states]
            velocity = memory.tiles(given, width)
        n_sums = size if n_blocks > BLOCKS_AT_ONCE else 0
        is_wide = width == WIDE
        # No layer that gets an error has blocks narrower than the hidden layer's.
        few = min(self.hidden_width, 2 if is_wide else SOURCES_AT_ONCE)
        return Links(
            weights=weights,
            joined=Table(weights.values, few * width),
            velocity=velocity,
            source=Table(source.activity.values, 1, source.activity.rows),
            error=Table(source.error.values, few, source.error.rows),
            delta=delta,
            sums=Table(memory.zeros(STEPS_AT_ONCE, n_sums), few * width),
            n_sources=source.size,
            n_joined=ceil(source.size / few),
            n_blocks=n_blocks if is_wide or n_blocks > 1 else Constant(1),
            halt=memory.halt,
        )


def build(
    design: Design, states: Sequence[State], lessons: Sequence[Lesson], rule: Rule
) -> Machine:
    """Copy alike networks, one a lane, into a machine that is ready to advance."""
    first, lanes = max(lessons, key=lambda one: len(one.inputs)), len(lessons)
    has_feeds = lanes > 1 and first.inputs.ndim == 1
    resets = np.zeros_like(first.resets) if has_feeds else first.resets
    memory = Memory(design.dtype, lanes, resets, rule.bptt)
    xs = memory.stream([one.inputs for one in lessons], design.n_inputs)
    # Without momentum or clipping, only a one-hot input's own weights are touched.
    is_hot = first.inputs.ndim == 1 and not (rule.momentum or rule.clip or has_feeds)
    hidden_width = variants.hidden_width(design, rule, lanes)
    wiring = Wiring(memory, design, states, xs, is_hot, hidden_width)
    learn = len(first.targets) > 0
    before = [wiring.layer(f"B{k + 1}", f"b{k + 1}") for k in range(len(design.before))]
    hidden = wiring.layer("W", "b", hidden_width, not learn)
    after = [wiring.layer(f"A{k + 1}", f"a{k + 1}") for k in range(len(design.after))]
    output = wiring.layer("V", "c", block_width(design.n_outputs, lanes), not learn)

    n_outputs, width = design.n_outputs, output.activity.width
    targets = [one.targets for one in lessons]
    n_points = max(
        ceil(len(rule.rates) * len(one.inputs) / one.record_every) for one in lessons
    )
    feeds = [Feed(one, len(one.inputs), np.zeros(3, np.int64)) for one in lessons]
    return Machine(
        before=tuple(before),
        hidden=hidden,
        U=wiring.links("U", wiring.context(), hidden.W.delta),
        after=tuple(after),
        output=output,
        feeds=tuple(feeds) if has_feeds else (),
        scratch=Table(memory.zeros(2, 1)),
        targets=memory.stream(targets, n_outputs, width) if learn else output.activity,
        real=memory.constant(1, n_outputs, width),
        initial_context=memory.constant(design.initial_context, design.n_context),
        curve=Table(np.zeros((n_points, 1, lanes))),
        resets=resets,
        counted=first.counted,
        n_steps=len(first.inputs),
        n_passes=len(rule.rates),
        done=np.zeros(1, np.int64),
        cross_entropy=design.loss == "cross_entropy",
        self_loop=design.self_loop,
        momentum=rule.momentum,
        rates=rule.rates,
        clip=rule.clip,
        record_every=first.record_every,
        **variants.options(design, rule, learn),
    )


def read_state(machine: Machine, lane: int, design: Design) -> State:
    """Copy one lane's weights out, in the textbook's shapes, with how it stands."""
    hidden, output = machine.hidden, machine.output
    links = [hidden.W, machine.U, output.W, hidden.b, output.b]
    for layer in machine.before + machine.after:
        links += [layer.W, layer.b]
    pairs = list(zip(links, design.shapes.values(), strict=True))
    weights, velocity = [], []
    if machine.learn:
        weights = [untile(one.weights, lane, shape) for one, shape in pairs]
    if machine.momentum:
        velocity = [untile(one.velocity, lane, shape) for one, shape in pairs]
    contexts, done = machine.U.source, machine.done[0]
    step = (done - 1) % machine.n_steps + 1 if done else 0
    context = contexts.values[contexts.rows[step], : design.n_context, lane].copy()
    return State(weights, context, velocity)
