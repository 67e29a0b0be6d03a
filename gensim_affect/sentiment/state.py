"""Saves dataclasses as builtin types and arrays, so that a saved rater still opens after our modules move."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

KIND = "__kind__"


def to_builtins(value: Any) -> Any:
    if is_dataclass(value):
        parts = {field.name: to_builtins(getattr(value, field.name)) for field in fields(value)}
        return {KIND: type(value).__name__, **parts}
    if _holds(value, is_dataclass):
        return list(map(to_builtins, value))
    return value


def from_builtins(value: Any, kinds: Iterable[type]) -> Any:
    if _is_saved_dataclass(value):
        kind = next(kind for kind in kinds if kind.__name__ == value[KIND])
        return kind(**{name: from_builtins(part, kinds) for name, part in value.items() if name != KIND})
    if _holds(value, _is_saved_dataclass):
        return [from_builtins(part, kinds) for part in value]
    return value


def _is_saved_dataclass(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get(KIND), str)


def _holds(value: Any, is_wanted: Any) -> bool:
    return isinstance(value, list) and bool(value) and is_wanted(value[0])
