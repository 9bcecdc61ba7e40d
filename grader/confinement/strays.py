"""Finds what a worker has put in folders that anyone may write to.

Without Landlock nothing keeps a worker out of these, but it has a user id of its own, which marks its files.
"""

import contextlib
import functools
import os
import stat
import sys
import tempfile
from collections.abc import Iterator

if sys.platform != "win32":
    import pwd

_SEARCHED = ("/tmp", "/var", "/run", "/dev")
_DEPTH = 3


def made_by(user: int, since: int) -> Iterator[tuple[str, os.stat_result]]:
    """The path and status of each such file or folder. `since` is when the worker was started."""
    earliest = since - 1  # files are stamped by a clock that lags a little
    for folder in open_folders():
        for path, status in _children(folder):
            if status.st_uid == user and status.st_ctime >= earliest and not _is_account(user):
                yield path, status


@functools.cache
def open_folders() -> list[str]:
    """The folders that anyone may write to, in the places where systems keep them."""
    level = {os.path.realpath(root) for root in (*_SEARCHED, tempfile.gettempdir()) if os.path.isdir(root)}
    found = {root for root in level if os.stat(root).st_mode & stat.S_IWOTH}
    for _ in range(_DEPTH):
        below = set()
        for folder in level:
            for path, status in _children(folder):
                if not stat.S_ISDIR(status.st_mode) or not status.st_mode & stat.S_IXOTH:
                    continue
                below.add(path)
                if status.st_mode & stat.S_IWOTH:
                    found.add(path)
        level = below
    return sorted(found)


def _children(folder: str) -> Iterator[tuple[str, os.stat_result]]:
    """Other programs use these folders too, so anything may vanish."""
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            try:
                status = entry.stat(follow_symlinks=False)
            except OSError:
                continue
            yield entry.path, status


@functools.cache
def _is_account(user: int) -> bool:
    """If a person has the same id, the files may be theirs."""
    try:
        pwd.getpwuid(user)
    except KeyError:
        return False
    return True
