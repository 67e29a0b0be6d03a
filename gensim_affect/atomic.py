"""Replaces a file and its side files all at once, whatever other processes do and whenever this one dies.

A saver takes a lock, and writes to a folder beside the file. Renaming that folder decides the save. Its files are then
linked into place, and the folder stays whole until all of them are. If that is cut short, the next save or load does
the rest. A loader takes no lock, but reads again if a save overlapped its reading.
"""

import glob
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

UNFINISHED = ".unfinished-save"
FINISHED = ".finished-save"
LOCK = ".save-lock"

Loaded = TypeVar("Loaded")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[str]:
    """Gives the path to write instead. Whatever is written beside it is a side file."""
    if is_stream(path):
        yield os.fspath(path)
        return
    target = Path(path).expanduser()
    check_writable(target)
    with _locked(target) as scratch:
        _finish_save(target, scratch)
        folder = scratch / "new"
        folder.mkdir()
        yield str(folder / target.name)

        files = list(folder.iterdir())
        for file in files:
            with file.open("r+b") as written:
                os.fsync(written.fileno())
            # A private model must stay private, in new side files too.
            if earlier := [old for old in (target.with_name(file.name), target) if old.exists()]:
                shutil.copymode(earlier[0], file)
        if len(files) == 1 and not target.is_symlink():
            files[0].replace(target)
        else:
            _replace_all(target, folder, scratch)


def load_whole(path: str | os.PathLike[str], load: Callable[[str], Loaded]) -> Loaded:
    """`load(path)`, with the file and its side files all from one save."""
    if is_stream(path):
        return load(os.fspath(path))
    target = Path(path).expanduser()
    decided = _beside(target, FINISHED)
    while True:
        before = _version(target)
        if decided.is_dir():
            try:
                with _locked(target) as scratch:
                    _finish_save(target, scratch)
            except OSError:  # the earlier files are in use or read-only, but the folder has the whole save
                return load(str(decided / target.name))
            continue
        try:
            loaded = load(str(target))
        except Exception:
            if not decided.is_dir() and _version(target) == before:
                raise
            continue
        if not decided.is_dir() and _version(target) == before:
            return loaded


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise now what saving would raise after the work."""
    if is_stream(path):
        return
    target = Path(path).expanduser()
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no folder {target.parent}")
    if not all(os.access(place, os.W_OK) for place in (target.parent, target) if place.exists()):
        raise PermissionError(f"cannot write {path}: it or its folder is read-only")


def is_stream(path: str | os.PathLike[str]) -> bool:
    """An address, a pipe or a device, none of which can be renamed."""
    if "://" in str(path) or str(path).startswith(("/dev/std", "/dev/fd/")):
        return True
    target = Path(path)
    return target.exists() and not (target.is_file() or target.is_dir())


@contextmanager
def _locked(target: Path) -> Iterator[Path]:
    """Waits for other savers of this file, and gives an empty scratch folder beside it."""
    from filelock import FileLock

    lock = _beside(target, LOCK)
    scratch = _beside(target, UNFINISHED)
    with FileLock(lock):
        try:
            for abandoned in target.parent.glob(glob.escape(scratch.name) + "*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            scratch.mkdir(mode=0o700, exist_ok=True)
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            with suppress(OSError):  # on Windows, filelock removes it
                lock.unlink()


def _replace_all(target: Path, folder: Path, scratch: Path) -> None:
    """Put the folder's files beside the target. If one cannot be replaced, as on Windows, the earlier ones return."""
    names = [file.name for file in folder.iterdir()]
    earlier = scratch / "earlier"
    earlier.mkdir()
    for name in names:
        if target.with_name(name).exists():
            _link(target.with_name(name).resolve(), earlier / name)

    decided = folder.rename(_beside(target, FINISHED))
    placed = []
    try:
        for name in names:
            _place(decided / name, target.with_name(name))
            placed.append(name)
    except OSError:
        for name in placed:
            if (earlier / name).exists():
                _place(earlier / name, target.with_name(name))
            else:
                target.with_name(name).unlink()
        decided.rename(scratch / "abandoned")
        raise
    decided.rename(scratch / "placed")


def _finish_save(target: Path, scratch: Path) -> None:
    """Put the files of a save that was decided, and then cut short, into place."""
    decided = _beside(target, FINISHED)
    if decided.is_dir():
        for file in decided.iterdir():
            _place(file, target.with_name(file.name))
        decided.rename(scratch / "finished")


def _place(file: Path, destination: Path) -> None:
    """Make the destination a copy of the file, in one step."""
    destination = destination.resolve()
    temporary = _beside(destination, UNFINISHED + "-link")
    try:
        temporary.unlink(missing_ok=True)
        _link(file, temporary)
        temporary.replace(destination)
    finally:
        temporary.unlink(missing_ok=True)


def _link(file: Path, link: Path) -> None:
    try:
        link.hardlink_to(file)
    except OSError:  # another disk, or one with no hard links
        shutil.copy2(file, link)


def _beside(target: Path, suffix: str) -> Path:
    return target.with_name(target.name + suffix)


def _version(target: Path) -> tuple[int, int] | None:
    """What every save changes."""
    try:
        status = target.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_ctime_ns
