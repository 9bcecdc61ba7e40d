"""Starts Python workers: as forks of a warm server on Linux, and as fresh processes elsewhere."""

import contextlib
import os
import pkgutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from grader.confinement.confine import LINUX
from grader.confinement.process import Process, environment, spawn
from grader.errors import WorkerError
from grader.values import wire

_READERS = "tokens scopes statements definitions reach recursion survey scan"
_PARTS = "channel console seeds pytorch old_numpy libraries standins paths rehearsal loader project imports"
_PARTS += " figures lines command lending patches session"
_GUEST_MODULES = [
    "grader.confinement.confine",
    *(f"grader.values.{name}" for name in ["wire", "frames", "tensors", "objects"]),
    *(f"grader.languages.python.{name}" for name in _READERS.split()),
    *(f"grader.workers.python.guest.{name}" for name in _PARTS.split()),
    "grader.workers.python.guest.server",
]
"""Each comes after those that it imports. The last is run."""
_SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONBREAKPOINT": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
    "CUDA_VISIBLE_DEVICES": "",
    "JOBLIB_MULTIPROCESSING": "0",
}

_started_early: dict[tuple[int, str, tuple[str, ...]], "ForkServer"] = {}
"""By the process that started it, so that a fork of that process does not take it too."""

# The worker's code arrives on its pipe: the interpreter need not have this package, and a kit is a zip.
_BOOT = """
import os, sys, types
sys.path[:] = [path for path in sys.path if path]
size, text, kept = int(os.read(0, 8)), b"", {}
while len(text) < size:
    text += os.read(0, size - len(text)) or sys.exit(1)
def make(name):
    if name not in kept:
        kept[name] = sys.modules[name] = types.ModuleType(name)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(make(parent), child, kept[name])
    return kept[name]
for part in str(text.decode("ascii")).split("\\0"):
    name, code = part.split("\\n", 1)
    module = make(name)
    exec(compile(code, "<grader>", "exec"), vars(module))
for name in kept:
    del sys.modules[name]
module.main()
"""


def can_fork() -> bool:
    """Forking after NumPy is loaded crashes on macOS, and Windows cannot fork at all."""
    return LINUX and os.environ.get("GRADER_START") != "fresh"


def start_fresh(interpreter: str, preload: Sequence[str]) -> tuple[Process, dict[str, Any]]:
    """A process that waits for its policy, and what it says about itself."""
    process = spawn([interpreter, "-u", "-c", _BOOT], _settings(), Path(tempfile.gettempdir()), None)
    try:
        _greet(process, preload, forks=False)
        return process, dict(_read(process))
    except OSError as error:
        process.end()
        raise _unusable(interpreter) from error


class ForkServer:
    """Started by exec, so it has never held an expected value or anyone's code."""

    def __init__(self, interpreter: str, preload: Sequence[str]) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self._server = subprocess.Popen(
                [interpreter, "-u", "-c", _BOOT],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=subprocess.DEVNULL,
                cwd="/",
                env=environment(**_settings()),
                start_new_session=True,
            )
        self._process = Process(self._server.pid, self._control.fileno(), self._control.fileno(), self.close)
        self._interpreter = interpreter
        self.description: dict[str, Any] = {}
        with contextlib.suppress(OSError):  # that it has died is noticed when it does not answer
            _greet(self._process, preload, forks=True)

    def wait_until_warm(self) -> None:
        try:
            self.description = dict(_read(self._process))
        except OSError as error:
            self.close()
            raise _unusable(self._interpreter) from error

    @property
    def alive(self) -> bool:
        return self._server.poll() is None

    def fork(self) -> Process:
        ours, theirs = socket.socketpair()
        with theirs:
            pid = self._request(None, theirs)

        def end() -> int:
            with ours:
                return self._request(pid)

        return Process(pid, ours.fileno(), ours.fileno(), end)

    def _request(self, pid: int | None, handle: socket.socket | None = None) -> int:
        try:
            self._process.write(wire.frame(wire.encode(pid)))
            if handle:
                socket.send_fds(self._control, [b"h"], [handle.fileno()])
            return int(_read(self._process))
        except BaseException as error:
            self.close()  # its children die with it, and a reply left unread can confuse nobody
            if isinstance(error, OSError):
                raise WorkerError("The fork server died. Run the command again to go on.") from error
            raise

    def close(self) -> int:
        self._control.close()
        self._process.reader = self._process.writer = -1
        self._server.kill()
        return self._server.wait()


@contextlib.contextmanager
def server_started_early() -> Iterator[None]:
    """Nearly every course needs a server of grader's own Python. It warms up on another core while grader does."""
    if not can_fork():
        yield
        return
    key = (os.getpid(), sys.executable, ())
    _started_early[key] = ForkServer(sys.executable, ())
    try:
        yield
    finally:
        if key in _started_early:
            _started_early.pop(key).close()


def warm_server(interpreter: str, preload: tuple[str, ...]) -> ForkServer:
    server = _started_early.pop((os.getpid(), interpreter, preload), None) or ForkServer(interpreter, preload)
    server.wait_until_warm()
    return server


def _settings() -> dict[str, str]:
    return _SETTINGS | {
        name: os.environ[name] for name in ("PYTHONPATH", "PYTHONUSERBASE") if name in os.environ
    }


def _greet(process: Process, preload: Sequence[str], forks: bool) -> None:
    code = b"\0".join(name.encode() + b"\n" + _source(name) for name in _GUEST_MODULES)
    process.write(
        b"%8d" % len(code) + code + wire.frame(wire.encode({"preload": list(preload), "forks": forks}))
    )


def _source(module: str) -> bytes:
    package, _, name = module.rpartition(".")
    return pkgutil.get_data(package, f"{name}.py") or b""


def _read(process: Process) -> Any:
    data, size = b"", 4
    while len(data) < size:
        more = process.read(size - len(data))
        if not more:
            raise ConnectionError("the pipe is closed")
        data += more
        if len(data) == 4:
            size += wire.COUNT.unpack(data)[0]
    return wire.decode(data[4:])


def _unusable(interpreter: str) -> WorkerError:
    return WorkerError(
        f"{interpreter} cannot run student code. Check that it is a Python with NumPy: "
        f"{interpreter} -m pip install numpy"
    )
