"""Train networks on the kernel: with checked input, a progress bar and Ctrl-C."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product
from os import cpu_count
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from elman import checks, kernel, machine
from elman.textbook import Weights

if TYPE_CHECKING:
    from elman.network import SRN

# The default lock is a semaphore, which a worker stopped by Ctrl-C would leak.
tqdm.set_lock(RLock())

# Squashing units hide a blow-up: they saturate, and the weights stay finite.
LARGEST_WEIGHT = 1e4


class DivergenceError(ArithmeticError):
    """Training made the weights blow up. The network is left as it was."""


class Curve(NamedTuple):
    """The learning curve: the mean loss a step, in the blocks that end at ``steps``."""

    steps: np.ndarray
    loss: np.ndarray


NO_CURVE = Curve(np.zeros(0, int), np.zeros(0))


def fit_many(
    nets: Sequence["SRN"],
    inputs: Sequence[ArrayLike],
    targets: Sequence[ArrayLike],
    passes: int = 1,
    learning_rate: float | Sequence[float] = 0.1,
    momentum: float = 0.0,
    bptt: int = 1,
    *,
    context: ArrayLike | None = None,
    resets: ArrayLike | None = None,
    clip: float | None = None,
    snapshots: Iterable[int] = (),
    record_every: int | None = None,
    progress: bool = True,
) -> Sequence["SRN"]:
    """Fit alike networks, each on its own stream of the same length, on all cores.

    The options and the resulting bits are those of :meth:`.SRN.fit`. Tiny networks
    share the processor's vector registers, and so train several times faster.
    """
    if not 0 < len(nets) == len(inputs) == len(targets):
        raise ValueError("give one or more networks, with inputs and targets for each")
    first = nets[0]
    if any(net.options != first.options for net in nets):
        raise ValueError("the networks must have the same sizes and options")
    xs = [checks.stream("inputs", x, first.n_inputs, first.dtype) for x in inputs]
    ys = [_targets(y, first) for y in targets]
    n_steps = len(xs[0])
    if lengths := {len(stream) for stream in xs + ys} - {n_steps}:
        raise ValueError(
            f"inputs and targets must be equally long, not {n_steps} and {min(lengths)}"
        )
    n_total = checks.whole("passes", passes, 0) * n_steps
    every = max(-(-n_total // 200), 1) if record_every is None else record_every
    rule = machine.Rule(
        _rates(learning_rate, passes),
        checks.number("momentum", momentum, below=1),
        0.0 if clip is None else checks.number("clip", clip, low=1e-30),
        checks.whole("bptt", bptt, 1),
        checks.whole("record_every", every, 1),
    )
    stops = sorted({checks.whole("a snapshot's step", step, 0) for step in snapshots})
    if stops and stops[-1] > n_total:
        raise ValueError(f"no snapshot at step {stops[-1]}: training ends at {n_total}")
    shared = checks.context(context, first), checks.resets(resets, n_steps), rule

    lanes = machine.lanes_for(first) if len(nets) > 2 else 1

    def build(start: int) -> kernel.Machine:
        # The last network fills any spare lanes, so that one compiled width serves.
        team = [min(i, len(nets) - 1) for i in range(start, start + lanes)]
        members = [nets[i] for i in team], [xs[i] for i in team], [ys[i] for i in team]
        return machine.build(*members, *shared)

    # Built lazily, so that the first machines run while the others are laid out.
    machines: Iterable[kernel.Machine] = map(build, range(0, len(nets), lanes))
    history = []
    with progress_bar(n_total, progress) as bar:
        for goal in [*stops, n_total]:
            machines = advance(machines, goal, bar)
            seats = list(product(machines, range(lanes)))[: len(nets)]
            read = (machine.read_weights(home, lane, first) for home, lane in seats)
            history.append(list(map(_sound, read)))

    ends = np.minimum(np.arange(every, n_total + every, every), n_total)
    for i, (net, (home, lane)) in enumerate(zip(nets, seats, strict=True)):
        *earlier, net.weights = (weights[i] for weights in history)
        net.snapshots = dict(zip(stops, map(net.copy, earlier), strict=True))
        net.curve = Curve(
            ends, home.curve.values[:, 0, lane] / np.diff(ends, prepend=0)
        )
    return nets


def progress_bar(n_steps: int, wanted: bool) -> tqdm:
    """Make a bar that shows itself only on a terminal, and only on a long run."""
    hidden = None if wanted else True
    return tqdm(
        total=n_steps,
        unit="step",
        unit_scale=True,
        delay=1,
        leave=False,
        disable=hidden,
    )


def advance(
    machines: Iterable[kernel.Machine], goal: int, bar: tqdm
) -> list[kernel.Machine]:
    """Run the kernel in other threads, which leaves this one free to hear Ctrl-C."""
    pool, started, jobs = ThreadPoolExecutor(cpu_count()), [], []
    try:
        for one in machines:
            started.append(one)
            jobs.append(pool.submit(kernel.advance, one, goal))
        while wait(jobs, timeout=0.1).not_done:
            bar.update(sum(one.status[0] for one in started) // len(started) - bar.n)
        for job in jobs:
            job.result()
        return started
    except BaseException:
        for one in started:
            one.status[1] = 1
        raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _targets(values: ArrayLike, net: "SRN") -> np.ndarray:
    targets = checks.stream("targets", values, net.n_outputs, net.dtype)
    if targets.ndim == 2:
        if targets.min() < 0 or targets.max() > 1:
            raise ValueError("targets must lie between 0 and 1, as the outputs do")
        if net.output == "softmax" and not np.allclose(targets.sum(1), 1, atol=1e-3):
            raise ValueError("with softmax outputs, each row of targets must sum to 1")
    return targets


def _rates(learning_rate: Any, passes: int) -> np.ndarray:
    rates = checks.finite("learning_rate", learning_rate, float)
    if rates.shape not in ((), (passes,)) or (rates < 0).any():
        raise ValueError(
            "learning_rate must be a number, 0 or more, or one for each pass"
        )
    return np.full(passes, rates)


def _sound(weights: Weights) -> Weights:
    if not all((abs(w) < LARGEST_WEIGHT).all() for w in weights):
        raise DivergenceError(
            f"training diverged: a weight passed {LARGEST_WEIGHT:,.0f}; "
            "lower learning_rate or momentum, or set clip"
        )
    return weights
