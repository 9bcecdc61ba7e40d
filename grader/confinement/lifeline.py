"""Has the kernel kill a worker when the grader dies, whatever the worker has done since it started."""

import contextlib
import os
import signal
import sys

if sys.platform == "linux":
    import fcntl


class Lifeline:
    """A pipe of which the grader holds both ends. When either closes, the other sends SIGKILL to the worker.

    The parent-death signal is not enough: it belongs to one thread, and is lost if that thread ends or if
    another replaces the program. The worker holds no part of this pipe, and so cannot undo it.
    """

    def __init__(self, pid: int) -> None:
        self._ends: list[int] = []
        if sys.platform != "linux":
            return
        self._ends = list(os.pipe())
        with contextlib.suppress(OSError):  # it has died already, or the kernel is an emulated one
            for end in self._ends:
                fcntl.fcntl(end, fcntl.F_SETOWN, pid)
                fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)

    def cut(self) -> None:
        """Kill the worker if it still runs. A later process with the same id is safe."""
        while self._ends:
            os.close(self._ends.pop())
