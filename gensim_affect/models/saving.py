"""Saving, loading, and converting to and from gensim's own classes."""

import copy
import os
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

FORMAT_VERSION = 2

Model = TypeVar("Model", bound="Saving")

ADDED_ATTRIBUTES = (
    "_overwritten",
    "_unsettled",
    "affect_weight",
    "format_version",
    "lexicon",
    "losses",
    "objective",
    "progress",
    "relations",
)


def _as_text(path: Any) -> Any:
    return os.fspath(path) if isinstance(path, os.PathLike) else path


class Saving:
    """Comes before gensim's class among a model's bases."""

    _stock_class: ClassVar[Any]
    _added_attributes: ClassVar[tuple[str, ...]] = ()
    _adopt: Callable[[], None]  # gives a model that gensim made the added attributes, with no lexicon

    def save(self, fname_or_handle: Any, *args: Any, **kwargs: Any) -> None:
        """As in gensim. The file needs this package; `wv.save` and `to_gensim` give ones that do not."""
        self._stock_class.save(self, _as_text(fname_or_handle), *args, **kwargs)

    @classmethod
    def load(cls: type[Model], fname: Any, *args: Any, **kwargs: Any) -> Model:
        """Open a model saved by this package or by gensim. It is a pickle, so it must be trusted."""
        model: Model = cls._stock_class.load(_as_text(fname), *args, **kwargs)
        if type(model) is cls._stock_class:
            model.__class__ = cls
            model._adopt()
        return model

    def to_gensim(self) -> Any:
        """An independent copy as gensim's own class. Further training of it ignores the lexicon."""
        stock = self._stock_class.__new__(self._stock_class)
        added = ADDED_ATTRIBUTES + self._added_attributes
        vars(stock).update(copy.deepcopy({name: value for name, value in vars(self).items() if name not in added}))
        return stock

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "format_version": FORMAT_VERSION}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format_version"] > FORMAT_VERSION:
            raise ValueError(
                f"this model is in format {state['format_version']}, and this gensim_affect reads up to "
                f"{FORMAT_VERSION}: upgrade the package"
            )
        vars(self).update(state)
