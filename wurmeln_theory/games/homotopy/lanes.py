"""Eight floats that a kernel handles as one number.

A player's actions fit in eight lanes, but numba does not vectorise loops that short. `load` reads eight
neighbours from a flat float64 array, ``+ - * /`` work lane by lane (a plain float counts for every lane), and
`store` writes them back. LLVM maps this to whatever vector width the processor has; the results are the same.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _LanesType(types.Type):
    """The numba type of eight floats."""


_lanes = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """A pointer to the lanes that begin at ``array[at]``, where those are the first two `args`."""
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), _VECTOR.as_pointer())


def _spread(builder: Any, value: Any) -> Any:
    """`value` as lanes: a plain float is copied into each."""
    if value.type == _VECTOR:
        return value
    one = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))


@intrinsic
def load(_typing: Any, array: Any, at: Any) -> Any:
    """``array[at : at + 8]``"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=8)

    return _lanes(array, types.intp), emit


@intrinsic
def store(_typing: Any, array: Any, at: Any, value: Any) -> Any:
    """``array[at : at + 8] = value``"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(_spread(builder, args[2]), _address(context, builder, signature, args), align=8)

    return types.void(array, types.intp, value), emit


@intrinsic
def zeros(_typing: Any) -> Any:
    """Eight zeros, to start a sum."""
    return _lanes(), lambda *_: _VECTOR(None)


def _define(operation: Any, instruction: str) -> None:
    """Teach numba an arithmetic operator on lanes, as one LLVM instruction."""
    operands = [(_lanes, _lanes), (_lanes, types.float64), (types.float64, _lanes)]
    type_callable(operation)(lambda _context: lambda a, b: _lanes if (a, b) in operands else None)

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(_spread(builder, args[0]), _spread(builder, args[1]))

    for pair in operands:
        lower_builtin(operation, *pair)(emit)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
