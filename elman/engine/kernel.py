"""The compiled engine: one loop for Elman's rule, BPTT and Jordan's feedback.

It computes what ``textbook.py`` states, a block of units at a time (``simd.py``).
Read it from the end: ``advance`` is the textbook's ``train``. Three things differ,
for speed. The error signals are scaled by minus the learning rate from the start.
A segment's update stays *pending* until the next step fetches the weights anyway.
And the output layer takes a few steps at once, unless it feeds back.
"""

from typing import NamedTuple

import numpy as np
from numba import literal_unroll

from elman.engine import feeds, layers, links, simd
from elman.engine.feeds import Feeds
from elman.engine.inlining import inline, only_if, paste
from elman.engine.layers import Layer, Layers
from elman.engine.links import Links, Rows, Span, drive
from elman.engine.maths import exp_ratio, log, slope, squash
from elman.engine.simd import Block, Row, blocks, total, zeros_like


class Machine(NamedTuple):
    """A network, its stream, and the rule by which it learns."""

    before: Layers
    hidden: Layer  # the textbook's W and b
    U: Links
    after: Layers
    output: Layer  # the textbook's V and c
    layers: Layers  # all of those, from the inputs up
    matrices: tuple[Links, ...]  # all their links, in the order that clipping sums them
    feeds: Feeds
    rate: Rows  # each lane's, at this step
    loss: Rows  # likewise
    targets: Rows
    real: Rows  # 1 for an output unit, 0 for the padding that fills its block
    initial_context: Rows
    curve: Rows
    resets: np.ndarray
    counted: np.ndarray
    rates: np.ndarray  # one a pass
    done: np.ndarray  # one number: the steps taken
    tanh: bool
    softmax: bool
    cross_entropy: bool
    jordan: bool
    clips: bool
    learn: int
    wants_outputs: int
    self_loop: float
    momentum: float
    clip: float
    bptt: int
    few: int  # the steps that the output layer takes at once
    n_steps: int = 1  # each job sets these three
    n_passes: int = 1
    record_every: int = 1


# Forward


@paste
def hidden_state(net: Machine, t: int, pending: Span) -> None:
    """``h = g(W x + b + U context)``, which is Elman's next context."""
    h, m = net.hidden.activity[t], net.momentum
    for k in range(net.U.n_blocks):
        j = k if t % 2 else net.U.n_blocks - 1 - k  # the latest are still in the cache
        a = layers.net_input(net.hidden, j, t, pending, m)
        h[j] = squash(drive(a, net.U, j, t, pending, m), net.tanh)
        if not net.jordan:
            blocks(net.U.source[t + 1], h)[j] = h[j]


@paste
def output_scores(net: Machine, span: Span, pending: Span) -> None:
    """``z = V h + c``, kept where the output will be."""
    V, c, z, m = net.output.W, net.output.b, net.output.activity, net.momentum
    start, stop = span
    for j in range(V.n_blocks):
        bias = drive(zeros_like(z[start][j]), c, j, start, pending, m)
        z[start][j] = drive(bias, V, j, start, pending, m)
        if net.bptt > 1:
            links.drive_steps(z, bias, V, j, (start + 1, stop))


@paste
def logistic_outputs(net: Machine, t: int) -> None:
    """``y = logistic(z)``, and its loss if the network is learning."""
    y, target, real = net.output.activity[t], net.targets[t], net.real[0]
    loss = zeros_like(y[0])
    for j in range(net.output.W.n_blocks):
        z = y[j]
        p, q = exp_ratio(z)
        y[j] = out = real[j] * p / (p + q)
        if net.learn and net.cross_entropy:
            loss += max(z, 0) - z * target[j] - log(max(out, 1 - out))
        elif net.learn:
            loss += 0.5 * (out - target[j]) * (out - target[j])
    net.loss[0][0] = total(loss)


@only_if("softmax")
def softmax_outputs(net: Machine, t: int) -> None:
    """``y = softmax(z)``, and its loss if the network is learning."""
    y, target, real = net.output.activity[t], net.targets[t], net.real[0]
    top = y[0] - 1e30 * (1 - real[0])
    mass = loss = zeros_like(top)
    for j in range(net.output.W.n_blocks):
        y[j] = y[j] - 1e30 * (1 - real[j])
        top = max(top, y[j])
    for j in range(net.output.W.n_blocks):
        p, q = exp_ratio(y[j] - simd.largest(top))
        y[j] = real[j] * p / q
        mass += y[j]
    for j in range(net.output.W.n_blocks):
        y[j] = y[j] / total(mass)
        if net.learn and not simd.is_zero(target[j]):
            loss = loss - target[j] * log(y[j] + (1 - real[j]))
    net.loss[0][0] = total(loss)


@only_if("jordan")
def jordans_context(net: Machine, t: int) -> None:
    """``context = y + self_loop * context``"""
    y = net.output.activity[t]
    old, new = blocks(net.U.source[t], y), blocks(net.U.source[t + 1], y)
    for j in range(net.output.W.n_blocks):
        new[j] = y[j] + net.self_loop * old[j]


@paste
def forward(net: Machine, span: Span, pending: Span) -> None:
    """Take a few steps, and record their loss."""
    start, stop = span
    for t in range(start, stop):
        due = pending if t == start else (t, t)
        feeds.fetch(net.feeds, net, t)
        layers.forward(net.before, t, due, net.momentum, net.tanh)
        hidden_state(net, t, due)
        layers.forward(net.after, t, due, net.momentum, net.tanh)
    if not net.wants_outputs:
        net.done[0] += stop - start
        return
    output_scores(net, span, pending)
    for t in range(start, stop):
        if net.softmax:
            softmax_outputs(net, t)
        else:
            logistic_outputs(net, t)
        if net.jordan:
            jordans_context(net, t)
        feeds.record(net.feeds, net, t)


