"""Let tiny networks side by side each read its own stream of indices.

The streams may differ in length and in their resets, so each lane is at its own
place. Just before each step, its indices become one-hot rows for that step alone.
Compiled code sees None for no feeds: the lanes then keep in step, on whole rows.
"""

from typing import Any

from elman.engine.design import Lesson
from elman.engine.inlining import inline
from elman.engine.simd import Block, numbers, zeros_like

type Feeds = tuple[Lesson, ...]


@inline
def fetch(feeds: Feeds, net: Any, t: int) -> None:
    """Lay out step t's input, target, context and learning rate for each lane."""
    if feeds is None:
        return
    x, target, rate = net.hidden.W.source[t], net.targets[t], net.rate[0]
    context, initial = net.U.source[t], net.initial_context[0]
    for i in range(net.hidden.W.n_sources):
        x[i] = 0
    target[0] = rate[0] = 0
    lanes = len(feeds)
    for lane in range(lanes):
        lesson = feeds[lane]
        lap, step = divmod(net.done[0], lesson.n_steps)
        if lap < net.n_passes:
            numbers(x)[lesson.inputs[step] * lanes + lane] = 1
            numbers(target)[lesson.targets[step] * lanes + lane] = 1
            numbers(rate)[lane] = net.rates[lap] if lesson.counted[step] else 0.0
            if lesson.resets[step]:
                for i in range(net.U.n_sources):
                    numbers(context)[i * lanes + lane] = numbers(initial)[0]


@inline
def rate_at(feeds: Feeds, net: Any, t: int, rate: float) -> Block:
    """Give step t's learning rate, which is 0 if its target does not count."""
    if feeds is None:
        return zeros_like(net.rate[0][0]) + (rate if net.counted[t] else 0.0)
    return net.rate[0][0]


@inline
def record(feeds: Feeds, net: Any, t: int) -> None:
    """Add step t's loss to the learning curve, and count the step as taken."""
    done = net.done[0]
    net.done[0] = done + 1
    if feeds is None:
        if net.counted[t]:
            net.curve[done // net.record_every][0] += net.loss[0][0]
        return
    for lane in range(len(feeds)):
        lesson = feeds[lane]
        lap, step = divmod(done, lesson.n_steps)
        if lesson.counted[step] and lap < net.n_passes:
            point = net.curve[done // lesson.record_every]
            numbers(point)[lane] += numbers(net.loss[0])[lane]
