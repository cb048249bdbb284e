"""A ``range`` for compiled code that is a bare counter, as in C.

Numba's counts its items first, which hides from the optimiser that a loop runs once.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from elman.engine.simd import INT64


class _Counter(types.SimpleIteratorType): ...


COUNTER = _Counter("Counter", types.int64)


@register_model(_Counter)
class _Model(models.StructModel):
    def __init__(self, manager: Any, kind: _Counter) -> None:
        now, number = types.EphemeralPointer(types.int64), types.int64
        super().__init__(
            manager, kind, [("now", now), ("stop", number), ("step", number)]
        )


def count(*limits: int) -> range:
    """Stand for ``range`` in compiled code."""
    return range(*limits)


@type_callable(count)
def _type_count(context: Any) -> Any:
    def typer(first: Any, stop: Any = None, step: Any = None) -> _Counter:
        return COUNTER

    return typer


@lower_builtin(count, types.VarArg(types.Integer))
def _count(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    given = [INT64(0), *values] if len(values) == 1 else values
    first, stop, step = [*given, INT64(1)][:3]
    now = cgutils.alloca_once_value(builder, first)
    return cgutils.make_anonymous_struct(builder, [now, stop, step])


@lower_builtin("iternext", _Counter)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    place, stop, step = cgutils.unpack_tuple(builder, values[0], 3)
    now, rises = builder.load(place), builder.icmp_signed(">", step, INT64(0))
    below, above = (builder.icmp_signed(test, now, stop) for test in "<>")
    result.set_valid(builder.select(rises, below, above))
    result.yield_(now)
    builder.store(builder.add(now, step, flags=["nsw"]), place)
