"""Finds the files of the lexica that have names. One may not be shipped, so it downloads on first use."""

import hashlib
import logging
import os
import tempfile
import zipfile
from importlib.resources import files
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from platformdirs import user_cache_dir

from ..extras import require
from .scales import weighted_means

logger = logging.getLogger(__name__)

CACHE_VARIABLE = "GENSIM_AFFECT_DATA"


class Download(NamedTuple):
    url: str
    checksums: dict[str, str]  # SHA-256 of each file wanted from the zip archive
    terms: str


DOWNLOADS = {
    "warriner": Download(
        "https://static-content.springer.com/esm/art%3A10.3758%2Fs13428-012-0314-x"
        "/MediaObjects/13428_2012_314_MOESM1_ESM.zip",
        {"BRM-emot-submit.csv": "85f6d7e35069b0eff3d9d88c4dbe08e6ae7dbdb81eac64be3f89ed0f5079d8e3"},
        "Warriner, Kuperman & Brysbaert (2013). Reported to be under CC BY-NC-ND 3.0: cite the authors, "
        "no commercial use, and do not share altered copies",
    ),
}
NAMES = ("auto", "vader", "hu-liu", *DOWNLOADS)


def published_files(name: str) -> list[Path]:
    if name == "vader":
        return [Path(str(files("vaderSentiment") / "vader_lexicon.txt"))]
    if name == "hu-liu":
        return [Path(str(files(__package__) / f"data/hu-liu/{sign}-words.txt")) for sign in ("positive", "negative")]
    download = DOWNLOADS[name]
    folder = Path(os.environ.get(CACHE_VARIABLE) or user_cache_dir("gensim-affect")) / name
    paths = [folder / file for file in download.checksums]
    if not all(path.is_file() and _is_genuine(path.name, path.read_bytes(), download) for path in paths):
        require("download")
        logger.warning("downloading the lexicon of %s", download.terms)
        try:
            _fetch(download, folder)
        except (OSError, zipfile.BadZipFile) as error:
            arguments = ", ".join(map(repr, download.checksums))
            raise OSError(
                f"could not download the lexicon {name!r}: {error}\nGet {download.url}, unzip it, and pass "
                f"lexicon=Lexicon.read({arguments}). Terms: {download.terms}"
            ) from error
    return paths


def shipped_ratings(name: str) -> dict[str, float]:
    """What ``Lexicon.read`` gives for "vader" or "hu-liu". Every default model reads both, and need not guess how."""
    encoding = "utf-8" if name == "vader" else "cp1252"
    texts = [path.read_text(encoding=encoding).splitlines() for path in published_files(name)]
    if name == "vader":
        rows = (line.split("\t") for line in texts[0] if line)
        return weighted_means((word.strip(), float(score) / 4, 1) for word, score, *_ in rows)
    lists = zip(texts, (1, -1), strict=True)
    return weighted_means((word, sign, 1) for lines, sign in lists for word in lines if word and word[0] != ";")


def _is_genuine(file: str, content: bytes, download: Download) -> bool:
    return hashlib.sha256(content).hexdigest() == download.checksums[file]


def _fetch(download: Download, folder: Path) -> None:
    """Only whole, checked files reach `folder`, even if several processes fetch at once."""
    import pooch

    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as staging:
        pooch.HTTPDownloader(timeout=30)(download.url, f"{staging}/archive.zip", None)
        with zipfile.ZipFile(f"{staging}/archive.zip") as archive:
            members = {PurePosixPath(member).name: member for member in archive.namelist()}
            for file in download.checksums:
                content = archive.read(members[file]) if file in members else b""
                if not _is_genuine(file, content, download):
                    raise OSError(f"{file} does not have the published checksum")
                Path(staging, file).write_bytes(content)
                Path(staging, file).replace(folder / file)
