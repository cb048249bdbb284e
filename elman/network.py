"""The simple recurrent network."""

import os
from collections.abc import Iterable, KeysView, Mapping, Sequence, Set
from copy import copy, deepcopy
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from elman import checks, model_file, running, training
from elman.engine.design import Design, State
from elman.files import write_atomically
from elman.running import Trace
from elman.seeds import generator
from elman.textbook import Weights

__all__ = ["SRN", "Trace"]


class SRN:
    """A simple recurrent network: ``h = g(W x + U context + b)``, ``y = f(V h + c)``.

    The weights ``W``, ``U``, ``V``, ``b`` and ``c`` can be read and assigned.
    The sizes and options can be read, as ``net.n_hidden``, and never change.

    :param seed: Fixes the initial weights, uniform within ``±weight_range``.
    :param weight_range: One number, or a dict with one for each name of weights.
    :param before: The sizes of any feed-forward layers between the inputs and the
        recurrent layer. Their weights and biases are ``B1``, ``b1``, ``B2`` and so on.
    :param after: The same between the recurrent layer and the outputs, with ``A1``,
        ``a1`` and so on. ``W`` leads to the recurrent layer, and ``V`` to the outputs.
    :param activation: The units of every hidden layer, ``"logistic"`` (the default)
        or ``"tanh"``.
    :param output: ``"logistic"`` (the default) or ``"softmax"``.
    :param loss: ``"squared"`` (half the summed squared error; the default for
        logistic outputs) or ``"cross_entropy"`` (always, for softmax).
    :param feedback: What the context holds. ``"hidden"``: the last hidden state
        (Elman; the default). ``"output"``: the last output, plus ``self_loop`` times
        the last context (Jordan). ``"none"``: nothing, and ``U`` has no columns.
    :param self_loop: The share of itself that Jordan's context keeps, 0.5 by default.
    :param initial_context: Each context unit's value at the start and at a reset,
        0.5 by default.
    :param biases: If false, ``b`` and ``c`` stay at zero.
    :param dtype: ``"float32"`` (the default) or ``"float64"``.
    """

    W: np.ndarray
    U: np.ndarray
    V: np.ndarray
    b: np.ndarray
    c: np.ndarray
    design: Design
    is_loaded = False

    if TYPE_CHECKING:  # the design's fields are the network's too

        def __getattr__(self, name: str) -> Any: ...

    def __init__(
        self,
        n_inputs: int,
        n_hidden: int,
        n_outputs: int,
        seed: int = 0,
        *,
        weight_range: float | Mapping[str, float] = 0.5,
        **options: Any,
    ) -> None:
        sizes = {"n_inputs": n_inputs, "n_hidden": n_hidden, "n_outputs": n_outputs}
        design = checks.design(sizes | options)
        self._begin(design, _random_weights(design, seed, weight_range))

    def _begin(self, design: Design, weights: Iterable[ArrayLike]) -> None:
        vars(self).update(asdict(design), design=design)
        self.weights = weights
        self.vocabulary: list[str] | None = None
        """The symbol that each input unit stands for, if you say; saved with it."""
        self.notes: dict[str, Any] = {}
        """Anything else to save with the network. It must be fit for JSON."""
        self.origin: tuple[int, Any] | None = None
        """The seed and settings, if an experiment made the network. Not saved."""
        self.ending: State | None = None
        """The ``context`` and ``velocity`` that the latest ``fit`` left. Not saved."""
        self._make_curve = training.NO_CURVE  # most short fits never need theirs
        self.snapshots: dict[int, SRN] = {}
        """Copies of the network during the latest ``fit``, by step."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "design" or name in Design.__dataclass_fields__:
            raise AttributeError(f"{name} cannot change: make a new SRN with it")
        if name in self.design.shapes:
            value = self._checked(name, value)
        if name == "vocabulary" and value is not None:
            value = _vocabulary(value)
        super().__setattr__(name, value)

    def _checked(self, name: str, value: ArrayLike) -> np.ndarray:
        array, shape = checks.finite(name, value, self.dtype), self.design.shapes[name]
        if array.shape != shape:
            raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
        if array.ndim == 1 and not self.biases and array.any():
            raise ValueError(f"{name} must be zero in a network with biases=False")
        return array

    def __repr__(self) -> str:
        shown = [name for name in ("before", "after") if getattr(self, name)]
        shown += ["activation", "output", "loss", "feedback"]
        options = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"SRN({self.n_inputs}, {self.n_hidden}, {self.n_outputs}, {options})"

    @cached_property
    def curve(self) -> training.Curve:
        """The learning curve of the latest ``fit``."""
        return self._make_curve()

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that make another network of this kind."""
        return asdict(self.design)

    @property
    def weights(self) -> Any:
        """A copy of ``(W, U, V, b, c)``. Assign to it to set them all.

        With more layers it goes on: ``B1, b1, B2, b2, ..., A1, a1, ...``.
        """
        arrays = [self._checked(n, getattr(self, n)) for n in self.design.shapes]
        return tuple(arrays) if self.before or self.after else Weights(*arrays)

    @weights.setter
    def weights(self, weights: Iterable[ArrayLike]) -> None:
        pairs = zip(self.design.shapes, weights, strict=True)
        vars(self).update({name: self._checked(name, w) for name, w in pairs})

    def own_weights(self) -> list[np.ndarray]:
        """Give the arrays themselves, for the engine to copy and check.

        :meta private:
        """
        if not self.biases:  # which the engine would take on trust to be zero
            return list(self.weights)
        return [getattr(self, name) for name in self.design.shapes]

    @property
    def n_parameters(self) -> int:
        """The number of weights that learn."""
        return sum(w.size for w in self.weights if self.biases or w.ndim == 2)

    def copy(self, weights: Iterable[ArrayLike] | None = None) -> Self:
        """Make an independent network with the same weights, or with those given."""
        twin = copy(self)
        twin._make_curve, twin.snapshots = training.NO_CURVE, {}
        vars(twin).pop("curve", None)
        twin.weights = self.weights if weights is None else weights
        twin.ending = self.ending if weights is None else None
        twin.vocabulary, twin.notes = self.vocabulary, deepcopy(self.notes)
        return twin

    def fit(
        self,
        inputs: ArrayLike,
        targets: ArrayLike,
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
    ) -> Self:
        """Learn from a stream, going on from the present weights.

        ``inputs`` and ``targets`` have one row a step. A 1-D integer array means
        one-hot rows; for a layer of one unit, a 1-D array means its values. If
        training diverges or is interrupted, the network stays as it was.

        :param passes: The context carries over from one pass to the next.
        :param learning_rate: One rate, or one for each pass.
        :param bptt: The steps in a segment. Each segment makes one update, from its
            summed gradient, and also ends at a reset and at the end of a pass.
            1 is Elman's rule; a large number is full backpropagation through time.
        :param context: The context to start from, instead of ``initial_context``.
        :param resets: One boolean a step: reset the context before this step?
        :param counted: One boolean a step: does this step's target count? If not, it
            gives no error, though momentum and later steps may still move the weights.
        :param resume: Go on with the context and momentum that the last ``fit`` left.
            Two fits then equal one, if the first ends where a segment would. A file
            holds neither, so a network that has just been loaded refuses.
        :param clip: Shrink any segment's gradient that is longer than this.
        :param snapshots: Counts of steps after which (at the end of that segment)
            to keep a copy of the network in ``snapshots``.
        :param record_every: The steps in each point of ``curve``. By default it
            has 200 points.
        :param progress: If false, show no progress bar even on a terminal.
        """
        training.fit_many(
            [self],
            [inputs],
            [targets],
            passes,
            learning_rate,
            momentum,
            bptt,
            context=context,
            resets=resets,
            counted=counted,
            resume=resume,
            clip=clip,
            snapshots=snapshots,
            record_every=record_every,
            progress=progress,
        )
        return self

    def run(
        self,
        inputs: ArrayLike,
        *,
        context: ArrayLike | None = None,
        resets: ArrayLike | None = None,
        outputs: bool = True,
    ) -> Trace:
        """Read a stream without learning. The arguments are those of :meth:`fit`.

        :param outputs: If false, only the states are computed, and the trace's
            ``outputs`` have no columns. That spares a wide network's time and memory.
        """
        xs = checks.stream("inputs", inputs, self.n_inputs, self.dtype)
        start = checks.context(context, self.design)
        flags = checks.flags("resets", resets, len(xs))
        runner = running.listener(self.design, self.own_weights(), xs.ndim)
        trace = running.listen(runner, xs, flags, start, bool(outputs))
        runner.give_back()
        return trace

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the options, weights, vocabulary and notes to a NumPy ``.npz`` file.

        A file that exists is replaced only if you say ``overwrite=True``.
        """
        write_atomically(path, self.to_bytes(), overwrite)

    def to_bytes(self) -> bytes:
        """Give the contents of the file that :meth:`save` would write."""
        header = {
            "options": self.options,
            "vocabulary": self.vocabulary,
            "notes": self.notes,
        }
        arrays = dict(zip(self.design.shapes, self.weights, strict=True))
        return model_file.pack(header, arrays)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a network that :meth:`save` wrote. No code in the file is run."""
        with model_file.opened(path) as (header, archive):
            design = checks.design(header["options"])
            net = cls.__new__(cls)
            net._begin(design, model_file.arrays(archive, design.shapes))
            net.vocabulary, net.is_loaded = header["vocabulary"], True
            net.notes = dict(header.get("notes", {}))
            return net


def _random_weights(design: Design, seed: int, ranges: Any) -> list[np.ndarray]:
    rng, weights = generator(seed, "weights"), []
    for name, shape in design.shapes.items():
        if len(shape) == 1 and not design.biases:
            weights.append(np.zeros(shape))
            continue
        spread = ranges.get(name) if isinstance(ranges, Mapping) else ranges
        spread = checks.number(f"weight_range of {name}", spread)
        weights.append(spread * (2 * rng.random(shape) - 1))
    return weights


def _vocabulary(symbols: Any) -> list[str]:
    if isinstance(symbols, Mapping | Set) and not isinstance(symbols, KeysView):
        raise TypeError(
            "vocabulary must list the symbols in the order of their units, "
            f"which a {type(symbols).__name__} leaves in doubt"
        )
    return [one.item() if isinstance(one, np.generic) else one for one in symbols]
