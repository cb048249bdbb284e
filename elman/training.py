"""Train networks on the engine, with checked input."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import batched, islice
from math import ceil
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from elman import checks, limits
from elman.engine import threads, variants
from elman.engine.design import Design, Job, Lesson, Plan, Rule, State
from elman.engine.runner import Runner
from elman.progress import Bar

BRIEF = 50_000_000  # steps times weights: a job so short that Ctrl-C can wait for it
FEW_STEPS = 10_000  # so few that a kernel for any size of layer is quick enough
ROOM = 256  # the steps, passes and points of a curve that any machine can hold


class DivergenceError(ArithmeticError):
    """Training made the weights blow up. The network is left as it was."""


class Curve(NamedTuple):
    """The learning curve: the mean loss a step, in the blocks that end at ``steps``.

    Only steps that are ``counted`` take part. A block with none has NaN.
    """

    steps: np.ndarray
    loss: np.ndarray


NO_CURVE = partial(Curve, np.zeros(0, int), np.zeros(0))


class Network(Protocol):
    """What training needs of an ``SRN``."""

    design: Design
    ending: State | None
    is_loaded: bool

    def own_weights(self) -> list[np.ndarray]: ...

    def copy(self) -> Any: ...


def fit_many[Net: Network](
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
    if n_jobs not in (None, -1):
        checks.whole("n_jobs, unless -1,", n_jobs, 1)
    passes = checks.whole("passes", passes, 0, limits.PASSES)
    rates, stops = _rates(learning_rate, passes), _stops(snapshots, design)
    given = inputs, targets, _each(resets, len(nets)), _each(counted, len(nets))
    jobs: list[Job] = []
    longest = 0
    for net, xs, ys, starts, counts in zip(nets, *given, strict=True):
        if jobs and net.design != design:
            raise ValueError("the networks must have the same sizes and options")
        lesson = _lesson(design, passes, record_every, xs, ys, starts, counts)
        jobs.append(_job(_start(net, context, resume), lesson, passes, stops))
        longest = max(longest, passes * lesson.n_steps)
    rule = Rule(
        checks.number("momentum", momentum, below=1),
        0.0 if clip is None else checks.number("clip", clip, low=1e-30),
        min(checks.whole("bptt", bptt, 1), max(longest, ROOM)),
    )
    try:
        if len(jobs) == 1 and longest * (design.n_weights + 200) < BRIEF:
            runner = Runner.borrow(_plan(design, rule, jobs, passes, 1))
            runner.teach(jobs, rates)
            runner.give_back()
        else:
            _teach_in_threads(design, rule, jobs, rates, progress, n_jobs)
    except OverflowError as error:
        advice = "lower learning_rate or momentum, or set clip"
        raise DivergenceError(f"training diverged: {error}; {advice}") from None

    for k, job in enumerate(jobs):
        net, lesson, total = nets[k], job.lesson, passes * job.lesson.n_steps
        curve = partial(_curve, job.losses, lesson.counted, lesson.record_every, total)
        copies = {step: _put(net.copy(), job.states[step]) for step in stops}
        _put(net, job.states[total], curve, copies)
    return nets


def _teach_in_threads(
    design: Design,
    rule: Rule,
    jobs: list[Job],
    rates: list[float],
    progress: bool,
    n_jobs: int | None,
) -> None:
    """Train the networks in teams that share a machine, or else stop them all."""
    lessons = [job.lesson for job in jobs]
    lanes = variants.lanes_for(design, lessons, rule)
    halt, counters = np.zeros(1, np.int64), []

    def teach(team: Sequence[Job]) -> None:
        fed = []
        if lanes > 1 and team[0].lesson.inputs.ndim == 1:  # spare lanes need one too
            fed = [team[lane % len(team)].lesson for lane in range(lanes)]
        runner = Runner(_plan(design, rule, team, len(rates), lanes), fed, halt)
        counters.append((runner.machine.done, len(team)))
        runner.teach(team, rates)

    def tick() -> None:
        steps = sum(done[0] * n_nets for done, n_nets in counters)
        bar.update(min(steps, bar.total) - bar.n)

    teams = list(batched(jobs, lanes, strict=False))
    with Bar(len(rates) * sum(one.n_steps for one in lessons), progress) as bar:
        try:
            threads.each(teach, teams, threads.count(n_jobs), tick)
        finally:
            halt[0] = 1


def _plan(
    design: Design, rule: Rule, jobs: Sequence[Job], passes: int, lanes: int
) -> Plan:
    """Size a machine. Short jobs all get one size, so that they can share it."""
    first, n_steps, n_points = jobs[0].lesson, 0, ROOM
    for job in jobs:
        n_steps = max(n_steps, job.lesson.n_steps)
        n_points = max(n_points, len(job.losses))
    segment = rule.bptt
    if segment > ROOM:  # resets may keep the segments far shorter
        cuts = np.flatnonzero(first.resets)
        segment = min(segment, int(np.diff(cuts, prepend=0, append=n_steps).max()))
    kind = design, rule, lanes, first.inputs.ndim, first.targets.ndim
    sizes = max(n_steps, ROOM), segment, max(passes, ROOM), n_points
    return Plan(*kind, *sizes, lanes > 1 or passes * n_steps > FEW_STEPS)


def _each(flags: Any, n_nets: int) -> Sequence[Any]:
    """Give each network its flags, from one array for all or from one for each."""
    if flags is None:
        return [None] * n_nets
    first = next(iter(flags), None) if isinstance(flags, Collection) else None
    if not isinstance(first, Collection):  # a flag, and not an array of them
        return [flags] * n_nets
    if len(flags) != n_nets:
        raise ValueError("resets and counted must be one array, or one a network")
    return list(flags)


def _lesson(
    design: Design,
    passes: int,
    record_every: int | None,
    inputs: Any,
    targets: Any,
    resets: Any,
    counted: Any,
) -> Lesson:
    xs = checks.stream("inputs", inputs, design.n_inputs, design.dtype)
    ys = _targets(targets, design)
    if len(xs) != len(ys):
        raise ValueError(
            f"inputs and targets must be equally long, not {len(xs)} and {len(ys)}"
        )
    resets = checks.flags("resets", resets, len(xs))
    counted = checks.flags("counted", counted, len(xs), default=True)
    every = _record_every(record_every, passes * len(xs))
    return Lesson(xs, ys, resets, counted, len(xs), every)


def _start(net: Network, context: Any, resume: bool) -> State:
    ending = net.ending if resume else None
    if resume and net.is_loaded and not ending:
        raise ValueError(
            "a loaded network cannot resume, since its file holds no context or "
            "momentum: leave out resume=True, to start both afresh"
        )
    if ending and context is None:
        context = ending.context
    velocity = ending.velocity if ending else ()
    return State(net.own_weights(), checks.context(context, net.design), velocity)


def _job(start: State, lesson: Lesson, passes: int, stops: list[int]) -> Job:
    total = passes * lesson.n_steps
    if stops and stops[-1] > total:
        raise ValueError(f"no snapshot at step {stops[-1]}: training ends at {total}")
    losses = np.empty(ceil(total / lesson.record_every))
    return Job(start, lesson, dict.fromkeys([*stops, total]), losses)


def _put[Net: Network](
    net: Net, state: State, curve: Callable = NO_CURVE, snapshots: Any = ()
) -> Net:
    # The engine made these arrays and checked them, so they go in as they are.
    fields = vars(net)
    for k, name in enumerate(net.design.shapes):
        fields[name] = state.weights[k]
    fields["ending"] = State((), state.context, state.velocity)
    fields["_make_curve"], fields["snapshots"] = curve, dict(snapshots)
    fields.pop("curve", None)
    return net


def _curve(sums: np.ndarray, counted: np.ndarray, every: int, total: int) -> Curve:
    starts, n_steps = np.arange(0, total, every), len(counted)
    ends = np.minimum(starts + every, total)
    counts = ends - starts
    if np.count_nonzero(counted) < n_steps:
        skipped = np.flatnonzero(~counted)
        laps, steps = np.divmod(ends, n_steps)
        skipped_so_far = laps * len(skipped) + np.searchsorted(skipped, steps)
        counts = counts - np.diff(skipped_so_far, prepend=0)
        counts = np.where(counts, counts, np.nan)
    return Curve(ends, sums / counts)


def _targets(values: ArrayLike, design: Design) -> np.ndarray:
    targets = checks.stream("targets", values, design.n_outputs, design.dtype)
    if targets.ndim == 2:
        if targets.min() < 0 or targets.max() > 1:
            raise ValueError("targets must lie between 0 and 1, as the outputs do")
        if design.output == "softmax" and not np.allclose(targets.sum(1), 1, atol=1e-3):
            raise ValueError("with softmax outputs, each row of targets must sum to 1")
    return targets


def _rates(learning_rate: Any, passes: int) -> list[float]:
    if isinstance(learning_rate, float):
        return [checks.number("learning_rate", learning_rate)] * passes
    rates = checks.finite("learning_rate", learning_rate, float)
    if rates.shape not in ((), (passes,)) or (rates < 0).any():
        raise ValueError(
            "learning_rate must be a number, 0 or more, or one for each pass"
        )
    return np.full(passes, rates).tolist()


def _record_every(given: int | None, n_total: int) -> int:
    if given is None:
        return max(ceil(n_total / 200), 1)
    every = min(checks.whole("record_every", given, 1), max(n_total, 1))
    checks.whole("steps / record_every", ceil(n_total / every), 0, limits.POINTS)
    return every


def _stops(snapshots: Iterable[int], design: Design) -> list[int]:
    given = list(islice(snapshots, limits.SNAPSHOTS + 1))
    if not given:
        return []
    if len(given) > limits.SNAPSHOTS:
        raise checks.LimitError(f"the limit is {limits.SNAPSHOTS:,} snapshots")
    stops = sorted({checks.whole("a snapshot's step", step, 0) for step in given})
    size = len(stops) * design.n_weights
    checks.whole("snapshots * weights", size, 0, limits.SNAPSHOT_WEIGHTS)
    return stops
