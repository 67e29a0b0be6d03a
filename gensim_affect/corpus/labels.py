"""Reads a column of labels as numbers or as classes."""

import math
from collections.abc import Sequence

# What spreadsheets, databases, R and pandas write for a missing value. "None" may be a class, so it is not here.
MISSING = frozenset({"na", "n/a", "#n/a", "<na>", "nan", "null", "\\n"})


def is_missing(cell: str | None) -> bool:
    """Whether a cell leaves its row without a label."""
    return cell is None or cell.lower() in MISSING


def parse_labels(cells: Sequence[str | None], decimal_mark: str, name: str) -> list[float | None] | list[str | None]:
    """Numbers if every filled cell is one, and otherwise classes. `name` is what messages call the column."""
    filled = [cell for cell in cells if cell is not None]
    if not filled:
        raise ValueError(f"{name} has no label beside any text")
    numbers = {cell: _number(cell, decimal_mark) for cell in set(filled)}
    others = [cell for cell in filled if numbers[cell] is None]
    if not others:
        return [None if cell is None else numbers[cell] for cell in cells]
    if 2 * len(others) < len(filled):
        raise ValueError(f"{name} holds numbers, but also {others[0]!r:.40}: correct that cell, or empty it")
    return list(cells)


def _number(cell: str, decimal_mark: str) -> float | None:
    try:
        number = float(cell.replace(decimal_mark, "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
