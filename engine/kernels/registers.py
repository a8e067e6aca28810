"""A vector held whole in the processor's registers, for Numba kernels.

Numba's own loops learn a vector's width only as they run, and go to memory for every operation.
Here the width is part of the type: `shape` is any tuple with one item for each LANES numbers.
LLVM maps the lanes to AVX-512, AVX2 or NEON. Tables are float32, in C order, and padded to whole
lanes; nothing checks a row's number.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from ..arrays import LANES

_LINE = ir.VectorType(ir.FloatType(), LANES)
_INT = ir.IntType(32)
_FAST = ("fast",)


class Held(types.Type):  # type: ignore[misc]
    def __init__(self, lines: int) -> None:
        self.lines = lines
        super().__init__(f"Held({lines})")


@register_model(Held)
class _HeldModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, held: Held) -> None:
        super().__init__(manager, held, ir.ArrayType(_LINE, held.lines))


def _addresses(context: Any, builder: Any, kinds: Any, values: Any, lines: int) -> list[Any]:
    """Of each cache line in a row, given (table, row)."""
    table = context.make_array(kinds[0])(context, builder, values[0])
    row = context.cast(builder, values[1], kinds[1], types.intp)
    start = builder.gep(table.data, [builder.mul(row, row.type(lines * LANES))])
    first = builder.bitcast(start, _LINE.as_pointer())
    return [builder.gep(first, [_INT(line)], source_etype=_LINE) for line in range(lines)]


def _lines(builder: Any, held: Any) -> list[Any]:
    return [builder.extract_value(held, line) for line in range(held.type.count)]


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, arguments, fastmath=_FAST if result != ir.VoidType() else ())


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, table: Any, row: Any, shape: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lines = _addresses(context, builder, signature.args, values, len(shape))
        return cgutils.pack_array(builder, [builder.load(at, align=4, typ=_LINE) for at in lines])

    return Held(len(shape))(table, row, shape), emit


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, table: Any, row: Any, vector: Held) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        addresses = _addresses(context, builder, signature.args, values, vector.lines)
        for address, line in zip(addresses, _lines(builder, values[2]), strict=True):
            builder.store(line, address, align=4)

    return types.void(table, row, vector), emit


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, table: Any, row: Any, shape: Any) -> Any:
    """Start fetching a row that is about to be needed."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for address in _addresses(context, builder, signature.args, values, len(shape)):
            byte = builder.bitcast(address, cgutils.voidptr_t)
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), byte, _INT(1), _INT(3), _INT(1))

    return types.void(table, row, shape), emit


@intrinsic  # type: ignore[untyped-decorator]
def dot(_: Any, one: Held, other: Held) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        total = ir.Constant(_LINE, [0.0] * LANES)
        for a, b in zip(*(_lines(builder, held) for held in values), strict=True):
            total = builder.fadd(total, builder.fmul(a, b, flags=_FAST), flags=_FAST)
        single = ir.FloatType()
        return _call(builder, f"llvm.vector.reduce.fadd.v{LANES}f32", single, single(0), total)

    return types.float32(one, other), emit


@intrinsic  # type: ignore[untyped-decorator]
def plus(_: Any, vector: Held, times: Any, other: Held) -> Any:
    """vector + times × other"""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        first = builder.insert_element(_LINE(None), values[1], _INT(0))
        spread = builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))
        sums = [
            builder.fadd(a, builder.fmul(spread, b, flags=_FAST), flags=_FAST)
            for a, b in zip(_lines(builder, values[0]), _lines(builder, values[2]), strict=True)
        ]
        return cgutils.pack_array(builder, sums)

    return vector(vector, types.float32, other), emit
