"""Teach Numba to compute on a block of units at once.

A *block* holds a few neighbouring units, for one network or for several side by
side (the *lanes*). It is an LLVM vector: every operation is IEEE arithmetic,
element by element, in the order written. A CPU with wider registers is faster,
but cannot round differently. Nothing here knows about networks.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, from_dtype, types
from numba.extending import lower_builtin, models, register_model, type_callable

INT32, INT64 = ir.IntType(32), ir.IntType(64)
Code = Callable[..., Any]
type Block = Any
type Row = Any
intrinsic: Code = extending.intrinsic  # its own annotation counts the hidden argument


class Grid:
    """Memory that compiled code reads as ``grid[row][block]``.

    ``values`` has the axes row, unit and lane; its rows may overlap. With ``rows``,
    row ``t`` is ``values[rows[t]]``, so that a short grid can serve as a ring.
    """

    def __init__(
        self, values: np.ndarray, width: int = 1, rows: np.ndarray | None = None
    ) -> None:
        self.values, self.width = values, width
        self.rows = np.ascontiguousarray([] if rows is None else rows, np.int32)
        kind = GridType if rows is None else _ReorderedGridType
        self.kind = _grid_type(kind, values.dtype, width, values.shape[2])

    @property
    def layout(self) -> tuple[int, int, int]:
        """The values' address, the bytes from row to row, and the rows' address."""
        return self.values.ctypes.data, self.values.strides[0], self.rows.ctypes.data


class _Shaped(types.Type):
    def __init__(self, dtype: Any, width: int, lanes: int) -> None:
        self.shape = self.dtype, self.width, self.lanes = dtype, width, lanes
        self.size = width * lanes
        super().__init__(f"{type(self).__name__}{self.shape}")

    @property
    def vector(self) -> ir.VectorType:
        real = ir.FloatType() if self.dtype == types.float32 else ir.DoubleType()
        return ir.VectorType(real, self.size)


class _Block(_Shaped): ...


class _Row(_Shaped): ...


class GridType(_Shaped): ...


class _ReorderedGridType(GridType): ...


@cache
def _grid_type(kind: type, dtype: np.dtype, width: int, lanes: int) -> GridType:
    return kind(from_dtype(dtype), width, lanes)


def store_as(kind: type, storage: Callable[[Any], ir.Type]) -> None:
    """Tell Numba which LLVM type holds the values of one of our types."""
    register_model(kind)(lambda all, one: models.PrimitiveModel(all, one, storage(one)))


store_as(_Block, lambda block: block.vector)
store_as(_Row, lambda row: INT64)
for _kind in GridType, _ReorderedGridType:
    store_as(_kind, lambda grid: INT64)  # the address of its layout


def constant_at(builder: Any, address: Any, index: Any, kind: Any = INT64) -> Any:
    """Fetch an integer that never changes, so that a loop need fetch it only once."""
    index = INT64(index) if isinstance(index, int) else index
    array = builder.inttoptr(address, kind.as_pointer())
    value = builder.load(builder.gep(array, [index]))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


# Reading and writing


@type_callable(operator.getitem)
def _type_getitem(context: Any) -> Code:
    def typer(holder: Any, index: Any) -> Any:
        if isinstance(holder, GridType | _Row):
            kind = _Block if isinstance(holder, _Row) else _Row
            return kind(*holder.shape)(holder, types.int64)
        return None

    return typer


@type_callable(operator.setitem)
def _type_setitem(context: Any) -> Code:
    return lambda row, index, value: (
        types.void(row, types.int64, value) if isinstance(row, _Row) else None
    )


@lower_builtin(operator.getitem, GridType, types.Integer)
def _get_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    start, stride, rows = (constant_at(builder, values[0], k) for k in range(3))
    row = values[1]
    if isinstance(signature.args[0], _ReorderedGridType):
        row = builder.sext(constant_at(builder, rows, row, INT32), INT64)
    return builder.add(start, builder.mul(row, stride))


@lower_builtin(operator.getitem, _Row, types.Integer)
def _get_block(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(builder, signature.args[0], *values), align=4)


@lower_builtin(operator.setitem, _Row, types.Integer, types.Any)
def _set_block(context: Any, builder: Any, signature: Any, values: Any) -> None:
    row, _, given = signature.args
    block = _broadcast(context, builder, values[2], given, row)
    builder.store(block, _address(builder, row, *values[:2]), align=4)


def _address(builder: Any, row: _Row, start: Any, index: Any) -> Any:
    offset = builder.mul(index, INT64(row.size * row.dtype.bitwidth // 8))
    return builder.inttoptr(builder.add(start, offset), row.vector.as_pointer())


@intrinsic
def blocks(typer: Any, row: Any, like: Any) -> Any:
    """View a row in blocks as wide as another's."""
    return _Row(*like.shape)(row, like), lambda c, b, s, values: values[0]


@intrinsic
def numbers(typer: Any, row: Any) -> Any:
    """View a row as plain numbers: each lane of unit 0, then of unit 1, and so on."""
    pointer = row.vector.element.as_pointer()
    return types.CPointer(row.dtype)(row), lambda c, b, s, x: b.inttoptr(x[0], pointer)


