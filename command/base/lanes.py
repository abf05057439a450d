"""Eight 32-bit integers at a time, for the few loops where numba's own vectoriser gives up.

Lanes take + - * & | << >> and comparisons, with each other or with an int. A comparison gives -1
in each lane where it holds, and 0 elsewhere. LLVM picks the instructions, on any processor.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, models, register_model

from command.base.jit import inline

LANES = 8
Lanes = Any  # as compiled code sees them

_INT, _BYTE = ir.IntType(32), ir.IntType(8)
_VECTOR = ir.VectorType(_INT, LANES)


class _LanesType(types.Type):
    pass


_TYPE = _LanesType("Lanes")


@register_model(_LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, _VECTOR)


def _vectors(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The arguments as Lanes; an int goes into every lane."""

    def spread(value: Any, kind: Any) -> Any:
        first = context.cast(builder, value, kind, types.int32)
        return builder.shuffle_vector(
            builder.insert_element(_VECTOR(None), first, _INT(0)), _VECTOR(None), _VECTOR(None)
        )

    pairs = zip(arguments, signature.args, strict=True)
    return [value if kind == _TYPE else spread(value, kind) for value, kind in pairs]


def _define(operation: Any, build: Callable[..., Any]) -> None:
    @infer_global(operation)
    class _Typing(AbstractTemplate):
        key = operation

        def generic(self, arguments: Any, keywords: Any) -> Any:
            return _TYPE(*arguments) if _TYPE in arguments else None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return build(builder, *_vectors(context, builder, signature, arguments))

    for pair in ((_LanesType, types.Any), (types.Integer, _LanesType)):
        lower_builtin(operation, *pair)(lower)


def _comparing(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(sign, a, b), _VECTOR)


for _operation, _build in {
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.ashr,
    operator.eq: _comparing("=="),
    operator.ne: _comparing("!="),
    operator.lt: _comparing("<"),
    operator.le: _comparing("<="),
    operator.gt: _comparing(">"),
    operator.ge: _comparing(">="),
}.items():
    _define(_operation, _build)


def _choosing(sign: str) -> Callable[..., Any]:
    def choose(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        a, b = _vectors(context, builder, signature, arguments)
        return builder.select(builder.icmp_signed(sign, a, b), a, b)

    return choose


def _address(context: Any, builder: Any, signature: Any, arguments: Any, checked: bool) -> Any:
    """Of an array's element. The arguments start with the array and a tuple of its indexes."""
    kind, index_kinds = signature.args[:2]
    array = context.make_array(kind)(context, builder, arguments[0])
    pairs = zip(cgutils.unpack_tuple(builder, arguments[1]), index_kinds, strict=True)
    indexes = [context.cast(builder, index, each, types.intp) for index, each in pairs]
    checked = checked and context.enable_boundscheck
    return cgutils.get_item_pointer(context, builder, kind, array, indexes, boundscheck=checked)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def _least(_: Any, a: Any, b: Any) -> Any:
    return _TYPE(a, b), _choosing("<")


@intrinsic
def _most(_: Any, a: Any, b: Any) -> Any:
    return _TYPE(a, b), _choosing(">")


@intrinsic
def _load(_: Any, array: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        stored = ir.VectorType(ir.IntType(array.dtype.bitwidth), LANES)
        address = _address(context, builder, signature, arguments, True)
        lanes = builder.load(builder.bitcast(address, stored.as_pointer()), align=1)
        return builder.sext(lanes, _VECTOR)

    return _TYPE(array, index), build


@intrinsic
def _store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, True)
        builder.store(arguments[2], builder.bitcast(address, _VECTOR.as_pointer()), align=1)
        return context.get_dummy_value()

    return (types.none(array, index, lanes), build) if array.dtype == types.int32 else None


@intrinsic
def _bits(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        signs = builder.icmp_signed("<", arguments[0], _VECTOR(None))
        return builder.zext(builder.bitcast(signs, _BYTE), ir.IntType(64))

    return types.int64(lanes), build


@intrinsic
def _smallest(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(builder, "llvm.vector.reduce.smin.v8i32", _INT, arguments[0])

    return types.int32(lanes), build


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, False)
        to_read_and_keep = (_INT(0), _INT(3), _INT(1))
        pointer = builder.bitcast(address, _BYTE.as_pointer())
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, *to_read_and_keep)
        return context.get_dummy_value()

    return types.none(array, index), build


least: Callable[[Lanes, Lanes], Lanes] = _least
most: Callable[[Lanes, Lanes], Lanes] = _most
smallest: Callable[[Lanes], int] = _smallest
# A bit for each lane in which a comparison held.
bits: Callable[[Lanes], int] = _bits
# These two reach seven elements beyond the index. A Bundle's blank arrays leave room for that.
load: Callable[[np.ndarray, tuple[int, ...]], Lanes] = _load
store: Callable[[np.ndarray, tuple[int, ...], Lanes], None] = _store
# Starts fetching an element that will soon be wanted. Any index is safe.
prefetch: Callable[[np.ndarray, tuple[int, ...]], None] = _prefetch

_CHOSEN = [[lane for lane in range(LANES) if byte >> lane & 1] for byte in range(1 << LANES)]
_PACKED = np.array([lanes + [0] * (LANES - len(lanes)) for lanes in _CHOSEN], np.int8)
_COUNTS = np.array([len(lanes) for lanes in _CHOSEN], np.int8)


@inline
def below_end(first: int, end: int) -> int:
    """The bits of the lanes, counted from `first`, that come before `end`."""
    return (1 << min(LANES, end - first)) - 1


@inline
def extend(listed: np.ndarray, count: int, first: int, chosen: int) -> int:
    """Lists `first` + each lane whose bit is set, with no branch. Returns the new count."""
    store(listed, (count,), load(_PACKED, (chosen, 0)) + first)
    return count + _COUNTS[np.uintp(chosen)]
