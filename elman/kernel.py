"""The compiled engine: one loop for Elman's rule, BPTT and Jordan's feedback.

It computes what ``textbook.py`` states, a block of units at a time (``simd.py``).
Two things differ, for speed. The error signals are scaled by minus the learning
rate from the start. And a segment's update stays *pending* until the next step
reads the weights, so that each weight is fetched once to be changed and used.
"""

from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import njit
from numba.extending import register_jitable

from elman import simd
from elman.simd import blocks, total, zeros_like

Block: TypeAlias = Any
Table: TypeAlias = Any
Span: TypeAlias = tuple[int, int]
# The kernel allocates nothing, so it can do without reference counting.
inline = register_jitable(forceinline=True, _nrt=False, error_model="numpy")


class Links(NamedTuple):
    """The weights from one layer to another, with what their gradient needs."""

    weights: Table  # [block of the receiving layer][sending unit]
    velocity: Table  # each weight's last change
    source: Table  # [step][sending unit]
    delta: Table  # [step][block]: the error signal at the receiving layer
    n_sources: int
    n_blocks: int
    halt: int  # the address of the request to stop: an update can take long


class Machine(NamedTuple):
    """A network, its stream, and the rule by which it learns."""

    W: Links
    U: Links
    V: Links
    b: Links
    c: Links
    hidden: Table
    outputs: Table
    targets: Table
    real: Table  # 1 for an output unit, 0 for the padding that fills its block
    initial_context: Table
    blame: Table  # scratch rows: the error at the hidden layer and at the context
    curve: Table
    resets: np.ndarray
    hot: np.ndarray  # one-hot inputs as indices; W then has no other sources
    rates: np.ndarray  # one a pass
    status: np.ndarray  # steps done; a request to stop
    tanh: bool
    softmax: bool
    cross_entropy: bool
    jordan: bool
    learn: bool
    self_loop: float
    momentum: float
    clip: float
    bptt: int
    record_every: int


# The C library's exp and log differ between machines. These use + - * / alone.

LN2 = 0.6931471805599453


@inline
def exp_ratio(x: Block) -> tuple[Block, Block]:
    """Give exp(x) as a fraction: a power of two, times a Padé approximant."""
    x = min(max(x * (1 / LN2), -60.0), 60.0)
    n = simd.nearest_integer(x)
    r = x - n
    if simd.is_double(x):
        r = r * LN2
        s = r * r
        even = 1 + s * (5 / 44 + s * (1 / 792 + s * (1 / 665280)))
        odd = r * (1 / 2 + s * (1 / 66 + s * (1 / 15840)))
    else:
        even = 1 + (LN2 * LN2 / 10 * r) * r
        odd = LN2 / 2 * r + (LN2 * LN2 * LN2 / 120 * r) * (r * r)
    return simd.power_of_two(n) * (even + odd), even - odd


@inline
def log(x: Block) -> Block:
    """Give log(x) to nine digits, which is enough for the learning curve."""
    n = simd.binary_exponent(x * 1.4142135623730951)
    m = x / simd.power_of_two(n)
    r = (m - 1) / (m + 1)
    s = r * r
    series = 1 + s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9))))
    return n * LN2 + 2 * r * series


@inline
def change(links: Links, j: int, i: int, span: Span) -> Block:
    """Sum, over a segment, the step of the weights from unit i to block j."""
    step = links.source[span[0]][i] * links.delta[span[0]][j]
    if span[0] + 1 == span[1] or simd.peek(links.halt):
        return step
    for t in range(span[0] + 1, span[1]):
        step += links.source[t][i] * links.delta[t][j]
    return step


