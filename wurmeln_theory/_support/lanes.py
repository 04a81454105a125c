"""Eight floats that a kernel handles as one number, and blocks of six rows of them.

A player's actions fit in eight *lanes*, but numba does not vectorise loops that short. `load` reads eight neighbours
from a flat array, ``+ - * /``, `abs`, `min` and `max` work lane by lane, and `store` writes them back. A *block* is
six rows of lanes, one for each action of another player, which the processor can keep in its registers.

The left operand sets the shape and the precision of a result. A plain number counts for every lane.
LLVM maps all this to whatever vector width the processor has. The results are the same, except that a processor
with no fused multiply-add rounds `multiply_add` and `weighted_sum` twice.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from llvmlite.ir import IRBuilder as Builder
from numba import types
from numba.core.cgutils import get_or_insert_function, pack_array, unpack_tuple
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
ROWS = 6

Combine = Callable[[Builder, ir.Value, ir.Value], ir.Value]

_INDEX = ir.IntType(32)


class _Lanes(types.Type):
    """The numba type of some rows of eight floats."""

    def __init__(self, dtype: types.Float, rows: int = 1):
        super().__init__(f"lanes({dtype}, {rows})")
        self.dtype = dtype
        self.rows = rows
        self.vector = ir.VectorType(ir.FloatType() if dtype.bitwidth == 32 else ir.DoubleType(), LANES)


@register_model(_Lanes)
def _model(manager: Any, kind: _Lanes) -> Any:
    return models.PrimitiveModel(manager, kind, ir.ArrayType(kind.vector, kind.rows))


def _shuffled(builder: Builder, vector: ir.Value, order: list[int]) -> ir.Value:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, LANES)(order))


def _spread(builder: Builder, number: ir.Value) -> ir.Value:
    first = builder.insert_element(ir.VectorType(number.type, LANES)(None), number, _INDEX(0))
    return _shuffled(builder, first, [0] * LANES)


def _rows_as(kind: _Lanes, builder: Builder, value: ir.Value) -> list[ir.Value]:
    """The rows of `value`, which is lanes or a plain float, in the shape and the precision of `kind`."""
    is_lanes = isinstance(value.type, ir.ArrayType)
    rows = unpack_tuple(builder, value) if is_lanes else [_spread(builder, value)]
    # Neither conversion changes a row that has the right precision already.
    convert = builder.fptrunc if kind.dtype.bitwidth == 32 else builder.fpext
    return [convert(row, kind.vector) for row in rows] * (kind.rows // len(rows))


def _pointers(kind: _Lanes, context: Any, builder: Builder, signature: Any, args: Any) -> list[ir.Value]:
    """Where each row lies, if `args` begin with an array, a place in it and, for a block, the stride of the rows."""
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    pointers = [builder.gep(data, [args[1]])]
    while len(pointers) < kind.rows:
        pointers.append(builder.gep(pointers[-1], [args[2]]))
    return pointers


def _emit_load(context: Any, builder: Builder, signature: Any, args: Any) -> ir.Value:
    kind = signature.return_type
    pointers = _pointers(kind, context, builder, signature, args)
    rows = [builder.load(builder.bitcast(at, kind.vector.as_pointer()), align=4) for at in pointers]
    return pack_array(builder, rows)


def _emit_store(rows: int, context: Any, builder: Builder, signature: Any, args: Any) -> None:
    kind = _Lanes(signature.args[0].dtype, rows)
    pointers = _pointers(kind, context, builder, signature, args)
    for at, row in zip(pointers, _rows_as(kind, builder, args[-1]), strict=True):
        builder.store(row, builder.bitcast(at, kind.vector.as_pointer()), align=4)


@intrinsic
def load(_typing: Any, array: Any, at: Any) -> Any:
    """``array[at : at + 8]``"""
    return _Lanes(array.dtype)(array, types.intp), _emit_load


@intrinsic
def store(_typing: Any, array: Any, at: Any, value: Any) -> Any:
    """``array[at : at + 8] = value``"""
    return types.void(array, types.intp, value), lambda *call: _emit_store(1, *call)


@intrinsic
def load_block(_typing: Any, array: Any, at: Any, stride: Any) -> Any:
    """The block whose row k is ``load(array, at + k * stride)``."""
    return _Lanes(array.dtype, ROWS)(array, types.intp, types.intp), _emit_load


@intrinsic
def store_block(_typing: Any, array: Any, at: Any, stride: Any, block: Any) -> Any:
    """Put a block where `load_block` finds it."""
    return types.void(array, types.intp, types.intp, block), lambda *call: _emit_store(ROWS, *call)


@intrinsic
def as_column(_typing: Any, lanes: Any) -> Any:
    """The block whose row k is filled with lane k."""

    def emit(_context: Any, builder: Builder, _signature: Any, args: Any) -> ir.Value:
        vector = builder.extract_value(args[0], 0)
        return pack_array(builder, [_shuffled(builder, vector, [row] * LANES) for row in range(ROWS)])

    return _Lanes(lanes.dtype, ROWS)(lanes), emit


@intrinsic
def without(_typing: Any, lanes: Any, lane: Any) -> Any:
    """The same lanes, but with 0 in the one numbered `lane`, if there is such a one."""

    def emit(_context: Any, builder: Builder, _signature: Any, args: Any) -> ir.Value:
        numbers = ir.VectorType(args[1].type, LANES)(list(range(LANES)))
        kept = builder.icmp_signed("!=", numbers, _spread(builder, args[1]))
        return pack_array(
            builder, [builder.select(kept, builder.extract_value(args[0], 0), lanes.vector(None))]
        )

    return lanes(lanes, types.intp), emit


@intrinsic
def picked(_typing: Any, lanes: Any, numbers: Any, at: Any) -> Any:
    """``lanes[numbers[at : at + 8] % 8]``"""

    def emit(context: Any, builder: Builder, _signature: Any, args: Any) -> ir.Value:
        place = builder.gep(context.make_array(numbers)(context, builder, args[1]).data, [args[2]])
        vector = ir.VectorType(place.type.pointee, LANES)
        order = builder.and_(
            builder.load(builder.bitcast(place, vector.as_pointer()), align=4), vector(LANES - 1)
        )
        source = builder.extract_value(args[0], 0)
        result = lanes.vector(None)
        for lane in map(_INDEX, range(LANES)):
            number = builder.extract_element(source, builder.extract_element(order, lane))
            result = builder.insert_element(result, number, lane)
        return pack_array(builder, [result])

    return lanes(lanes, numbers, types.intp), emit


@intrinsic
def zeros(_typing: Any, array: Any) -> Any:
    """Eight zeros in the precision of `array`, to start a sum."""
    kind = _Lanes(array.dtype)
    return kind(array), lambda *_: ir.ArrayType(kind.vector, 1)(None)


def _call(builder: Builder, name: str, *vectors: ir.Value) -> ir.Value:
    """Call one of LLVM's own functions of vectors."""
    kind = vectors[0].type
    name = f"llvm.{name}.v{LANES}{kind.element.intrinsic_name}"
    function = get_or_insert_function(builder.module, ir.FunctionType(kind, [kind] * len(vectors)), name)
    return builder.call(function, vectors)


