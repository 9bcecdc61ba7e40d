"""A worker's process, however it was started."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.confinement.confine import confine
from grader.errors import WorkerError

_INHERITED = "PATH HOME LD_LIBRARY_PATH OPENBLAS_CORETYPE OPENBLAS_L2_SIZE SYSTEMROOT APPDATA USERPROFILE"
_THREAD_POOLS = "OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS VECLIB_MAXIMUM_THREADS"


@dataclass
class Process:
    pid: int
    reader: int
    writer: int
    end: Callable[[], int]
    """Kills it if it still runs, closes its pipes, and gives its exit status (a signal as a negative)."""

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        os.kill(self.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(self.pid, signal.SIGCONT)

    def read(self, most: int) -> bytes:
        """Waits for some bytes. There are none once the pipe is closed."""
        try:
            return os.read(self.reader, most)
        except OSError:
            return b""

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(self.writer, rest) :]


def environment(**settings: str) -> dict[str, str]:
    """Little of the instructor's environment, which may hold tokens, reaches a worker."""
    inherited = {name: os.environ[name] for name in _INHERITED.split() if name in os.environ}
    return inherited | dict.fromkeys(_THREAD_POOLS.split(), "1") | {"LANG": "C.UTF-8"} | settings


def spawn(
    command: Sequence[str], settings: Mapping[str, str], folder: Path, policy: dict[str, Any] | None
) -> Process:
    """Start a command that talks on its standard streams, confined from its first instruction by `policy`."""
    try:
        child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            cwd=folder,
            env=environment(**settings),
            start_new_session=True,
            preexec_fn=(lambda: confine(policy)) if policy and os.name == "posix" else None,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise WorkerError(f"{command[0]} could not be started: {error}") from error
    assert child.stdin and child.stdout

    def end() -> int:
        with child:
            child.kill()
        return child.returncode

    return Process(child.pid, child.stdout.fileno(), child.stdin.fileno(), end)
