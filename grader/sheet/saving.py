"""Writes to the marks file, which a person may be saving at the same moment."""

import os
import shutil
from pathlib import Path

from grader.files import digest, staged
from grader.tables.table import read_bytes


def contents(path: Path) -> bytes | None:
    """None if there is no file."""
    if not path.exists():
        return None
    return read_bytes(path)


def fingerprint(data: bytes | None) -> str:
    return "" if data is None else digest(data)


def save(path: Path, old: bytes | None, new: bytes) -> bool:
    """Makes the file hold `new`, unless somebody has saved it since it held `old`. Gives whether it did."""
    path = path.resolve()
    if old is None:
        return _create(path, new)
    if new.startswith(old):
        return _append(path, old, new[len(old) :])
    return _replace(path, old, new)


def _create(path: Path, data: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return _append(path, b"", data)


def _append(path: Path, old: bytes, added: bytes) -> bool:
    """Unlike replacing the file, this cannot undo a save that comes just after the comparison."""
    with path.open("a+b", buffering=0) as file:
        file.seek(0)
        if file.readall() != old:
            return False
        written = 0
        try:
            while written < len(added):
                written += file.write(added[written:])
        except OSError:
            # The disk is full, and half a row would stop the next run.
            if os.fstat(file.fileno()).st_size == len(old) + written:
                file.truncate(len(old))
            raise
    return True


def _replace(path: Path, old: bytes, new: bytes) -> bool:
    """For a file that gains columns or changes its encoding. The comparison is left to the last moment."""
    with staged(path, new) as partial:
        shutil.copymode(path, partial)
        if contents(path) != old:
            return False
        os.replace(partial, path)
    return True
