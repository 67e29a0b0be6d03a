"""Opens vectors or a model in whichever format a file has."""

import pickle
from pathlib import Path
from typing import Any

import smart_open
from gensim.models import KeyedVectors

from ..corpus.streams import format_suffix
from ..vector_files import load_word2vec
from .fasttext import load_facebook_model
from .saving import load_saved

FACEBOOK_MAGIC = (793712314).to_bytes(4, "little")


def load_any(path: Path, is_saved: bool = False) -> Any:
    """.txt and .vec are word2vec's text, and .bin is its binary or Facebook's. Any other file is one that was saved."""
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path}")
    try:
        found = _load(path, "" if is_saved else format_suffix(path))
    except (pickle.UnpicklingError, ValueError, EOFError, AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"cannot open {path} as the vectors that its suffix names: {error!s:.200}") from error
    if not isinstance(getattr(found, "wv", found), KeyedVectors):
        raise ValueError(f"{path} holds a {type(found).__name__}, which has no word vectors")
    return found


def _load(path: Path, suffix: str) -> Any:
    if suffix in (".txt", ".vec"):
        return load_word2vec(path, is_binary=False)
    if suffix not in (".bin", ".ftz"):
        return load_saved(path)
    with smart_open.open(str(path), "rb") as file:
        is_facebooks = file.read(len(FACEBOOK_MAGIC)) == FACEBOOK_MAGIC
    return load_facebook_model(path, lexicon=None) if is_facebooks else load_word2vec(path, is_binary=True)
