"""Stands in for sys.stdout: keeps the start of what is printed, and which lines printed it."""

import os
import sys

MYPY = False
if MYPY:
    from typing import Any

_KEPT_OUTPUT = 4000


class Console(object):
    encoding, errors, closed = "utf-8", "replace", False

    def __init__(self, session, watched):
        # type: (Any, bool) -> None
        self.session, self.watched, self.buffer = session, watched, self
        self.clear()

    def clear(self):
        # type: () -> None
        self.size, self.text = 0, ""
        self.printers = set()  # type: set[tuple[str, int, str]]

    def write(self, text):
        # type: (Any) -> int
        if self.watched and self.size < _KEPT_OUTPUT:
            self.text += (text.decode("utf-8", "replace") if isinstance(text, bytes) else text)[:_KEPT_OUTPUT]
        self.size += len(text)
        frame = sys._getframe(1) if self.watched else None
        while frame and not self.session.file_of(frame.f_code.co_filename):
            frame = frame.f_back
        if frame:
            code = frame.f_code
            self.printers.add((self.session.file_of(code.co_filename), frame.f_lineno, code.co_name))
        if self.size > self.session.output_limit:
            self.session.channel.send(("error", {"kind": "output", "message": "", "trace": []}, None))
            os._exit(0)  # an exception could be caught
        return len(text)

    def writelines(self, lines):
        # type: (Any) -> None
        self.write("".join(lines))

    def flush(self, **_):
        # type: (**Any) -> None
        pass

    close = reconfigure = flush

    def isatty(self):
        # type: () -> bool
        return False

    def fileno(self):
        # type: () -> int
        return 1
