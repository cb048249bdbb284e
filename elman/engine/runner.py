"""Fill a machine, run it and read it back. A small one is kept for the next call."""

from collections.abc import Callable, Sequence
from ctypes import CFUNCTYPE, c_int64
from functools import cache, partial
from typing import Any

import numpy as np
from numba import types

from elman.engine import kernel, threads
from elman.engine.cache import compiled
from elman.engine.design import Job, Lesson, Plan, State
from elman.engine.machine import Wiring
from elman.engine.memory import Tiles, places
from elman.engine.records import Packed
from elman.engine.simd import Grid

_spares: dict[Plan, "Runner"] = {}


class Runner:
    """A machine with its compiled code. It stops early if ``halt`` is set to 1."""

    def __init__(
        self, plan: Plan, fed: Sequence[Lesson] = (), halt: np.ndarray | None = None
    ) -> None:
        self.plan, self.halt = plan, np.zeros(1, np.int64) if halt is None else halt
        wiring = Wiring(plan, self.halt)
        design, machine = plan.design, wiring.machine(fed)
        self.machine, self.inputs = machine, wiring.inputs
        weights = {name: wiring.made[name].weights for name in design.shapes}
        velocity = {name: wiring.made[name].velocity for name in design.shapes}
        where = {name: places(weights[name], x) for name, x in design.shapes.items()}
        self.weights = [Tiles(weights, where, lane) for lane in range(plan.lanes)]
        self.velocity = [Tiles(velocity, where, lane) for lane in range(plan.lanes)]
        self.hidden = machine.hidden.activity.values[:, : design.n_hidden, 0]
        self.outputs = machine.output.activity.values[:, : design.n_outputs, 0]
        self.contexts = machine.U.source.values[:, : design.n_context].mT
        self.packed = Packed(machine)
        self.advance = partial(_kernel(self.packed.kind), self.packed.address)

    @staticmethod
    def borrow(plan: Plan) -> "Runner":
        """Take the spare runner for this plan, which is then no other thread's."""
        return _spares.pop(plan, None) or Runner(plan)

    def give_back(self) -> None:
        """Keep this runner as a spare, unless it is large."""
        if len(_spares) >= 8:
            _spares.clear()
        if self.plan.design.n_weights <= 4_000_000:
            _spares[self.plan] = self

    def context(self, step: int, lane: int = 0) -> np.ndarray:
        """View the context that a step reads."""
        return self.contexts[step % len(self.contexts), lane]

    def listen(self, inputs: np.ndarray, resets: Any, context: Any) -> np.ndarray:
        """Run on a stream that fits. Gives a view of the context after it."""
        n_steps = len(inputs)
        self.packed["n_steps"], self.machine.done[0] = n_steps, 0
        self.contexts[0], self.machine.resets[:n_steps] = context, resets
        _write(inputs, self.inputs, 0)
        self.advance(n_steps)
        return self.context(n_steps)

    def teach(self, jobs: Sequence[Job], rates: list[float]) -> None:
        """Train a network a lane, and fill in the results of each job."""
        machine, packed = self.machine, self.packed
        goals: set[int] = set()
        n_steps = 1
        for lane, job in enumerate(jobs):
            self._seat(job.start, job.lesson, lane)
            n_steps = max(n_steps, job.lesson.n_steps)
            goals.update(job.states)
        packed["n_steps"], packed["n_passes"] = n_steps, len(rates)
        packed["record_every"] = jobs[0].lesson.record_every
        machine.rates[: len(rates)], machine.done[0] = rates, 0
        machine.curve.values.fill(0)
        for goal in sorted(goals):
            self.advance(goal)
            if self.halt.item():
                return
            step = (machine.done.item() - 1) % n_steps + 1 if goal else 0
            for lane, job in enumerate(jobs):
                if goal in job.states:
                    job.states[goal] = self._state(step, lane)
        for lane, job in enumerate(jobs):
            job.losses[:] = machine.curve.values[: len(job.losses), 0, lane]

    def _seat(self, state: State, lesson: Lesson, lane: int) -> None:
        machine = self.machine
        self.weights[lane].put(state.weights)
        if machine.momentum:
            at_rest = map(np.zeros_like, state.weights)
            self.velocity[lane].put(state.velocity or list(at_rest))
        self.contexts[0, lane] = state.context
        if not machine.feeds:
            machine.resets[: lesson.n_steps] = lesson.resets
            machine.counted[: lesson.n_steps] = lesson.counted
            _write(lesson.inputs, self.inputs, lane)
            _write(lesson.targets, machine.targets, lane)

    def _state(self, step: int, lane: int) -> State:
        velocity = self.velocity[lane].get() if self.machine.momentum else ()
        context = self.context(step, lane).copy()
        return State(self.weights[lane].get(), context, velocity)


def _write(stream: np.ndarray, grid: Grid, lane: int) -> None:
    if stream.ndim == 1:
        grid.rows[: len(stream)] = stream
    else:
        grid.values[: len(stream), : stream.shape[1], lane] = stream


@cache
def _kernel(kind: types.Type) -> Callable[[int, int], None]:
    """Compile ``advance`` for a kind of machine. Other threads run while it does."""
    signature = types.void(kind, types.int64)
    [code] = threads.each(partial(compiled, kernel.advance), [signature])
    call: Any = CFUNCTYPE(None, c_int64, c_int64)(code.address)
    call.code = code  # which must live as long
    return call
