"""Writes and reads saved models, and brings those of an earlier format up to date."""

import copy
import os
from pathlib import Path
from typing import Any

import numpy as np
import smart_open
from gensim.utils import SaveLoad

from ..affect.config import AffectConfig
from ..affect.documents import DocumentRetrofit
from ..affect.retrofit import Retrofit, signatures_of
from ..affect.subwords import SubwordRetrofit
from ..atomic import is_stream, load_whole, replacing
from ..sentiment.tags import TagScores
from ..training.run import TrainingRun
from .fine_tuning import Pretrained
from .rows import RowOrder

FORMAT_VERSION = 4
OLDEST_FORMAT = 3
SAVED_KINDS = (AffectConfig, DocumentRetrofit, Pretrained, Retrofit, RowOrder, SubwordRetrofit, TagScores, TrainingRun)
CHECKPOINT_MARK = "_is_checkpoint"


def save_model(model: Any, destination: Any, is_checkpoint: bool, *args: Any, **kwargs: Any) -> None:
    """As gensim's ``save``, but a failure leaves the earlier files and the model as they were."""
    # gensim takes the arrays out of an object to save them, and loses them if that fails.
    spare = copy.copy(model)
    vars(spare).update({name: copy.copy(part) for name, part in vars(model).items() if isinstance(part, SaveLoad)})
    if is_checkpoint:
        vars(spare)[CHECKPOINT_MARK] = True

    if not isinstance(destination, str | os.PathLike):
        SaveLoad.save(spare, destination, *args, **kwargs)
    elif is_stream(destination):  # NumPy cannot write side files there, so everything goes into one
        with smart_open.open(os.fspath(destination), "wb") as file:
            SaveLoad.save(spare, file, *args, **kwargs)
    else:
        with replacing(destination) as path:
            SaveLoad.save(spare, path, *args, **kwargs)
            _check_side_files(Path(path))


def load_saved(path: Any, *args: Any, loader: Any = SaveLoad, **kwargs: Any) -> Any:
    """Whatever gensim or this package saved. An unfinished checkpoint goes on being written where it was found."""
    saved = load_whole(path, lambda found: loader.load(found, *args, **kwargs))
    if vars(saved).pop(CHECKPOINT_MARK, False):
        saved.checkpoint = absolute(path)
    return saved


def absolute(path: str | os.PathLike[str]) -> str:
    """So that a change of folder does not move the checkpoint."""
    if "://" in str(path):
        return str(path)
    return str(Path(path).expanduser().absolute())


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """A saved model's attributes in today's format, but for those that `finish_upgrade` makes from its arrays."""
    state = dict(state)
    version = state.pop("format_version")
    if version > FORMAT_VERSION:
        raise ValueError(
            f"this model is in format {version}, and this gensim_affect reads up to {FORMAT_VERSION}: "
            "upgrade the package"
        )
    if version < OLDEST_FORMAT:
        raise ValueError(f"this model is in format {version}, which no release wrote: train it again")
    if version == 3:
        _upgrade_format_3(state)
    return state


def _upgrade_format_3(state: dict[str, Any]) -> None:
    pending = state.pop("_unsettled", None) or {}
    settings = {name: state.pop(name) for name in ("objective", "lexicon", "relations")}
    state["affect"] = AffectConfig(weight=state.pop("affect_weight"), is_matched=not pending, **settings, **pending)
    state |= {"run": None, "retrofit": None, "row_order": None}
    state.setdefault("_overwritten", None)
    if run := state.pop("_run", None):
        totals = run.get("texts"), run.get("words")
        state["run"] = TrainingRun(run["epochs"], run["compute_loss"], *totals, run["done"], None, run.get("file_size"))
    if "dv" in state:
        state |= {"tag_scores": None, "document_retrofit": None, "tagged_file": None}
        scores = state.pop("_word_scores", np.zeros(0))
        if scores.size:
            state["tag_scores"] = TagScores(state["affect"].lexicon, scores, is_complete=False)


def finish_upgrade(model: Any) -> None:
    """The part of a migration that needs the model's arrays. It waits while gensim has side files left to read."""
    owners = [vars(model), vars(model.wv)]
    is_whole = all(name in owner for owner in owners for name in owner.get("__numpys", ()))
    if "_overwritten" not in vars(model) or not is_whole:
        return
    model.row_order = trained_row_order(model)
    if old := vars(model).pop("_overwritten"):
        # Format 3 knew the rows that it had left by their sums. NaN matches no signature.
        vectors = np.ascontiguousarray(model.wv.vectors[: len(old["checksums"])], dtype=np.float32)
        if len(vectors) == len(old["checksums"]):
            signatures = signatures_of(vectors)
            signatures[vectors.view(np.uint32).sum(axis=1, dtype=np.uint32) != old["checksums"]] = np.nan
            keys = model.wv.index_to_key[: len(vectors)]
            model.retrofit = Retrofit(keys, old["rows"], old["vectors"], old["axes"], signatures)


def trained_row_order(model: Any) -> RowOrder | None:
    """For a model that was saved without one. Words may have been added to its ``wv`` since it trained."""
    matrices = [getattr(model, name, None) for name in ("syn1neg", "syn1", "factors")]
    lengths = [len(matrix) for matrix in matrices if matrix is not None]
    if not lengths:
        return None
    return RowOrder(model.wv.index_to_key, min(lengths[0], len(model.wv)))


def _check_side_files(path: Path) -> None:
    """NumPy says nothing if the last few kilobytes of an array do not fit on the disk."""
    for file in set(path.parent.glob("*.npy")) - {path}:
        try:
            np.load(file, mmap_mode="r")
        except ValueError as error:
            raise OSError(f"{file.name} was cut short, as on a full disk") from error
