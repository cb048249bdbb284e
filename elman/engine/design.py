"""What the engine is told: the kind of network, its lesson, and how it learns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, Literal, NamedTuple

import numpy as np

# Squashing units hide a blow-up: they saturate, and the weights stay finite.
LARGEST_WEIGHT = 1e4


@dataclass(frozen=True, kw_only=True, eq=False)
class Options:
    """The kind of a network, whatever its sizes. ``SRN`` explains each field."""

    before: Sequence[int] = ()
    after: Sequence[int] = ()
    activation: Literal["logistic", "tanh"] = "logistic"
    output: Literal["logistic", "softmax"] = "logistic"
    loss: Literal["squared", "cross_entropy"] | None = None
    feedback: Literal["hidden", "output", "none"] = "hidden"
    self_loop: float = 0.5
    initial_context: float = 0.5
    biases: bool = True
    dtype: str = "float32"


@dataclass(frozen=True, kw_only=True)
class Design(Options):
    """Everything about a network but its weights."""

    n_inputs: int
    n_hidden: int
    n_outputs: int

    def __hash__(self) -> int:
        return self.n_weights  # far quicker than hashing every field

    @cached_property
    def n_context(self) -> int:
        """The number of context units."""
        sizes = {"hidden": self.n_hidden, "output": self.n_outputs, "none": 0}
        return sizes[self.feedback]

    @cached_property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The name and shape of each array of weights, in order."""
        below, above = (self.n_inputs, *self.before), (self.n_hidden, *self.after)
        shapes = {
            "W": (self.n_hidden, below[-1]),
            "U": (self.n_hidden, self.n_context),
            "V": (self.n_outputs, above[-1]),
            "b": (self.n_hidden,),
            "c": (self.n_outputs,),
        }
        for letter, sizes in ("B", below), ("A", above):
            for k in range(1, len(sizes)):
                shapes[f"{letter}{k}"] = (sizes[k], sizes[k - 1])
                shapes[f"{letter.lower()}{k}"] = (sizes[k],)
        return shapes

    @cached_property
    def n_weights(self) -> int:
        """The number of weights, with the biases."""
        return sum(prod(shape) for shape in self.shapes.values())


class Lesson(NamedTuple):
    """One network's stream, with a row or a flag for each step."""

    inputs: np.ndarray
    targets: np.ndarray
    resets: np.ndarray
    counted: np.ndarray
    n_steps: int
    record_every: int  # the steps in a point of the learning curve


class State(NamedTuple):
    """All that a network needs to go on from a point in its training."""

    weights: Sequence[np.ndarray]
    context: np.ndarray
    velocity: Sequence[np.ndarray] = ()


@dataclass(slots=True)
class Job:
    """What one network is to do, with room for the results."""

    start: State
    lesson: Lesson
    states: dict[int, Any]  # to be filled in, after each of these counts of steps
    losses: np.ndarray  # likewise, summed for each point of the curve


class Rule(NamedTuple):
    """How to learn, apart from the rates."""

    momentum: float = 0.0
    clip: float = 0.0
    bptt: int = 1


class Plan(NamedTuple):
    """All that decides a machine's layout. It serves any job up to these sizes."""

    design: Design
    rule: Rule
    lanes: int
    input_axes: int  # 1 for indices, and 2 for whole rows
    target_axes: int  # the same, or 0 if the network only listens
    n_steps: int
    segment: int  # the most steps in one
    n_passes: int
    n_points: int  # on the learning curve
    is_tailored: bool  # whether the job is worth a kernel for its layers' sizes
