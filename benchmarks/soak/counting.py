"""Counts each reading of each rule, in the kernels and in Python, for this process only.

The kernels are compiled afresh, into a cache of their own, with an increment beside each read.
Call `install` before any is compiled or loaded.
"""

import os
from collections import Counter
from types import SimpleNamespace
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core.imputils import lower_getattr_generic
from numba.np.arrayobj import record_getattr

from command.base.cache_folder import writable_cache
from command.rules.rules import Rules, load_rules
from command.rules.units import kernel_name
from command.sim.state import allocate, tables

_SHADOW = 1 << 16  # a rule's counter lies this many bytes after it
_CATALOGUES = ("weapons", "armours", "shields", "mounts", "ground")

_reads = Counter[str]()
_counters: list[tuple[str, np.ndarray]] = []


def every_rule() -> list[str]:
    """A catalogue's key is one rule, whichever entry it is read in."""
    keys = []
    for name, table in load_rules().tables.items():
        first = next(iter(table.values()))
        keys += [f"{name}.{key}" for key in (first if isinstance(first, dict) else table)]
    return keys


def install() -> None:
    os.environ["COMMAND_CACHE_DIR"] = str(writable_cache() / "counting")
    writable_cache.cache_clear()
    arrays = tables.rule_arrays(load_rules())
    plain = [tables.RULES[name] for name in tables.RULES.names]
    for dtype in (*plain, *(arrays[name].dtype for name in (*_CATALOGUES, "items"))):
        lower_getattr_generic(numba.from_dtype(dtype))(_counted_read)
    allocate.rule_arrays = _shadowed_arrays
    build = Rules.__init__

    def counted(rules: Rules, given: Any) -> None:
        build(rules, given)
        for name in given:
            table = getattr(rules, name)
            if isinstance(table, dict):
                table.update({key: _counting(name, entry) for key, entry in table.items()})
            else:
                setattr(rules, name, _counting(name, table))

    Rules.__init__ = counted


def take_counts() -> Counter[str]:
    """The readings since the last call."""
    spelling = {f"{r.split('.')[0]}.{kernel_name(r.split('.')[1])}": r for r in every_rule()}
    for table, counters in _counters:
        for field in counters.dtype.names:
            if rule := spelling.get(f"{table}.{field}"):
                _reads[rule] += int(counters[field].astype(np.uint32).sum())
    counts = +_reads
    _reads.clear(), _counters.clear()
    return counts


def _counted_read(context: Any, builder: Any, record: Any, value: Any, field: str) -> Any:
    word = ir.IntType(32)
    address = builder.ptrtoint(value, ir.IntType(64))
    address = builder.add(address, address.type(record.offset(field) + _SHADOW))
    counter = builder.inttoptr(address, word.as_pointer())
    builder.store(builder.add(builder.load(counter), word(1)), counter)
    return record_getattr(context, builder, record, value, field)


def _shadowed_arrays(rules: Rules) -> dict[str, np.ndarray]:
    arrays = tables.rule_arrays(rules)
    for name in ("rules", "items", *_CATALOGUES):
        array, memory = arrays[name], np.zeros(2 * _SHADOW, np.uint8)
        assert array.nbytes <= _SHADOW
        values, counters = (np.ndarray(array.shape, array.dtype, memory, at) for at in (0, _SHADOW))
        values[...], arrays[name] = array, values
        if name == "rules":
            _counters.extend((table, counters[table]) for table in array.dtype.names)
        elif name == "items":
            _counters.extend((table, counters[n]) for n, table in tables.SLOT_CATALOGUES.items())
        else:
            _counters.append((name, counters))
    return arrays


class _Counting(SimpleNamespace):
    __slots__ = ("_table",)

    def __getattribute__(self, key: str) -> Any:
        if not key.startswith("_"):
            _reads[f"{object.__getattribute__(self, '_table')}.{key}"] += 1
        return object.__getattribute__(self, key)


def _counting(table: str, entry: SimpleNamespace) -> _Counting:
    counting = _Counting(**vars(entry))
    counting._table = table
    return counting
