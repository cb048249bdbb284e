"""Turn what a caller gives into clean values, or say what is wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, get_args, get_type_hints

import numpy as np

from elman import limits
from elman.engine.design import Design

_KINDS = get_type_hints(Design)
_WHOLE, _REAL = (int, np.integer), (float, Real)


class LimitError(ValueError):
    """A request is past one of the limits in :mod:`elman.limits`."""


def whole(name: str, value: Any, least: int, most: float = np.inf) -> int:
    """Check for a whole number, from ``least`` up to the limit ``most``."""
    if not isinstance(value, _WHOLE) or value < least:
        raise ValueError(
            f"{name} must be a whole number, {least} or more, not {value!r}"
        )
    if value > most:
        raise LimitError(f"{name} is {value:,}, and the limit is {most:,}")
    return int(value)


def number(name: str, value: Any, low: float = 0, below: float = np.inf) -> float:
    """Check for a finite number in the range ``[low, below)``."""
    if not (isinstance(value, _REAL) and low <= float(value) < below):
        raise ValueError(f"{name} must be a number in [{low}, {below}), not {value!r}")
    return float(value)


def choice(name: str, value: Any, *options: str) -> Any:
    """Check for one of the named options."""
    if value not in options:
        raise ValueError(f"{name} must be one of {options}, not {value!r}")
    return str(value)


def finite(name: str, values: Any, dtype: Any) -> np.ndarray:
    """Copy real numbers into an array, refusing NaN and infinity."""
    array = _array(name, values)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold numbers, not {array.dtype.name} values")
    if array.dtype != dtype:
        with np.errstate(over="ignore"):
            array = array.astype(dtype, order="C")
    else:
        array = array.copy()
    if np.count_nonzero(np.isfinite(array)) < array.size:  # far quicker than all()
        raise ValueError(f"{name} holds NaN or infinity")
    return array


def _array(name: str, values: Any) -> np.ndarray:
    try:
        return np.asarray(values)
    except ValueError:
        raise ValueError(
            f"{name} has rows of unequal length. If they are several streams, "
            "take them one at a time, or join them and give resets"
        ) from None


def stream(name: str, values: Any, n_units: int, dtype: Any) -> np.ndarray:
    """Give a stream as 1-D indices of one-hot rows, or as 2-D rows."""
    array = _array(name, values)
    if array.ndim and not len(array):
        raise ValueError(f"{name} is empty")
    if array.ndim == 1 and n_units == 1:
        array = array[:, None]
    if array.ndim == 1 and array.dtype.kind in "iu":
        if array.item(array.argmin()) < 0 or array.item(array.argmax()) >= n_units:
            outside = array[(array < 0) | (array >= n_units)]
            raise ValueError(
                f"{name} holds the index {outside[0]}, outside 0 to {n_units - 1}"
            )
        return np.ascontiguousarray(array, np.int32)
    if array.ndim != 2 or array.shape[1] != n_units:
        raise ValueError(
            f"{name} must be integer indices, or have the shape (steps, {n_units}); "
            f"got {array.dtype.name} values of shape {array.shape}"
        )
    if array.dtype.kind in "iu" and array.min() >= 0 and 1 < array.max() < n_units:
        raise ValueError(
            f"{name} could be {len(array)} streams of indices, or {len(array)} steps: "
            "take streams one at a time, or give the values of steps as floats"
        )
    return finite(name, array, dtype)


def flags(name: str, values: Any, n_steps: int, default: bool = False) -> np.ndarray:
    """Give one flag a step."""
    if values is None:
        array = np.empty(n_steps, bool)
        array.fill(default)  # far quicker than full()
        return array
    array = np.array(values)
    if array.shape != (n_steps,) or array.dtype != bool:
        raise ValueError(f"{name} must be {n_steps} booleans, one a step")
    return array


def context(values: Any, design: Design) -> Any:
    """Give the context to start from: one value a unit, or one for all."""
    if values is None:
        return design.initial_context
    array, size = finite("context", values, design.dtype), design.n_context
    if array.shape not in ((), (size,)):
        raise ValueError(f"context must have the shape ({size},), not {array.shape}")
    return array


def design(given: Mapping[str, Any]) -> Design:
    """Check the sizes and options of a network."""
    for name in given:
        if name not in _KINDS:
            raise TypeError(f"SRN() has no option {name!r}; it has {list(_KINDS)}")
    raw = Design(**given)
    for name in "activation", "output", "feedback":
        choice(name, getattr(raw, name), *get_args(_KINDS[name]))
    losses = ["squared", "cross_entropy"]
    if raw.output == "softmax":
        losses.remove("squared")
    clean = replace(
        raw,
        n_inputs=whole("n_inputs", raw.n_inputs, 1),
        n_hidden=whole("n_hidden", raw.n_hidden, 1, limits.HIDDEN),
        n_outputs=whole("n_outputs", raw.n_outputs, 1),
        before=_layers("before", raw.before),
        after=_layers("after", raw.after),
        loss=choice(f"loss for {raw.output}", raw.loss or losses[0], *losses),
        self_loop=number("self_loop", raw.self_loop, below=1),
        initial_context=number("initial_context", raw.initial_context, -1),
        biases=bool(raw.biases),
        dtype=choice("dtype", np.dtype(raw.dtype).name, "float32", "float64"),
    )
    whole("the number of weights", clean.n_weights, 1, limits.WEIGHTS)
    return clean


def _layers(name: str, sizes: Any) -> tuple[int, ...]:
    if not isinstance(sizes, Sequence | np.ndarray):
        raise ValueError(f"{name} must be a list of sizes, such as [10], not {sizes!r}")
    whole(f"the number of layers {name}", len(sizes), 0, limits.LAYERS)
    return tuple(whole(f"a size in {name}", n, 1, limits.HIDDEN) for n in sizes)