@inline
def drive(a: Block, links: Links, j: int, t: int, pending: Span, m: float) -> Block:
    """Add the links' input to block j, first applying the pending update."""
    w, v, x = links.weights[j], links.velocity[j], links.source[t]
    if pending[0] == pending[1]:
        for i in range(links.n_sources):
            a += x[i] * w[i]
    elif pending[0] + 1 == pending[1] and m == 0:  # Elman's rule: the tightest loop
        before, delta = links.source[pending[0]], links.delta[pending[0]][j]
        for i in range(links.n_sources):
            w[i] = new = w[i] + before[i] * delta
            a += x[i] * new
    else:
        for i in range(links.n_sources):
            step = change(links, j, i, pending)
            if m != 0:
                v[i] = step = step + m * v[i]
            w[i] = new = w[i] + step
            a += x[i] * new
    return a


@inline
def update_hot_inputs(W: Links, hot: np.ndarray, span: Span) -> None:
    """Update the weights of just those one-hot inputs that the segment holds."""
    for t in range(span[0], span[1]):
        later = t + 1
        while later < span[1] and hot[later] != hot[t]:
            later += 1
        if later == span[1]:
            for j in range(W.n_blocks):
                W.weights[j][hot[t]] += change(W, j, hot[t], span)


@inline
def forward(net: Machine, t: int, pending: Span) -> Block:
    """Compute step t's hidden state and output, and the next context.

    Gives the loss, if the network is learning.
    """
    W, U, V, m = net.W, net.U, net.V, net.momentum
    h, y, context = net.hidden[t], net.outputs[t], U.source[t + 1]
    for j in range(U.n_blocks):
        a = drive(zeros_like(h[j]), net.b, j, t, pending, m)
        a = drive(a, W, j, t, pending, m)
        if len(net.hot):
            a += W.weights[j][net.hot[t]]
        a = drive(a, U, j, t, pending, m)
        p, q = exp_ratio(a + a if net.tanh else a)
        h[j] = (p - q if net.tanh else p) / (p + q)
        if not net.jordan:
            blocks(context, h)[j] = h[j]

    target, real = net.targets[t], net.real[0]
    loss = zeros_like(y[0])
    for j in range(V.n_blocks):
        z = drive(drive(zeros_like(loss), net.c, j, t, pending, m), V, j, t, pending, m)
        if net.softmax:
            y[j] = z - 1e30 * (1 - real[j])
            continue
        p, q = exp_ratio(z)
        y[j] = out = real[j] * p / (p + q)
        if net.learn and net.cross_entropy:
            loss += max(z, 0) - z * target[j] - log(max(out, 1 - out))
        elif net.learn:
            loss += 0.5 * (out - target[j]) * (out - target[j])
    if net.softmax:
        apply_softmax(y, real, V.n_blocks)
        for j in range(V.n_blocks if net.learn else 0):
            loss = loss - target[j] * log(y[j] + (1 - real[j]))
    for j in range(V.n_blocks if net.jordan else 0):
        blocks(context, y)[j] = y[j] + net.self_loop * blocks(U.source[t], y)[j]
    return total(loss)


@inline
def apply_softmax(y: Any, real: Any, n_blocks: int) -> None:
    """Turn a row of scores into probabilities, in place."""
    top, mass = y[0], zeros_like(y[0])
    for j in range(n_blocks):
        top = max(top, y[j])
    for j in range(n_blocks):
        p, q = exp_ratio(y[j] - simd.largest(top))
        y[j] = real[j] * p / q
        mass += y[j]
    for j in range(n_blocks):
        y[j] = y[j] / total(mass)


@inline
def sent_back(links: Links, t: int, i: int) -> Block:
    """Give the error that step t sends back along the links to unit i."""
    delta = links.delta[t]
    error = links.weights[0][i] * delta[0]
    for j in range(1, links.n_blocks):
        error += links.weights[j][i] * delta[j]
    return total(error)


