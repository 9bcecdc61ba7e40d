"""Where sys.stdout and sys.stderr lead: keeps the start of what is printed, and which lines printed it."""

import io
import os
import sys

from grader.values import wire

MYPY = False
if MYPY:
    from typing import Any

_KEPT_OUTPUT = 4000


class Console(io.RawIOBase):
    """The bytes under a real text stream, so that code may wrap, detach or reconfigure that stream."""

    encoding = "utf-8"  # Python 2 has no text stream above it

    def __init__(self, session, descriptor):
        # type: (Any, int) -> None
        self.session, self.descriptor = session, descriptor
        self.name = "<stdout>" if descriptor == 1 else "<stderr>"
        self._most_kept = _KEPT_OUTPUT  # type: int | None
        self.clear()

    def stream(self):
        # type: () -> Any
        if wire.PY2:
            return self
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", newline="\n", write_through=True)

    def keep_all(self):
        # type: () -> None
        """It is the answer, so nothing in it counts as printing."""
        self._most_kept = None

    def text(self):
        # type: () -> str
        return self.kept.decode("utf-8", "replace")

    def clear(self):
        # type: () -> None
        self.size, self.kept = 0, bytearray()
        self.printers = set()  # type: set[tuple[str, int, str]]

    def write(self, data):
        # type: (Any) -> int
        if isinstance(data, type(u"")):  # fmt: skip
            data = data.encode("utf-8")
        self.size += len(data)
        if self._most_kept is None or len(self.kept) < self._most_kept:
            self.kept += memoryview(data)[: self._most_kept].tobytes()
        if self.descriptor == 1 and self._most_kept is not None:
            self._note_printer()
        if self.size > self.session.output_limit:
            self.session.channel.send(("error", {"kind": "output", "message": "", "trace": []}, None))
            os._exit(0)  # an exception could be caught
        return len(data)

    def _note_printer(self):
        # type: () -> None
        frame = sys._getframe(2)  # type: Any
        while frame and not self.session.file_of(frame.f_code.co_filename):
            frame = frame.f_back
        if frame:
            code = frame.f_code
            self.printers.add((self.session.file_of(code.co_filename), frame.f_lineno, code.co_name))

    def writable(self):
        # type: () -> bool
        return True

    def close(self):
        # type: () -> None
        """A wrapper that is thrown away closes what it wraps, and others may still be using that."""

    def fileno(self):
        # type: () -> int
        return self.descriptor
