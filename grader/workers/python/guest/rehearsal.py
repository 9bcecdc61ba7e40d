"""Refuses in a kit what confinement will refuse in grading, on systems where nothing is confined.

It protects nobody. It is there so that a student learns before handing in.
"""

import errno
import os
import sys

MYPY = False
if MYPY:
    from typing import Any

_PROGRAMS = "os.system os.exec os.fork os.posix_spawn os.spawn os.startfile subprocess.Popen"
_NETWORK = ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname")
_OWN_MACHINE = ("127.0.0.1", "::1")
"""asyncio on Windows wakes itself through these."""


def install(folder, readable):
    # type: (str, list[str]) -> None
    """A library may read anything, since we cannot know what it needs here. The student's own paths are checked."""
    allowed = tuple(os.path.join(os.path.realpath(path), "") for path in [folder] + readable)
    programs = frozenset(_PROGRAMS.split())
    home = os.path.join(os.path.realpath(folder), "")

    def audit(event, arguments):
        # type: (str, Any) -> None
        if event in programs:
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))
        if event in _NETWORK and not any(
            host in repr(arguments[-1:] + arguments[:1]) for host in _OWN_MACHINE
        ):
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))
        if event == "open" and isinstance(arguments[0], (str, os.PathLike)):
            path = os.path.realpath(arguments[0])
            if (
                not path.startswith(allowed)
                and path != os.path.realpath(os.devnull)
                and not _is_importing(home)
            ):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(arguments[0]))

    if hasattr(sys, "addaudithook"):
        sys.addaudithook(audit)


def _is_importing(home):
    # type: (str) -> bool
    """Whether a library is being loaded, or is looking for fonts, below the student's innermost line."""
    frame = sys._getframe(2)  # type: Any
    while frame and not os.path.realpath(frame.f_globals.get("__file__") or os.sep).startswith(home):
        if frame.f_globals.get("__name__", "").startswith(("importlib", "matplotlib", "linecache")):
            return True
        frame = frame.f_back
    return frame is None
