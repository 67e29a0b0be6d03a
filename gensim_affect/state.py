"""What our pickles hold: builtin types, arrays and public names, so that they still open after our modules move."""

import copyreg
from dataclasses import fields
from importlib import import_module
from typing import Any

PACKAGE = "gensim_affect"
KIND = "__kind__"


def blank_instance(name: str) -> Any:
    """An instance of a public class, for pickle to fill. Saved files call this by its name, which must stay."""
    return object.__new__(getattr(import_module(PACKAGE), name))


blank_instance.__module__ = PACKAGE


def reduce_by_public_name(instance: Any, state: dict[str, Any]) -> tuple[Any, ...]:
    """What ``__reduce__`` returns for a public class. A user's subclass is pickled under its own name."""
    kind = type(instance)
    if kind.__module__.startswith(f"{PACKAGE}."):
        return blank_instance, (kind.__name__,), state
    return copyreg.__newobj__, (kind,), state  # type: ignore[attr-defined]


def to_builtins(value: Any, kinds: tuple[type, ...]) -> Any:
    """The value, with a dict in place of each dataclass that is one of `kinds`."""
    if isinstance(value, kinds):
        parts = {field.name: to_builtins(getattr(value, field.name), kinds) for field in fields(value)}  # type: ignore[arg-type]
        return {KIND: type(value).__name__, **parts}
    if isinstance(value, list) and value and isinstance(value[0], kinds):
        return [to_builtins(part, kinds) for part in value]
    return value


def from_builtins(value: Any, kinds: tuple[type, ...]) -> Any:
    """Undoes `to_builtins`."""
    if _is_saved_dataclass(value):
        kind = next(kind for kind in kinds if kind.__name__ == value[KIND])
        return kind(**{name: from_builtins(part, kinds) for name, part in value.items() if name != KIND})
    if isinstance(value, list) and value and _is_saved_dataclass(value[0]):
        return [from_builtins(part, kinds) for part in value]
    return value


def _is_saved_dataclass(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get(KIND), str)
