"""Leaves a model as it was if a call fails before it has trained anything."""

import copy
from types import TracebackType
from typing import Any

import numpy as np
from gensim.models import KeyedVectors


class Transaction:
    """A ``with`` block that puts back the attributes of a model and of its vectors, unless it was committed."""

    def __init__(self, model: Any, undone_by: type[BaseException] = Exception) -> None:
        self.undone_by = undone_by
        owners = [model, *(part for part in vars(model).values() if isinstance(part, KeyedVectors))]
        self.attributes = [(owner, {name: _kept(value) for name, value in vars(owner).items()}) for owner in owners]
        self.arrays: list[tuple[Any, Any, Any]] = []

    def keep(self, array: Any, rows: Any = slice(None)) -> None:
        """Also put back the contents of an array, or of some of its rows, that is about to change in place."""
        self.arrays.append((array, rows, np.array(array[rows])))

    def commit(self) -> None:
        self.attributes = []
        self.arrays = []

    def __enter__(self) -> "Transaction":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        if not isinstance(error, self.undone_by):
            return
        for array, rows, contents in reversed(self.arrays):
            array[rows] = contents
        for owner, attributes in self.attributes:
            vars(owner).clear()
            vars(owner).update(attributes)


def _kept(value: Any) -> Any:
    is_generator = isinstance(value, np.random.RandomState | np.random.Generator)
    return copy.deepcopy(value) if is_generator else value
