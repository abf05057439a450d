"""A save as plain data, and the small changes that a migration is made of.

Nothing here has been checked yet. Whatever is missing or misshapen raises one of `DAMAGE`.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike


@dataclass
class StoredBattle:
    """An array or a field that is not here when the last step is done starts blank."""

    arrays: dict[str, np.ndarray]
    setup: dict[str, Any]
    ledger: dict[str, Any]
    rules: dict[str, Any]

    def rename_array(self, old: str, new: str) -> None:
        """With the field of `now` that counts its rows, if it has one."""
        self.arrays[new] = self.arrays.pop(old)
        if old in self._columns("now"):
            self.rename_fields("now", **{old: new})

    def drop_array(self, name: str) -> None:
        """With the field of `now` that counts its rows, if it has one."""
        del self.arrays[name]
        if name in self._columns("now"):
            self.drop_fields("now", name)

    def rename_fields(self, array: str, /, **new_names: str) -> None:
        columns = self._columns(array)
        renamed = {new: columns.pop(old) for old, new in new_names.items()}
        self._rebuild(array, columns | renamed)

    def drop_fields(self, array: str, *names: str) -> None:
        columns = self._columns(array)
        for name in names:
            del columns[name]
        self._rebuild(array, columns)

    def move_fields(self, source: str, target: str, *names: str) -> None:
        for name in names:
            column = self._columns(source)[name]
            self.add_field(target, name, column, column.dtype)
        self.drop_fields(source, *names)

    def add_field(self, array: str, name: str, value: ArrayLike, dtype: DTypeLike = "i8") -> None:
        """One value for all rows, or one for each. It is narrowed to today's type on loading."""
        column = np.broadcast_to(np.asarray(value).astype(dtype), self.arrays[array].shape)
        self._rebuild(array, self._columns(array) | {name: column})

    def _columns(self, array: str) -> dict[str, np.ndarray]:
        records = self.arrays[array]
        if not records.dtype.names:
            raise ValueError(f"{array} is not of records")
        return {name: records[name] for name in records.dtype.names}

    def _rebuild(self, array: str, columns: dict[str, np.ndarray]) -> None:
        dtype = [(name, column.dtype) for name, column in columns.items()]
        records = self.arrays[array] = np.zeros(self.arrays[array].shape, dtype)
        for name, column in columns.items():
            records[name] = column
