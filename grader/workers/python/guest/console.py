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
        self.clear()

    def stream(self):
        # type: () -> Any
        if wire.PY2:
            return self
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", newline="\n", write_through=True)

    def clear(self):
        # type: () -> None
        self.size, self.kept = 0, b""
        self.printers = set()  # type: set[tuple[str, int, str]]

    def write(self, data):
        # type: (Any) -> int
        if isinstance(data, type(u"")):  # fmt: skip
            data = data.encode("utf-8")
        self.size += len(data)
        if self.descriptor == 1:
            self._note(data)
        if self.size > self.session.output_limit:
            self.session.channel.send(("error", {"kind": "output", "message": "", "trace": []}, None))
            os._exit(0)  # an exception could be caught
        return len(data)

    def _note(self, data):
        # type: (Any) -> None
        if len(self.kept) < _KEPT_OUTPUT:
            self.kept += memoryview(data)[:_KEPT_OUTPUT].tobytes()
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