@inline
def backward(net: Machine, t: int, is_last: bool, rate: float) -> None:
    """Compute step t's error signals, given those of the segment's later steps."""
    U, V = net.U, net.V
    h, y, target = net.hidden[t], net.outputs[t], net.targets[t]
    at_hidden, at_context = net.blame[0], net.blame[1]
    if not is_last:
        carry = net.self_loop if net.jordan else 0.0
        for i in range(U.n_sources):
            at_context[i] = sent_back(U, t + 1, i) + carry * at_context[i]
    elif net.jordan:
        for i in range(U.n_sources):
            at_context[i] = 0

    for j in range(V.n_blocks):
        dz = rate * (target[j] - y[j])
        V.delta[t][j] = dz if net.cross_entropy else dz * (y[j] * (1 - y[j]))
    if net.jordan:  # the outputs also reach the next context
        dy, mean = blocks(at_context, y), zeros_like(y[0])
        for j in range(V.n_blocks):
            mean += y[j] * dy[j]
        for j in range(V.n_blocks):
            rest = dy[j] - total(mean) if net.softmax else dy[j] * (1 - y[j])
            V.delta[t][j] += y[j] * rest

    for i in range(V.n_sources):
        at_hidden[i] = sent_back(V, t, i)
    for j in range(U.n_blocks):
        dh = blocks(at_hidden, h)[j]
        if not (net.jordan or is_last):
            dh += blocks(at_context, h)[j]
        U.delta[t][j] = dh * (1 - h[j] * h[j] if net.tanh else h[j] * (1 - h[j]))


@inline
def squared_change(links: Links, span: Span) -> Block:
    """Sum the squares of a segment's step, over all of these links."""
    squares = zeros_like(links.delta[0][0])
    for j in range(links.n_blocks):
        for i in range(links.n_sources):
            step = change(links, j, i, span)
            squares += step * step
    return total(squares)


@inline
def clip_gradient(net: Machine, span: Span, limit: float) -> None:
    """Shrink a segment's error signals, so that its step is no longer than limit."""
    squares = squared_change(net.V, span) + squared_change(net.c, span)
    for links in net.W, net.U, net.b:
        squares += squared_change(links, span)
    scale = min(limit / simd.sqrt(squares), 1)
    for t in range(span[0], span[1]):
        for j in range(net.U.n_blocks):
            net.U.delta[t][j] = scale * net.U.delta[t][j]
        for j in range(net.V.n_blocks):
            net.V.delta[t][j] = scale * net.V.delta[t][j]


@inline
def settle(net: Machine, pending: Span) -> None:
    """Apply the pending update now, since no step follows that would."""
    for links in net.W, net.U, net.b:
        for j in range(links.n_blocks):
            drive(links.delta[0][j], links, j, 0, pending, net.momentum)
    for out in net.V, net.c:
        for j in range(out.n_blocks):
            drive(out.delta[0][j], out, j, 0, pending, net.momentum)


@njit(nogil=True, _nrt=False, error_model="numpy")  # type: ignore[call-overload]
def advance(net: Machine, goal: int) -> None:
    """Work through the passes, to the first end of a segment at or after ``goal``."""
    n_steps, status, contexts = len(net.resets), net.status, net.U.source
    while status[0] < goal:
        lap, start = divmod(status[0], n_steps)
        rate, pending = net.rates[lap], (start, start)
        for i in range(net.U.n_sources if lap > 0 and start == 0 else 0):
            contexts[0][i] = contexts[n_steps][i]  # the stream wraps round
        while start < n_steps and lap * n_steps + start < goal:
            stop = start + 1
            while stop < min(start + net.bptt, n_steps) and not net.resets[stop]:
                stop += 1
            for i in range(net.U.n_sources if net.resets[start] else 0):
                contexts[start][i] = net.initial_context[0][i]
            for t in range(start, stop):
                loss = forward(net, t, pending)
                net.curve[status[0] // net.record_every][0] += loss
                pending = (stop, stop)
                status[0] += 1
                if status[1]:
                    return
            if net.learn:
                for t in range(stop - 1, start - 1, -1):
                    backward(net, t, t == stop - 1, rate)
                    if status[1]:
                        return
                pending = (start, stop)
                if net.clip > 0:
                    clip_gradient(net, pending, rate * net.clip)
                if len(net.hot):
                    update_hot_inputs(net.W, net.hot, pending)
            start = stop
        settle(net, pending)


with suppress(RuntimeError):  # with no folder to write in, each process compiles
    advance.enable_caching()
