"""Train networks on the engine, with checked input."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from math import ceil
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from elman import checks, limits
from elman.engine import kernel, machine, threads, variants
from elman.engine.design import Design, Lesson, Rule, State

# Squashing units hide a blow-up: they saturate, and the weights stay finite.
LARGEST_WEIGHT = 1e4


class DivergenceError(ArithmeticError):
    """Training made the weights blow up. The network is left as it was."""


class Curve(NamedTuple):
    """The learning curve: the mean loss a step, in the blocks that end at ``steps``.

    Only steps that are ``counted`` take part. A block with none has NaN.
    """

    steps: np.ndarray
    loss: np.ndarray


NO_CURVE = Curve(np.zeros(0, int), np.zeros(0))


class Network(Protocol):
    """What training needs of an ``SRN``."""

    design: Design
    weights: Any
    ending: State | None
    curve: Curve
    snapshots: dict[int, Any]

    def copy(self) -> Any: ...


Net = TypeVar("Net", bound=Network)


def fit_many(
    nets: Sequence[Net],
    inputs: Sequence[ArrayLike],
    targets: Sequence[ArrayLike],
    passes: int = 1,
    learning_rate: float | Sequence[float] = 0.1,
    momentum: float = 0.0,
    bptt: int = 1,
    *,
    context: ArrayLike | None = None,
    resets: ArrayLike | None = None,
    counted: ArrayLike | None = None,
    resume: bool = False,
    clip: float | None = None,
    snapshots: Iterable[int] = (),
    record_every: int | None = None,
    progress: bool = True,
    n_jobs: int | None = None,
) -> Sequence[Net]:
    """Fit alike networks, each on its own stream. The streams may differ in length.

    The options and the resulting bits are those of :meth:`.SRN.fit`. ``resets``
    and ``counted`` are one array for all the networks, or a list with one for each.

    Three or more small networks with no extra layers share the processor's vector
    registers, which is faster. With indices, that needs ``bptt=1``, no ``clip`` and at
    most 8 hidden and 8 output units. With whole rows, it needs streams of one length,
    with the same flags, and at most 32 units in a layer.

    :param n_jobs: The threads to use, or -1 for one a core. That is the default,
        except in a worker, such as a sweep's, which takes one.
    """
    if not 0 < len(nets) == len(inputs) == len(targets):
        raise ValueError("give one or more networks, with inputs and targets for each")
    design = nets[0].design
    if any(net.design != design for net in nets):
        raise ValueError("the networks must have the same sizes and options")
    if n_jobs not in (None, -1):
        checks.whole("n_jobs, unless -1,", n_jobs, 1)
    passes = checks.whole("passes", passes, 0, limits.PASSES)
    given = inputs, targets, _each(resets, len(nets)), _each(counted, len(nets))
    lessons = [
        _lesson(design, *one, passes, record_every) for one in zip(*given, strict=True)
    ]
    totals = [passes * len(lesson.inputs) for lesson in lessons]
    stops = _stops(snapshots, min(totals), design)
    rule = Rule(
        _rates(learning_rate, passes),
        checks.number("momentum", momentum, below=1),
        0.0 if clip is None else checks.number("clip", clip, low=1e-30),
        min(checks.whole("bptt", bptt, 1), max(*totals, 1)),
    )
    lanes = variants.lanes_for(design, lessons, rule)

    def build(first: int) -> tuple[kernel.Machine, threads.Goals]:
        team = range(first, min(first + lanes, len(nets)))
        # The last network fills any spare lanes, so that one compiled width serves.
        seats = [*team] + [team[-1]] * (lanes - len(team))
        states = [_start(nets[i], context, resume) for i in seats]
        ready = machine.build(design, states, [lessons[i] for i in seats], rule)
        return ready, [{*stops, totals[i]} for i in team]

    firsts = range(0, len(nets), lanes)
    with threads.Bar(sum(max(totals[i : i + lanes]) for i in firsts), progress) as bar:
        # Built lazily, so that the first machines run while the others are laid out.
        work = map(build, firsts)
        histories = threads.advance(design, work, bar, threads.count(n_jobs))
    _check_sound(state for one in histories for state in one.states.values())

    for net, lesson, total, (states, losses) in zip(
        nets, lessons, totals, histories, strict=True
    ):
        net.snapshots = {step: _put(net.copy(), states[step]) for step in stops}
        _put(net, states[total])
        net.curve = _curve(losses, lesson, total)
    return nets


def _each(flags: Any, n_nets: int) -> Sequence[Any]:
    """Give each network its flags, from one array for all or from one for each."""
    if not isinstance(flags, Collection) or not any(map(np.ndim, islice(flags, 1))):
        return [flags] * n_nets
    if len(flags) != n_nets:
        raise ValueError("resets and counted must be one array, or one a network")
    return list(flags)


def _lesson(
    design: Design,
    inputs: Any,
    targets: Any,
    resets: Any,
    counted: Any,
    passes: int,
    record_every: int | None,
) -> Lesson:
    xs = checks.stream("inputs", inputs, design.n_inputs, design.dtype)
    ys = _targets(targets, design)
    if len(xs) != len(ys):
        raise ValueError(
            f"inputs and targets must be equally long, not {len(xs)} and {len(ys)}"
        )
    resets = checks.flags("resets", resets, len(xs))
    counted = checks.flags("counted", counted, len(xs), default=True)
    return Lesson(
        xs, ys, resets, counted, _record_every(record_every, passes * len(xs))
    )


def _start(net: Network, context: Any, resume: bool) -> State:
    ending = net.ending if resume else None
    if ending and context is None:
        context = ending.context
    velocity = ending.velocity if ending else ()
    return State(net.weights, checks.context(context, net.design), velocity)


def _put(net: Net, state: State) -> Net:
    net.weights, net.ending = state.weights, state._replace(weights=())
    return net


def _curve(losses: np.ndarray, lesson: Lesson, total: int) -> Curve:
    every, skipped = lesson.record_every, np.flatnonzero(~lesson.counted)
    ends = np.minimum(np.arange(every, total + every, every), total)
    laps, steps = np.divmod(ends, len(lesson.counted))
    counted_so_far = ends - laps * len(skipped) - np.searchsorted(skipped, steps)
    counts = np.diff(counted_so_far, prepend=0)
    return Curve(ends, losses[: len(ends)] / np.where(counts, counts, np.nan))


def _targets(values: ArrayLike, design: Design) -> np.ndarray:
    targets = checks.stream("targets", values, design.n_outputs, design.dtype)
    if targets.ndim == 2:
        if targets.min() < 0 or targets.max() > 1:
            raise ValueError("targets must lie between 0 and 1, as the outputs do")
        if design.output == "softmax" and not np.allclose(targets.sum(1), 1, atol=1e-3):
            raise ValueError("with softmax outputs, each row of targets must sum to 1")
    return targets


def _rates(learning_rate: Any, passes: int) -> np.ndarray:
    rates = checks.finite("learning_rate", learning_rate, float)
    if rates.shape not in ((), (passes,)) or (rates < 0).any():
        raise ValueError(
            "learning_rate must be a number, 0 or more, or one for each pass"
        )
    return np.full(passes, rates)


def _record_every(given: int | None, n_total: int) -> int:
    if given is None:
        return max(ceil(n_total / 200), 1)
    every = min(checks.whole("record_every", given, 1), max(n_total, 1))
    checks.whole("steps / record_every", ceil(n_total / every), 0, limits.POINTS)
    return every


def _stops(snapshots: Iterable[int], n_total: int, design: Design) -> list[int]:
    given = list(islice(snapshots, limits.SNAPSHOTS + 1))
    if len(given) > limits.SNAPSHOTS:
        raise checks.LimitError(f"the limit is {limits.SNAPSHOTS:,} snapshots")
    stops = sorted({checks.whole("a snapshot's step", step, 0) for step in given})
    if stops and stops[-1] > n_total:
        raise ValueError(f"no snapshot at step {stops[-1]}: training ends at {n_total}")
    size = len(stops) * design.n_weights
    checks.whole("snapshots * weights", size, 0, limits.SNAPSHOT_WEIGHTS)
    return stops


def _check_sound(states: Iterable[State]) -> None:
    if not all((abs(w) < LARGEST_WEIGHT).all() for one in states for w in one.weights):
        raise DivergenceError(
            f"training diverged: a weight passed {LARGEST_WEIGHT:,.0f}; "
            "lower learning_rate or momentum, or set clip"
        )