# Backward


@paste
def output_delta(net: Machine, t: int, rate: Block) -> None:
    """``dz``: the error signal at the output scores."""
    y, target, delta = net.output.activity[t], net.targets[t], net.output.W.delta[t]
    for j in range(net.output.W.n_blocks):
        dz = rate * (target[j] - y[j])
        delta[j] = dz if net.cross_entropy else dz * (y[j] * (1 - y[j]))


@only_if("jordan")
def jordans_delta(net: Machine, t: int, end: int) -> None:
    """Add the error that reaches step t's outputs through the next context."""
    y, V = net.output.activity[t], net.output.W
    links.send_back(net.U, (t + 1, t + 2))
    dy, mean = blocks(net.U.error[t + 1], y), zeros_like(y[0])
    for j in range(V.n_blocks):
        if t + 2 < end:
            dy[j] += net.self_loop * blocks(net.U.error[t + 2], y)[j]
        mean += y[j] * dy[j]
    for j in range(V.n_blocks):
        rest = dy[j] - total(mean) if net.softmax else dy[j] * (1 - y[j])
        V.delta[t][j] += y[j] * rest


@paste
def hidden_delta(net: Machine, t: int, is_last: bool) -> None:
    """``da = slope * (V.T @ dz + U.T @ da)``. The first term is already in place."""
    U, h = net.U, net.hidden.activity[t]
    comes_back = not (is_last or net.jordan)
    if comes_back:
        links.send_back(U, (t + 1, t + 2))
    for j in range(U.n_blocks):
        dh = U.delta[t][j]
        if comes_back:
            dh += blocks(U.error[t + 1], h)[j]
        U.delta[t][j] = dh * slope(h[j], net.tanh)


@paste
def backward(net: Machine, span: Span, end: int, rate: float) -> None:
    """Compute a few steps' error signals, given the later ones, up to ``end``."""
    start, stop = span
    for t in range(start, stop):
        output_delta(net, t, feeds.rate_at(net.feeds, net, t, rate))
    if net.jordan and stop < end:
        jordans_delta(net, start, end)
    links.send_back(net.output.W, span)
    for t in range(stop - 1, start - 1, -1):
        layers.backward(net.after, t, net.tanh)
        hidden_delta(net, t, t + 1 == end)
        layers_before(net, t)


@only_if("before")
def layers_before(net: Machine, t: int) -> None:
    """Send the error on from the hidden layer, to the layers that stand before it."""
    links.send_back(net.hidden.W, (t, t + 1))
    layers.backward(net.before, t, net.tanh)


# The training loop


@only_if("clips")
def clip_gradient(net: Machine, span: Span, limit: float) -> None:
    """Shrink a segment's error signals, so that its step is no longer than limit."""
    squares = zeros_like(net.loss[0][0])
    for matrix in literal_unroll(net.matrices):
        squares += links.squared_change(matrix, span)
    scale = min(limit / simd.sqrt(squares), 1)
    for layer in literal_unroll(net.layers):
        for t in range(span[0], span[1]):
            for j in range(layer.W.n_blocks):
                layer.W.delta[t][j] = scale * layer.W.delta[t][j]


@only_if("learn")
def learn_from(net: Machine, segment: Span, rate: float) -> None:
    """Go back through a segment, a few steps at a time, and prepare its update."""
    start, stop = segment
    t = stop
    while t > start:
        backward(net, (max(t - net.few, start), t), stop, rate)
        t -= net.few
        if simd.peek(net.U.halt):
            return
    if net.clips:
        clip_gradient(net, segment, rate * net.clip)
    first = net.layers[0]
    if first.W.n_sources == 0:
        links.update_hot_inputs(first.W, first.hot, segment)


@only_if("learn")
def settle(net: Machine, pending: Span) -> None:
    """Apply the pending update now, since no step follows that would."""
    for matrix in literal_unroll(net.matrices):
        for j in range(matrix.n_blocks):
            links.update(matrix, j, pending, net.momentum)


@inline
def set_context(U: Links, t: int, values: Row) -> None:
    """Put values into the context that step t will read."""
    for i in range(U.n_sources):
        U.source[t][i] = values[i]


def advance(net: Machine, goal: int) -> None:
    """Work through the passes, to the first end of a segment at or after ``goal``."""
    n_steps, done = net.n_steps, net.done
    goal = min(goal, net.n_passes * n_steps)
    while done[0] < goal:
        lap, start = divmod(done[0], n_steps)
        rate, pending = net.rates[lap], (start, start)
        if lap > 0 and start == 0:  # the stream wraps round
            set_context(net.U, 0, net.U.source[n_steps])
        while start < n_steps and done[0] < goal:
            n = 1  # steps in the segment; so counted, Elman's rule needs no inner loop
            while n < net.bptt and start + n < n_steps and not net.resets[start + n]:
                n += 1
            stop = start + n
            if net.resets[start]:
                set_context(net.U, start, net.initial_context[0])
            k = 0
            while k < n:
                forward(net, (start + k, start + min(k + net.few, n)), pending)
                k, pending = k + net.few, (stop, stop)
                if simd.peek(net.U.halt):
                    return
            if net.learn:
                pending = (start, stop)
                learn_from(net, pending, rate)
            start = stop
        if net.learn:
            settle(net, pending)