@intrinsic
def multiply_add(_typing: Any, one: Any, other: Any, plus: Any) -> Any:
    """``one * other + plus``, in one instruction if the processor has it."""

    def emit(_context: Any, builder: Builder, _signature: Any, args: Any) -> ir.Value:
        operands = [_rows_as(one, builder, value) for value in args]
        return pack_array(builder, [_call(builder, "fmuladd", *row) for row in zip(*operands, strict=True)])

    return one(one, other, plus), emit


@intrinsic
def weighted_sum(_typing: Any, block: Any, weights: Any, plus: Any) -> Any:
    """The sum of the rows of ``block * weights``, and of `plus`."""
    kind = _Lanes(block.dtype)

    def emit(_context: Any, builder: Builder, _signature: Any, args: Any) -> ir.Value:
        (sums,) = _rows_as(kind, builder, args[2])
        for pair in zip(unpack_tuple(builder, args[0]), _rows_as(block, builder, args[1]), strict=True):
            sums = _call(builder, "fmuladd", *pair, sums)
        return pack_array(builder, [sums])

    return kind(block, weights, plus), emit


def _larger(builder: Builder, one: ir.Value, other: ir.Value) -> ir.Value:
    return builder.select(builder.fcmp_ordered(">", one, other), one, other)


def _smaller(builder: Builder, one: ir.Value, other: ir.Value) -> ir.Value:
    return builder.select(builder.fcmp_ordered("<", one, other), one, other)


def _reduction(combine: Combine) -> Any:
    """A function from lanes to one float. It folds them in half, three times."""

    def emit(_context: Any, builder: Builder, _signature: Any, args: Any) -> ir.Value:
        vector = builder.extract_value(args[0], 0)
        for half in (4, 2, 1):
            vector = combine(builder, vector, _shuffled(builder, vector, [k ^ half for k in range(LANES)]))
        return builder.extract_element(vector, _INDEX(0))

    return intrinsic(lambda _typing, lanes: (lanes.dtype(lanes), emit))


total = _reduction(Builder.fadd)
largest = _reduction(_larger)
least = _reduction(_smaller)


def _define(operation: Callable[..., Any], combine: Combine) -> None:
    """Teach numba an operation on lanes and lanes, or on lanes and a float in either order."""

    def result(one: Any, other: Any) -> _Lanes | None:
        return next((kind for kind in (one, other) if isinstance(kind, _Lanes)), None)

    def emit(_context: Any, builder: Builder, signature: Any, args: Any) -> ir.Value:
        ones, others = [_rows_as(signature.return_type, builder, value) for value in args]
        return pack_array(builder, [combine(builder, *pair) for pair in zip(ones, others, strict=True)])

    type_callable(operation)(lambda _context: result)
    for operands in (_Lanes, _Lanes), (_Lanes, types.Float), (types.Float, _Lanes):
        lower_builtin(operation, *operands)(emit)


_define(operator.add, Builder.fadd)
_define(operator.iadd, Builder.fadd)
_define(operator.sub, Builder.fsub)
_define(operator.mul, Builder.fmul)
_define(operator.truediv, Builder.fdiv)
_define(max, _larger)
_define(min, _smaller)


@type_callable(abs)
def _type_abs(_context: Any) -> Any:
    return lambda kind: kind if isinstance(kind, _Lanes) else None


@lower_builtin(abs, _Lanes)
def _emit_abs(_context: Any, builder: Builder, _signature: Any, args: Any) -> ir.Value:
    return pack_array(builder, [_call(builder, "fabs", row) for row in unpack_tuple(builder, args[0])])
