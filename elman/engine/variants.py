"""Choose which kernel serves a job. Each is compiled on first use, so there are few.

No choice made here changes a bit of any result.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from elman.engine.design import Design, Lesson, Plan, Rule
from elman.engine.links import STEPS_AT_ONCE
from elman.engine.records import Constant

WIDTHS = (1, 2, 8, 32)
NARROW, WIDE = WIDTHS[-2:]
ELMANS = {"tanh": 0, "softmax": 0, "jordan": 0, "clips": 0, "bptt": 1, "few": 1}


def options(design: Design, rule: Rule) -> dict[str, Any]:
    """Give the options. Those that are compiled in leave less to compile and to do."""
    chosen = {
        "tanh": design.activation == "tanh",
        "softmax": design.output == "softmax",
        "jordan": design.feedback == "output",
        "clips": rule.clip > 0,
        "bptt": rule.bptt,
        "few": 1 if design.feedback == "output" else min(rule.bptt, STEPS_AT_ONCE),
    }
    if chosen == ELMANS:
        return {name: Constant(value) for name, value in chosen.items()}
    return chosen


def block_width(n_units: int, lanes: int = 1) -> int:
    """Give the number of units that the kernel treats as one block."""
    if lanes > 1 and n_units in (3, 4):  # the same sums, with less padding
        return 4
    return next((width for width in WIDTHS if width >= n_units), WIDE)


def widths(plan: Plan) -> tuple[int, int]:
    """Give the block widths of the hidden layer and of the outputs."""
    design, lanes = plan.design, plan.lanes
    if not plan.is_tailored or (lanes == 1 and design.n_outputs > NARROW):
        return WIDE, WIDE
    hidden = block_width(design.n_hidden, lanes)
    # Elman's rule never sums across such a block, and a smaller one stays in registers.
    if options(design, plan.rule) == ELMANS:
        hidden = min(hidden, WIDE // lanes)
    return hidden, block_width(design.n_outputs, lanes)


def lanes_for(design: Design, lessons: Sequence[Lesson], rule: Rule) -> int:
    """Give the number of networks to train side by side: 64 units' worth, or one."""
    widest = max(block_width(design.n_hidden), block_width(design.n_outputs), 2)
    is_small = max(design.n_inputs, design.n_hidden, design.n_outputs) <= WIDE
    if len(lessons) < 3 or design.before or design.after or not is_small:
        return 1
    axes = {array.ndim for one in lessons for array in (one.inputs, one.targets)}
    if axes == {1}:  # indices, which feeds.py spells out
        can_share = widest <= NARROW and rule.bptt == 1 and not rule.clip
    else:  # whole rows, which must keep in step
        can_share = axes == {2} and all(
            np.array_equal(one.resets, lessons[0].resets)
            and np.array_equal(one.counted, lessons[0].counted)
            for one in lessons
        )
    if options(design, rule) == ELMANS and design.n_outputs <= NARROW < widest:
        widest = 2 * NARROW  # see widths
    return 64 // widest if can_share else 1
