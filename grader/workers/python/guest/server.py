"""The worker's entry point: warm up, then serve one program or fork a child for each."""

import gc
import importlib
import io
import os
import signal
import site
import socket
import sys

import numpy as np

from grader.confinement.confine import confine, die_with_parent
from grader.values import wire
from grader.workers.python.guest import libraries, rehearsal
from grader.workers.python.guest.channel import Channel
from grader.workers.python.guest.session import Session, warm_up

MYPY = False
if MYPY:
    from typing import Any


def main():
    # type: () -> None
    die_with_parent()
    channel = Channel(os.dup(0), os.dup(1))
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nothing, stream)
    settings = channel.receive()
    for package in settings["preload"]:
        try:
            importlib.import_module(package)
        except ImportError:
            continue  # told apart from a student's own mistake when one of them imports it
    warm_up()
    libraries.adapt()
    os.dup2(nothing, 2)
    os.close(nothing)
    channel.send(_describe())
    if settings["forks"]:
        _serve_forks(channel)
    else:
        _serve(channel)


def _describe():
    # type: () -> dict[str, Any]
    # Not all of sys.path: an editable install puts the course folder on it.
    prefixes = [sys.prefix, sys.exec_prefix, getattr(sys, "base_prefix", sys.prefix)]
    packages = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    packages += [
        os.path.dirname(os.__file__),
        os.path.dirname(os.path.realpath(np.__path__[0])),
        site.USER_SITE or "",
    ]
    return {
        "version": "Python %s, NumPy %s" % (sys.version.split()[0], np.__version__),
        "readable": [os.path.join(prefix, part) for prefix in prefixes for part in ("lib", "lib64", "share")]
        + [path for path in packages if path],
        "needed": [np.__file__, io.__file__],
    }


def _serve(channel):
    # type: (Channel) -> None
    policy = channel.receive()
    for name in ("HOME", "TMPDIR", "MPLCONFIGDIR"):
        os.environ[name] = policy["folder"]
    confine(policy)
    # Python searches these when it words an ImportError, and fails on one that is out of reach.
    sys.path[:] = filter(_can_open, sys.path)
    if policy["rehearse"]:
        rehearsal.install(policy["folder"], policy["folders"])
    libraries.limit_threads(policy["threads"], policy["stack_bytes"])
    channel.send("confined")
    Session(channel).serve()


def _can_open(path):
    # type: (str) -> bool
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError:
        return os.name == "nt" and os.path.exists(path)  # where no folder can be opened
    return True


def _serve_forks(control):
    # type: (Channel) -> None
    """This process sees requests to fork and to reap, and never any code, input or answer."""
    receive_handle = _handle_receiver(control.reader)
    if hasattr(gc, "freeze"):
        gc.freeze()  # or each child's first collection would copy every page
    while True:
        child = control.receive()
        if child is not None:
            os.kill(child, signal.SIGKILL)
            status = os.waitpid(child, 0)[1]
            control.send(-os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))
            continue
        handle = receive_handle()
        child = os.fork()
        if child == 0:
            try:
                os.closerange(3, handle)
                os.closerange(handle + 1, 64)
                _serve(Channel(handle, handle))
            finally:
                os._exit(1)
        os.close(handle)
        control.send(child)


def _handle_receiver(descriptor):
    # type: (int) -> Any
    if wire.PY2:
        legacy = importlib.import_module("_multiprocessing")
        return lambda: legacy.recvfd(descriptor)
    control = socket.fromfd(descriptor, socket.AF_UNIX, socket.SOCK_STREAM)
    return lambda: wire.COUNT.unpack(control.recvmsg(1, socket.CMSG_SPACE(4))[1][0][2])[0]
