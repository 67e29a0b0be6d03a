"""Replaces a file and its side files all at once, whenever the process dies or the disk fills.

They are written to a folder beside the file. Renaming that folder decides the save; its files then move
into place, and if that is cut short, the next save or load moves the rest.
"""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

UNFINISHED = ".unfinished-save-"
FINISHED = ".finished-save"


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[str]:
    """Gives the path to write instead. Whatever is written beside it is a side file."""
    if _is_stream(path):
        yield os.fspath(path)
        return
    target = Path(path).expanduser()
    check_writable(target)
    finish_save(target)
    for abandoned in target.parent.glob(glob.escape(target.name + UNFINISHED) + "*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    folder = Path(tempfile.mkdtemp(prefix=target.name + UNFINISHED, dir=target.parent))
    try:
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
            folder.rename(f"{target}{FINISHED}")
            finish_save(target)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def finish_save(path: str | os.PathLike[str]) -> None:
    """Move the files of a decided save into place."""
    if _is_stream(path) or not (folder := Path(f"{path}{FINISHED}").expanduser()).is_dir():
        return
    with suppress(FileNotFoundError):  # another process is doing the same
        for file in list(folder.iterdir()):
            shutil.move(file, (folder.parent / file.name).resolve())
        folder.rmdir()


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise now what saving would raise after the work."""
    if _is_stream(path):
        return
    target = Path(path).expanduser()
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no folder {target.parent}")
    if not all(os.access(place, os.W_OK) for place in (target.parent, target) if place.exists()):
        raise PermissionError(f"cannot write {path}: it or its folder is read-only")


def _is_stream(path: str | os.PathLike[str]) -> bool:
    """An address, a pipe or a device, none of which can be renamed."""
    if "://" in str(path) or str(path).startswith(("/dev/std", "/dev/fd/")):
        return True
    return (target := Path(path)).exists() and not (target.is_file() or target.is_dir())
