"""Named tuples that kernels pass on by reference.

numba passes a tuple of arrays as dozens of separate numbers, and writes them all out at every call. That is slow to
compile. A *record* is a pointer to the tuple. A kernel can read its fields, but cannot unpack it or make one.
"""

from typing import Any, TypeVar

import numba
from numba import types
from numba.core.cgutils import alloca_once_value, gep_inbounds
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

Class = TypeVar("Class", bound=type)


class _Record(types.Type):
    """The numba type of a pointer to a named tuple."""

    def __init__(self, target: types.BaseNamedTuple):
        super().__init__(f"&{target}")
        self.target = target


def record(named_tuple: Class) -> Class:
    """Decorate a `NamedTuple`, so that kernels take it by reference."""

    @typeof_impl.register(named_tuple)
    def type_of(value: tuple, _context: Any) -> _Record:
        return _Record(types.BaseTuple.from_types([numba.typeof(field) for field in value], named_tuple))

    return named_tuple


@register_model(_Record)
def _model(manager: Any, kind: _Record) -> Any:
    return models.PrimitiveModel(manager, kind, manager.lookup(kind.target).get_value_type().as_pointer())


@unbox(_Record)
def _from_python(kind: _Record, value: Any, python: Any) -> NativeValue:
    """Put the tuple on the stack for as long as the kernel runs."""
    fields = python.unbox(kind.target, value)
    return NativeValue(alloca_once_value(python.builder, fields.value), fields.is_error, fields.cleanup)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = _Record

    def generic_resolve(self, kind: _Record, name: str) -> types.Type | None:
        return dict(zip(kind.target.fields, kind.target, strict=True)).get(name)


@lower_getattr_generic(_Record)
def _read_field(_context: Any, builder: Any, kind: _Record, pointer: Any, name: str) -> Any:
    field = builder.load(gep_inbounds(builder, pointer, 0, kind.target.fields.index(name)))
    field.set_metadata("invariant.load", builder.module.add_metadata([]))  # so that no loop reads it again
    return field
