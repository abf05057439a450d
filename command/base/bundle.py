"""Passes many arrays to compiled code as one pointer.

A tuple of arrays is copied field by field at every call, which is slow both to compile and to
run. A Bundle keeps a table of its arrays' addresses and shapes, and `bundle.name` in a kernel
reads that table.
"""

import hashlib
import itertools
import math
import operator
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, models, register_model, unbox

# For each array: its dtype and its number of dimensions. With none, it is a single record.
Layout = Mapping[str, tuple[np.dtype[Any], int]]

_WORD = ir.IntType(64)
_ENTRY = 4  # words in the table for each array: its address, and up to three dimensions
_LINE = 64  # bytes in a cache line


def blank_arrays(
    wanted: Mapping[str, tuple[Sequence[int], Any]],
) -> dict[str, np.ndarray[Any, Any]]:
    """Zeroed arrays by shape and dtype, each on a cache line, with a spare line after it.

    They share one block of memory, so that the system can back it with huge pages.
    """
    sizes = [math.prod(shape) * np.dtype(dtype).itemsize for shape, dtype in wanted.values()]
    rooms = [(size // _LINE + 2) * _LINE for size in sizes]
    block = np.zeros(sum(rooms) + _LINE, np.uint8)
    starts = itertools.accumulate(rooms, initial=-block.ctypes.data % _LINE)
    return {
        name: np.ndarray(shape, dtype, block, start)
        for (name, (shape, dtype)), start in zip(wanted.items(), starts, strict=False)
    }


class _Unwrapped(types.Array):
    """An array whose negative indexes do not count from the end, which saves a test on each."""

    def __init__(self, dtype: Any, ndim: int, layout: str) -> None:
        super().__init__(dtype, ndim, layout, name=f"unwrapped({dtype}, {ndim}d)")

    @property
    def key(self) -> Any:
        return "unwrapped", self.dtype, self.ndim

    def plain(self) -> Any:
        return types.Array(self.dtype, self.ndim, self.layout)


class BundleType(types.Type):
    def __init__(self, layout: Layout) -> None:
        self.layout = dict(layout)
        self.index = {name: index for index, name in enumerate(layout)}
        described = repr([(name, dtype.descr, dims) for name, (dtype, dims) in layout.items()])
        super().__init__(f"Bundle{hashlib.sha256(described.encode()).hexdigest()[:12]}")

    def member(self, name: str) -> Any:
        dtype, dimensions = self.layout[name]
        element = numba.from_dtype(dtype)
        return _Unwrapped(element, dimensions, "C") if dimensions else element


class Bundle:
    """Subclasses set `_numba_type_`. Assigning an array to a member's name rebinds it."""

    _numba_type_: BundleType
    _leader: tuple["Bundle", np.ndarray[Any, Any]]

    def __init__(self) -> None:
        self._table = np.zeros((len(self._numba_type_.layout), _ENTRY), np.int64)
        self._bindings = 0
        self._address = self._table.ctypes.data
        self.arrays: dict[str, np.ndarray[Any, Any]] = {}

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._numba_type_.layout:
            value = self._bind(name, value)
        object.__setattr__(self, name, value)

    def but_for(self, own: Mapping[str, np.ndarray[Any, Any]]) -> Self:
        """A bundle in which kernels find these arrays, and this one's for the rest."""
        twin = type(self)()
        for name, array in own.items():
            setattr(twin, name, array)
        twin._bindings = 0
        twin._leader = self, np.array([[name not in own] for name in self._numba_type_.layout])
        return twin

    def follow(self) -> None:
        """Catches up with any rebinding in the bundle whose `but_for` made this one."""
        leader, borrowed = self._leader
        if self._bindings != leader._bindings:
            np.copyto(self._table, leader._table, where=borrowed)
            self._bindings = leader._bindings

    def __reduce__(self) -> Any:
        raise TypeError("a copied bundle would point at the original's arrays")

    def _bind(self, name: str, array: np.ndarray[Any, Any]) -> Any:
        dtype, dimensions = self._numba_type_.layout[name]
        if array.dtype != dtype or array.ndim != dimensions or not array.flags.c_contiguous:
            raise TypeError(f"{name} must be a contiguous {dimensions}-dimensional array")
        self.arrays[name] = array
        self._bindings += 1
        entry = self._table[self._numba_type_.index[name]]
        entry[: 1 + dimensions] = (array.ctypes.data, *array.shape)
        return array if dimensions else array[()]


@register_model(BundleType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, bundle_type: BundleType) -> None:
        super().__init__(manager, bundle_type, _WORD.as_pointer())


register_model(_Unwrapped)(models.ArrayModel)


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(each) for each in index])
    return types.uintp if isinstance(index, types.Integer) else index


def _index_without_wrapping(operation: Any, *value: Any) -> None:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, index, *rest = signature.args
        unsigned = context.cast(builder, arguments[1], index, _unsigned(index))
        plain = signature.return_type(array.plain(), _unsigned(index), *rest)
        function = context.get_function(operation, plain)
        return function(builder, (arguments[0], unsigned, *arguments[2:]))

    for index in (types.Integer, types.BaseTuple):
        lower_builtin(operation, _Unwrapped, index, *value)(lower)


_index_without_wrapping(operator.getitem)
_index_without_wrapping(operator.setitem, types.Any)


@infer_getattr
class _Members(AttributeTemplate):
    key = BundleType

    def generic_resolve(self, bundle_type: BundleType, name: str) -> Any:
        return bundle_type.member(name) if name in bundle_type.layout else None


@lower_getattr_generic(BundleType)
def _read_member(context: Any, builder: Any, bundle_type: BundleType, table: Any, name: str) -> Any:
    def word(offset: int) -> Any:
        value = builder.load(builder.gep(table, [_WORD(bundle_type.index[name] * _ENTRY + offset)]))
        # No kernel rebinds an array, so these loads may be lifted out of loops.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    member = bundle_type.member(name)
    if not isinstance(member, types.Array):
        return builder.inttoptr(word(0), context.get_value_type(member))
    array = context.make_array(member)(context, builder)
    itemsize = _WORD(bundle_type.layout[name][0].itemsize)
    shape = [word(1 + axis) for axis in range(member.ndim)]
    strides = [itemsize]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array.data = builder.inttoptr(word(0), array.data.type)
    array.itemsize = itemsize
    array.nitems = builder.udiv(builder.mul(strides[0], shape[0]), itemsize)
    array.shape = cgutils.pack_array(builder, shape)
    array.strides = cgutils.pack_array(builder, strides)
    return array._getvalue()


@unbox(BundleType)
def _unbox(_bundle_type: BundleType, bundle: Any, c: Any) -> NativeValue:
    address = c.pyapi.object_getattr_string(bundle, "_address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(c.builder.bitcast(pointer, _WORD.as_pointer()))
