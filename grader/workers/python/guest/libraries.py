"""Keeps ordinary uses of the standard library working within the limits and the confinement."""

import errno
import multiprocessing
import os
import shutil
import sys
import threading

MYPY = False
if MYPY:
    from typing import Any, Callable

if os.name == "posix":
    import resource

_threads = {}  # type: dict[str, int]
_start_thread = threading.Thread.start


def adapt():
    # type: () -> None
    """Called once, before forking, so that no child pays for it."""
    if not sys.platform.startswith("linux"):
        return
    threading.Thread.start = _start_with_room  # type: ignore[assignment]
    # Modes and times cannot be changed, and a copy in a scratch folder does as well without them.
    shutil.copymode = _if_refused(shutil.copymode, _do_nothing)
    shutil.copystat = _if_refused(shutil.copystat, _do_nothing)
    if sys.version_info[0] > 2:
        # ThreadPool wants a lock in /dev/shm, though there can be no other process to share it with.
        context = vars(multiprocessing)["context"].BaseContext
        context.Lock = _if_refused(context.Lock, lambda _: threading.Lock())


def limit_threads(most, stack_bytes):
    # type: (int, int) -> None
    _threads.update(most=most, stack_bytes=stack_bytes)


def _start_with_room(thread):
    # type: (threading.Thread) -> None
    """The kernel counts a thread's whole stack as memory, though nearly all of it is never touched."""
    running = threading.active_count()
    if running >= _threads["most"]:
        raise RuntimeError("ran more than %d threads at once" % _threads["most"])
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
    memory = _threads.setdefault("memory", allowed)
    wanted = max(allowed, memory + running * _threads["stack_bytes"])
    resource.setrlimit(resource.RLIMIT_DATA, (min(wanted, ceiling), ceiling))
    _start_thread(thread)


def _if_refused(function, instead):
    # type: (Callable[..., Any], Callable[..., Any]) -> Any
    def attempt(*arguments, **named):
        # type: (*Any, **Any) -> Any
        try:
            return function(*arguments, **named)
        except OSError as error:
            if error.errno not in (errno.EPERM, errno.EACCES):
                raise
        return instead(*arguments, **named)

    return attempt


def _do_nothing(*_, **__):
    # type: (*Any, **Any) -> None
    pass
