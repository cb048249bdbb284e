"""Hand compiled code a nest of named tuples as one address.

Numba would copy every field into every call, which is slow to compile. Here the
fields lie in one array of 64-bit words, and ``record.field`` fetches the one it needs.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, lower_getattr_generic, unbox

from elman.engine import simd


class Constant(int):
    """A field whose value is compiled in. Each value needs code of its own."""


class Packed:
    """A record, ready to be an argument. It keeps alive all that it points to."""

    def __init__(self, record: tuple) -> None:
        self._numba_type_, words = _pack(record)
        self.record, self.words = record, np.array(words, np.int64)

    @property
    def address(self) -> int:
        return self.words.ctypes.data


class _Record(types.Type):
    def __init__(self, names: tuple, kinds: tuple, sizes: tuple) -> None:
        self.names, self.kinds, self.sizes = names, kinds, sizes
        super().__init__(f"Record{sha256(repr((names, kinds)).encode()).hexdigest()}")


_record_type = cache(_Record)
simd.store_as(_Record, lambda record: simd.INT64)


def _pack(value: Any) -> tuple[Any, Sequence[int]]:
    """Give a value's type and its words. An array becomes a bare pointer."""
    if isinstance(value, simd.Table):
        return value.kind, value.layout
    if isinstance(value, np.ndarray):
        item = types.uint8 if value.dtype == bool else from_dtype(value.dtype)
        return types.CPointer(item), [value.ctypes.data]
    if isinstance(value, float):
        return types.float64, [int(np.float64(value).view(np.int64))]
    if isinstance(value, Constant):
        return types.IntegerLiteral(int(value)), []
    if isinstance(value, int):
        return types.int64, [value]
    if not value:  # None, or an empty tuple, over which Numba cannot loop
        return types.none, []
    kinds, parts = zip(*map(_pack, value), strict=True)
    words = [word for part in parts for word in part]
    if hasattr(value, "_fields"):
        return _record_type(value._fields, kinds, tuple(map(len, parts))), words
    return types.UniTuple(kinds[0], len(kinds)), words


@unbox(_Record)
def _unbox(record: _Record, packed: Any, c: Any) -> NativeValue:
    address = c.pyapi.object_getattr_string(packed, "address")
    native = c.unbox(types.int64, address)
    c.pyapi.decref(address)
    return native


@infer_getattr
class _Fields(AttributeTemplate):
    key = _Record

    def generic_resolve(self, record: _Record, name: str) -> Any:  # type: ignore[override]
        return types.unliteral(record.kinds[record.names.index(name)])


@lower_getattr_generic(_Record)
def _get_field(context: Any, builder: Any, record: _Record, at: Any, name: str) -> Any:
    place = record.names.index(name)
    kind, offset = record.kinds[place], sum(record.sizes[:place])
    if kind == types.none:
        return context.get_dummy_value()
    if isinstance(kind, types.IntegerLiteral):
        return at.type(kind.literal_value)
    if isinstance(kind, _Record | simd.TableType):
        return builder.add(at, at.type(8 * offset))
    if isinstance(kind, types.UniTuple):
        starts = range(offset, offset + record.sizes[place], sum(kind.dtype.sizes))
        items = [builder.add(at, at.type(8 * start)) for start in starts]
        return context.make_tuple(builder, kind, items)
    word, wanted = simd.constant_at(builder, at, offset), context.get_value_type(kind)
    if isinstance(kind, types.CPointer):
        return builder.inttoptr(word, wanted)
    return builder.bitcast(word, wanted)


def constants(kind: Any) -> dict[str, int]:
    """Give the fields of a record's type that are compiled in."""
    if not isinstance(kind, _Record):
        return {}
    fields = zip(kind.names, kind.kinds, strict=True)
    return {name: k.literal_value for name, k in fields if isinstance(k, types.Literal)}
