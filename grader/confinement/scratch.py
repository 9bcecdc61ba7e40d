"""The folders in which workers run: making them, listing them, and removing them even after a crash."""

import contextlib
import functools
import os
import platform
import re
import stat
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from grader.confinement import strays
from grader.confinement.interrupts import held

if sys.platform != "win32":
    import fcntl

# Locks on folders are not seen by other machines, which may share the temporary folder.
_PREFIX = f"grader-{zlib.crc32(platform.node().encode()):08x}-"
_NAME = re.compile(re.escape(_PREFIX) + r"(?P<made>\d+)-[0-9a-f]{16}")
_INNER = "work"


class Scratch:
    """An empty folder at `path`, which is locked for as long as it is in use.

    The kernel drops the lock when the process dies, and that is how `sweep` tells an abandoned folder from one
    that another run is using.
    """

    def __init__(self, for_other_user: bool = False) -> None:
        self._lock: int | None = None
        self._outer = self._make_locked(_swept_parent(tempfile.gettempdir()))
        self.path = self._outer
        if for_other_user:
            # The worker will own its folder and could rename it, were it not inside one that stays ours.
            self.path = self._outer / _INNER
            self.path.mkdir(mode=0o700)
            self._outer.chmod(0o711)

    def _make_locked(self, parent: Path) -> Path:
        while True:
            folder = parent / f"{_PREFIX}{int(time.time())}-{os.urandom(8).hex()}"
            folder.mkdir(mode=0o700)
            # Another run's sweep may take it before we have locked it.
            with contextlib.suppress(BlockingIOError, FileNotFoundError):
                self._lock = _lock(folder)
                if folder.exists():
                    return folder
            self._unlock()

    def entries(self) -> Iterator[os.stat_result]:
        """Every file and folder that the worker has. Raises FileNotFoundError if one goes meanwhile."""
        pending = [str(self.path)]
        for path, status in _strays(self._outer):
            yield status
            if stat.S_ISDIR(status.st_mode):
                pending.append(path)
        while pending:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    status = entry.stat(follow_symlinks=False)
                    yield status
                    if stat.S_ISDIR(status.st_mode):
                        pending.append(entry.path)

    def places(self) -> list[str]:
        """The folders below which the worker can make files."""
        if _other_user(self._outer) is None:
            return [str(self.path)]
        return [str(self.path), *strays.open_folders()]

    def remove(self) -> None:
        with held():
            try:
                _remove(self._outer)
            finally:
                self._unlock()

    def _unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_: object) -> None:
        self.remove()


def sweep() -> None:
    """Remove this user's scratch folders whose process has died."""
    parent = Path(tempfile.gettempdir())
    try:
        names = os.listdir(parent)
    except OSError:
        return  # some systems let nobody list it
    for name in filter(_NAME.fullmatch, names):
        with contextlib.suppress(OSError):  # it is in use, or another sweep has taken it
            _remove_if_abandoned(parent / name)


@functools.cache
def _swept_parent(temporary: str) -> Path:
    sweep()
    return Path(temporary).resolve()


def _remove_if_abandoned(outer: Path) -> None:
    lock = _lock(outer)
    if lock is None:
        return
    try:
        if os.fstat(lock).st_uid == os.geteuid():
            _remove(outer)
    finally:
        os.close(lock)


def _lock(folder: Path) -> int | None:
    """A descriptor that holds the lock, or None where there are no locks. Raises BlockingIOError if it is taken."""
    if sys.platform == "win32":
        return None
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if isinstance(error, BlockingIOError):
            raise
        return None
    return descriptor


def _other_user(outer: Path) -> int | None:
    """The worker's user id, if it was given one of its own."""
    try:
        user = os.lstat(outer / _INNER).st_uid
        if user != os.lstat(outer).st_uid:
            return user
    except OSError:
        pass
    return None


def _strays(outer: Path) -> Iterator[tuple[str, os.stat_result]]:
    user = _other_user(outer)
    name = _NAME.fullmatch(outer.name)
    if user is not None and name:
        yield from strays.made_by(user, since=int(name["made"]))


def _remove(outer: Path) -> None:
    for path, status in list(_strays(outer)):
        with contextlib.suppress(OSError):
            if stat.S_ISDIR(status.st_mode):
                _remove_tree(path)
            else:
                os.unlink(path)
    with contextlib.suppress(OSError):
        _remove_tree(str(outer))


def _remove_tree(top: str) -> None:
    """Unlike shutil.rmtree, it copes with any depth and with folders that were made unreadable."""
    pending = [top]
    while pending:
        folder = pending.pop()
        with os.scandir(folder) as scan:
            entries = list(scan)
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            # Moving each folder to the top keeps every path short.
            moved = os.path.join(top, os.urandom(8).hex())
            os.chmod(entry.path, 0o700)
            os.rename(entry.path, moved)
            pending.append(moved)
        if folder != top:
            os.rmdir(folder)
    os.rmdir(top)
