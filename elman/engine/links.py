"""The three things that a matrix of weights does: drive, send back, and change.

These loops take nearly all the time. Some work on two units or two steps at once,
to keep the processor busy; an odd one out is paired with itself. That changes no
sum, and no sum's order.
"""

from typing import Any, NamedTuple

import numpy as np

from elman.engine import simd
from elman.engine.inlining import inline, outline
from elman.engine.simd import Block, total, totals, zeros_like

type Rows = Any
type Span = tuple[int, int]  # the first step, and the one after the last

STEPS_AT_ONCE = 8
SOURCES_AT_ONCE = 8
BLOCKS_AT_ONCE = 16


class Links(NamedTuple):
    """The weights from one layer to another, with what their gradient needs."""

    weights: Rows  # [block of the receiving layer][sending unit]
    joined: Rows  # the same memory, with a few sending units joined in each block
    velocity: Rows  # each weight's last change
    source: Rows  # [step][sending unit]
    error: Rows  # [step][a few sending units]: what the links send back
    delta: Rows  # [step][block]: the error signal at the receiving layer
    sums: Rows  # scratch rows for send_back
    n_sources: int
    n_joined: int
    n_blocks: int
    halt: np.ndarray  # the request to stop, which even one long update must hear


@inline
def drive(a: Block, links: Links, j: int, t: int, pending: Span, m: float) -> Block:
    """``a + W @ x`` for block j, after the pending update with momentum m."""
    w, v, x = links.weights[j], links.velocity[j], links.source[t]
    start, stop = pending
    if start + 1 != stop:
        if start < stop:
            update(links, j, pending, m)
        for i in range(links.n_sources):
            a += x[i] * w[i]
        return a
    # Elman's rule: each weight is fetched once, to be changed and used.
    before, delta = links.source[start], links.delta[start][j]
    if m == 0:
        for i in range(links.n_sources):
            w[i] = new = w[i] + before[i] * delta
            a += x[i] * new
    else:
        for i in range(links.n_sources):
            step = before[i] * delta + m * v[i]
            v[i] = simd.flush_denormals(step)  # too small to matter, and slow
            w[i] = new = w[i] + step
            a += x[i] * new
    return a


@inline
def drive_steps(into: Rows, bias: Block, links: Links, j: int, span: Span) -> None:
    """``bias + W @ x`` for block j at several steps, while its weights are at hand."""
    w, (start, stop) = links.weights[j], span
    for t in range(start, stop, 2):
        u = min(t + 1, stop - 1)
        x_t, x_u = links.source[t], links.source[u]
        a_t = a_u = bias
        for i in range(links.n_sources):
            a_t += x_t[i] * w[i]
            a_u += x_u[i] * w[i]
        into[t][j], into[u][j] = a_t, a_u


@inline
def send_back(links: Links, span: Span) -> None:
    """``error = W.T @ delta`` at each of a few steps."""
    start, stop = span
    if links.n_blocks == 1:
        for t in range(start, stop):
            w, delta, error = links.joined[0], links.delta[t][0], links.error[t]
            for i in range(links.n_joined):
                error[i] = totals(w[i] * delta, delta)
        return
    for first in range(0, links.n_blocks, BLOCKS_AT_ONCE):  # as many as the cache holds
        last = min(first + BLOCKS_AT_ONCE, links.n_blocks)
        for i in range(links.n_joined):
            for t in range(start, stop):
                delta, sums = links.delta[t], links.sums[t - start]
                e = links.joined[first][i] * delta[first]
                if first > 0:
                    e += sums[i]
                for j in range(first + 1, last):
                    e += links.joined[j][i] * delta[j]
                if last < links.n_blocks:
                    sums[i] = e
                else:
                    links.error[t][i] = totals(e, delta[0])


@inline
def changes(links: Links, j: int, i: int, k: int, span: Span) -> tuple[Block, Block]:
    """Sum, over a segment, the steps of the weights from units i and k to block j."""
    start, stop = span
    x, delta = links.source[start], links.delta[start][j]
    step_i, step_k = x[i] * delta, x[k] * delta
    if not simd.peek(links.halt):
        for t in range(start + 1, stop):
            x, delta = links.source[t], links.delta[t][j]
            step_i += x[i] * delta
            step_k += x[k] * delta
    return step_i, step_k


@outline
def update(links: Links, j: int, span: Span, m: float) -> None:
    """Change the weights into block j by a segment's step, with momentum m."""
    w, v = links.weights[j], links.velocity[j]
    for i in range(0, links.n_sources, 2):
        k = min(i + 1, links.n_sources - 1)
        step_i, step_k = changes(links, j, i, k, span)
        if m != 0:
            step_i, step_k = step_i + m * v[i], step_k + m * v[k]
            v[i], v[k] = simd.flush_denormals(step_i), simd.flush_denormals(step_k)
        w[i], w[k] = w[i] + step_i, w[k] + step_k


@inline
def update_hot_inputs(W: Links, hot: np.ndarray, span: Span) -> None:
    """Update the weights of just those one-hot inputs that the segment holds."""
    start, stop = span
    for t in range(start, stop):
        i, later = hot[t], t + 1
        while later < stop and hot[later] != i:
            later += 1
        if later == stop:  # this is the input's last turn
            for j in range(W.n_blocks):
                W.weights[j][i] += changes(W, j, i, i, span)[0]


@outline
def squared_change(links: Links, span: Span) -> Block:
    """Sum the squares of a segment's step, over all of these links."""
    squares = zeros_like(links.delta[0][0])
    for j in range(links.n_blocks):
        for i in range(0, links.n_sources, 2):
            k = min(i + 1, links.n_sources - 1)
            step_i, step_k = changes(links, j, i, k, span)
            squares += step_i * step_i
            if k != i:
                squares += step_k * step_k
    return total(squares)
