"""Hand compiled code a nest of named tuples as one address.

Numba would copy every field into every call, which is slow to compile. Here the
fields lie in one array of 64-bit words, and ``record.field`` fetches the one it needs.
"""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.extending import lower_getattr_generic

from elman.engine import simd


class Constant(int):
    """A field whose value is compiled in. Each value needs code of its own."""


class Packed:
    """A record's type and address. It keeps alive all that it points to."""

    def __init__(self, record: tuple) -> None:
        self.kind, words = _pack(record)
        self.record, self.words = record, array("q", words)
        self.address, _ = self.words.buffer_info()

    def __setitem__(self, name: str, whole_number: int) -> None:
        self.words[self.kind.offsets[name]] = whole_number


class _Record(types.NamedTuple):
    def __init__(self, named_tuple: type, kinds: tuple, sizes: tuple) -> None:
        super().__init__(kinds, named_tuple)
        self.kinds, self.size = dict(zip(self.fields, kinds, strict=True)), sum(sizes)
        self.offsets = {name: sum(sizes[:k]) for k, name in enumerate(self.fields)}


simd.store_as(_Record, lambda record: simd.INT64)
_record_type: Any = cache(_Record)


def _pack(value: Any) -> tuple[Any, Sequence[int]]:
    """Give a value's type and its words. An array becomes a bare pointer."""
    if isinstance(value, simd.Grid):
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
        return _record_type(type(value), kinds, tuple(map(len, parts))), words
    return types.Tuple(kinds), words


@lower_getattr_generic(_Record)
def _field(context: Any, builder: Any, record: _Record, at: Any, name: str) -> Any:
    kind, offset = record.kinds[name], record.offsets[name]
    if kind == types.none:
        return context.get_dummy_value()
    if isinstance(kind, types.IntegerLiteral):
        return at.type(kind.literal_value)
    if isinstance(kind, _Record | simd.GridType):
        return builder.add(at, at.type(8 * offset))
    if isinstance(kind, types.Tuple | types.UniTuple):
        starts = accumulate([item.size for item in kind.types[:-1]], initial=offset)
        items = [builder.add(at, at.type(8 * start)) for start in starts]
        return context.make_tuple(builder, kind, items)
    word, wanted = simd.constant_at(builder, at, offset), context.get_value_type(kind)
    if isinstance(kind, types.CPointer):
        return builder.inttoptr(word, wanted)
    return builder.bitcast(word, wanted)
