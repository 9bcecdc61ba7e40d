"""The worker's end of its pipe."""

import os

from grader.values import wire

MYPY = False
if MYPY:
    from typing import Any


class Channel(object):
    def __init__(self, reader, writer):
        # type: (int, int) -> None
        self.reader, self.writer = reader, writer

    def read(self):
        # type: () -> bytes
        return self._exactly(wire.COUNT.unpack(self._exactly(4))[0])

    def receive(self):
        # type: () -> Any
        return wire.decode(self.read())

    def write(self, data):
        # type: (bytes) -> None
        rest = memoryview(wire.frame(data))
        while len(rest):
            rest = rest[os.write(self.writer, rest) :]

    def send(self, message):
        # type: (Any) -> None
        self.write(wire.encode(message))

    def _exactly(self, size):
        # type: (int) -> bytes
        parts = []
        while size:
            parts.append(os.read(self.reader, min(size, 1 << 20)))
            if not parts[-1]:
                os._exit(0)
            size -= len(parts[-1])
        return b"".join(parts)