@intrinsic
def is_zero(typer: Any, block: Any) -> Any:
    """Tell whether every number in a block is 0."""

    def test(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = ir.IntType(block.size)
        others = builder.fcmp_unordered("!=", values[0], block.vector(None))
        return builder.icmp_unsigned("==", builder.bitcast(others, bits), bits(0))

    return types.boolean(block), test


@intrinsic
def peek(typer: Any, pointer: Any) -> Any:
    """Read an integer that another thread may change."""
    return types.int64(pointer), lambda c, b, s, x: b.load_atomic(x[0], "monotonic", 8)


# Arithmetic


def _pick(builder: Any, value: Any, places: Any) -> Any:
    mask = ir.VectorType(INT32, len(places))(list(places))
    return builder.shuffle_vector(value, value, mask)


def _broadcast(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    """Stretch a number, or a single unit, over a whole block."""
    if isinstance(given, _Block):
        value = _pick(builder, value, [i % given.size for i in range(wanted.size)])
        return builder.fpext(value, wanted.vector)
    number = context.cast(builder, value, given, wanted.dtype)
    first = builder.insert_element(wanted.vector(None), number, INT32(0))
    return _pick(builder, first, [0] * wanted.size)


def _widest(a: Any, b: Any) -> _Block | None:
    found = [x for x in (a, b) if isinstance(x, _Block)]
    return max(found, key=lambda x: (x.width, x.dtype.bitwidth), default=None)


def _on_pairs(code: Code) -> Code:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pair = zip(values, signature.args, strict=True)
        wanted = signature.return_type
        return code(builder, *(_broadcast(context, builder, *x, wanted) for x in pair))

    return generate


def _on_one(code: Code, width: int | None = None) -> Any:
    def typed(typer: Any, block: Any) -> Any:
        result = _Block(block.dtype, width or block.width, block.lanes)
        return result(block), lambda c, builder, s, x: code(builder, x[0], block)

    return intrinsic(typed)


def _fold(builder: Any, code: Code, x: Any, size: int, lanes: int) -> Any:
    """Combine the units in each ``size`` numbers by halves: one order for any lanes."""
    while size > lanes:
        size //= 2
        lower = [i for i in range(x.type.count) if i // size % 2 == 0]
        upper = [i + size for i in lower]
        x = code(builder, _pick(builder, x, lower), _pick(builder, x, upper))
    return x


def _across_units(code: Code) -> Any:
    return _on_one(lambda ir, x, block: _fold(ir, code, x, block.size, block.lanes), 1)


@intrinsic
def totals(typer: Any, blocks: Any, like: Any) -> Any:
    """Give the ``total`` of each of several blocks, which lie joined in one."""

    def fold(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _fold(builder, ir.IRBuilder.fadd, values[0], like.size, like.lanes)

    result = _Block(like.dtype, blocks.width // like.width, like.lanes)
    return result(blocks, like), fold


def _chooser(comparison: str) -> Code:
    return lambda ir, a, b: ir.select(ir.fcmp_ordered(comparison, a, b), a, b)


def _llvm(name: str) -> Any:
    def call(builder: Any, x: Any, block: _Block) -> Any:
        full_name = f"llvm.{name}.v{block.size}f{block.dtype.bitwidth}"
        kind = ir.FunctionType(x.type, [x.type])
        function = builder.module.declare_intrinsic(full_name, fnty=kind)
        return builder.call(function, [x])

    return _on_one(call)


def _exponent_field(block: _Block) -> tuple[Any, Any, Any]:
    """Give the integer type of a block's bits, and its exponent's place and bias."""
    info = np.finfo(str(block.dtype))
    integers = ir.VectorType(ir.IntType(info.bits), block.size)
    return integers, integers(int(info.nmant)), integers(int(info.maxexp) - 1)


def _power_of_two(builder: Any, n: Any, block: _Block) -> Any:
    integers, place, bias = _exponent_field(block)
    field = builder.add(builder.fptosi(n, integers), bias)
    return builder.bitcast(builder.shl(field, place), block.vector)


def _binary_exponent(builder: Any, x: Any, block: _Block) -> Any:
    integers, place, bias = _exponent_field(block)
    field = builder.lshr(builder.bitcast(x, integers), place)
    return builder.sitofp(builder.sub(field, bias), block.vector)


def _flush(builder: Any, x: Any, block: _Block) -> Any:
    integers = _exponent_field(block)[0]
    infinity = builder.bitcast(block.vector(np.inf), integers)  # all exponent, no more
    field = builder.and_(builder.bitcast(x, integers), infinity)
    is_tiny = builder.icmp_unsigned("==", field, integers(0))
    return builder.select(is_tiny, block.vector(None), x)


_OPERATORS: dict[Any, Code] = {
    operator.add: ir.IRBuilder.fadd,
    operator.iadd: ir.IRBuilder.fadd,
    operator.sub: ir.IRBuilder.fsub,
    operator.mul: ir.IRBuilder.fmul,
    operator.truediv: ir.IRBuilder.fdiv,
    max: _chooser(">"),
    min: _chooser("<"),
}
for _operator, _code in _OPERATORS.items():
    type_callable(_operator)(lambda context: _widest)
    for _pair in (_Block, _Block), (_Block, types.Number), (types.Number, _Block):
        lower_builtin(_operator, *_pair)(_on_pairs(_code))

total = _across_units(ir.IRBuilder.fadd)
largest = _across_units(_chooser(">"))
zeros_like = _on_one(lambda builder, x, block: block.vector(None))
nearest_integer = _llvm("rint")
sqrt = _llvm("sqrt")
power_of_two = _on_one(_power_of_two)
binary_exponent = _on_one(_binary_exponent)
flush_denormals = _on_one(_flush)


@intrinsic
def is_double(typer: Any, block: Any) -> Any:
    """Tell, at compile time, whether a block holds float64."""
    answer = block.dtype == types.float64
    return types.boolean(block), lambda *_: ir.IntType(1)(answer)
