"""Saving, loading, and converting to and from gensim's own classes."""

import copy
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import numpy as np
from gensim.utils import SaveLoad

from ..atomic import finish_save, replacing

FORMAT_VERSION = 4

Model = TypeVar("Model", bound="Saving")

ADDED_ATTRIBUTES = (
    "_overwritten",
    "_run",
    "_unsettled",
    "affect_weight",
    "checkpoint",
    "format_version",
    "lexicon",
    "losses",
    "objective",
    "progress",
    "relations",
)


class Saving:
    """Comes before gensim's class among a model's bases."""

    _stock_class: ClassVar[Any]
    _added_attributes: ClassVar[tuple[str, ...]] = ()
    _adopt: Callable[[], None]  # gives a model that gensim made the added attributes, with no lexicon
    checkpoint: str | os.PathLike[str] | None = None

    def save(self, fname_or_handle: Any, *args: Any, **kwargs: Any) -> None:
        """As in gensim, but a failure leaves the earlier files as they were.

        The file needs this package; `wv.save` and `to_gensim` give ones that do not.
        """
        self._save(fname_or_handle, False, *args, **kwargs)

    def _save(self, destination: Any, is_checkpoint: bool, *args: Any, **kwargs: Any) -> None:
        # gensim takes the arrays out of an object to save them, and loses them if that fails.
        spare: Any = copy.copy(self)
        vars(spare).update({name: copy.copy(part) for name, part in vars(self).items() if isinstance(part, SaveLoad)})
        if is_checkpoint:
            spare._is_checkpoint = True
        if not isinstance(destination, str | os.PathLike):
            self._stock_class.save(spare, destination, *args, **kwargs)
            return
        with replacing(destination) as path:
            self._stock_class.save(spare, path, *args, **kwargs)
            if path != os.fspath(destination):
                _check_side_files(Path(path))

    @classmethod
    def load(cls: type[Model], fname: Any, *args: Any, **kwargs: Any) -> Model:
        """Open a model saved by this package or by gensim. It is a pickle, so it must be trusted."""
        model: Model = load_saved(fname, *args, loader=cls._stock_class, **kwargs)
        if type(model) is cls._stock_class:
            model.__class__ = cls
            model._adopt()
        if cls._stock_class is SaveLoad and not isinstance(model, cls):  # gensim's models check this themselves
            raise ValueError(f"{fname} holds a {type(model).__name__}, not a {cls.__name__}")
        return model

    def to_gensim(self) -> Any:
        """An independent copy as gensim's own class. Further training of it ignores the lexicon."""
        stock = self._stock_class.__new__(self._stock_class)
        added = ADDED_ATTRIBUTES + self._added_attributes
        vars(stock).update(copy.deepcopy({name: value for name, value in vars(self).items() if name not in added}))
        return stock

    def __getstate__(self) -> dict[str, Any]:
        # Without the checkpoint's path, or training a copy would overwrite a file that its user never named.
        return {**vars(self), "format_version": FORMAT_VERSION, "checkpoint": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format_version"] > FORMAT_VERSION:
            raise ValueError(
                f"this model is in format {state['format_version']}, and this gensim_affect reads up to "
                f"{FORMAT_VERSION}: upgrade the package"
            )
        vars(self).update(state)


def load_saved(path: Any, *args: Any, loader: Any = SaveLoad, **kwargs: Any) -> Any:
    """Whatever gensim or this package saved. An unfinished checkpoint goes on being written where it was found."""
    path = os.fspath(path)
    finish_save(path)
    saved = loader.load(path, *args, **kwargs)
    if vars(saved).pop("_is_checkpoint", False):
        saved.checkpoint = absolute(path)
    return saved


def absolute(path: str | os.PathLike[str]) -> str:
    """So that a change of folder does not move the checkpoint."""
    return str(path) if "://" in str(path) else str(Path(path).expanduser().absolute())


def _check_side_files(path: Path) -> None:
    """NumPy says nothing if the last few kilobytes of an array do not fit on the disk."""
    for file in set(path.parent.glob("*.npy")) - {path}:
        try:
            np.load(file, mmap_mode="r")
        except ValueError as error:
            raise OSError(f"{file.name} was cut short, as on a full disk") from error
