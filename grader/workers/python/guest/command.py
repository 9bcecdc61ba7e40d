"""Runs the work as a program, and reads what it printed and wrote."""

import importlib
import io
import os
import sys

from grader.values import wire

MYPY = False
if MYPY:
    from typing import Any, Callable

_MOST_BYTES = 16 << 20


class ExitStatus(Exception):
    pass


class Command(object):
    def __init__(self, sources, start, consoles):
        # type: (list[str], Callable[[], Any], dict[str, Any]) -> None
        """`start` runs the script. The `consoles` are those of stdout and stderr."""
        self._sources = sources
        self._start = start
        self._consoles = consoles
        self._folder = os.getcwd()

    def __call__(self, words, text):
        # type: (list[str], str) -> list[Any]
        sys.argv[1:] = words
        _feed(text)
        for source in self._sources:
            if source in self._consoles:
                self._consoles[source].keep_all()
            elif os.path.isfile(source):  # a copy that was handed in is no answer
                os.remove(source)
        status = self._run()
        if status and "status" not in self._sources:
            raise ExitStatus("it ended with status %d. %s" % (status, self._consoles["stderr"].text()[-300:]))
        return [status if source == "status" else self._read(source) for source in self._sources]

    def _run(self):
        # type: () -> int
        status = 0
        try:
            self._start()
        except SystemExit as ending:
            if isinstance(ending.code, int) or ending.code is None:
                status = ending.code or 0
            else:
                sys.stderr.write("%s\n" % ending.code)
                status = 1
        _flush_open_files()
        return status

    def _read(self, source):
        # type: (str) -> Any
        if source in self._consoles:
            return self._consoles[source].text()
        path = os.path.join(self._folder, source)
        if not os.path.exists(os.path.dirname(path)) or os.path.basename(path) not in os.listdir(
            os.path.dirname(path)
        ):
            return None
        with io.open(path, "rb") as file:
            return file.read(_MOST_BYTES).decode("utf-8-sig", "replace")


def _feed(text):
    # type: (str) -> None
    """As a real file, since a program may read it in any way. A prompt is no part of the output."""
    with io.open(".stdin", "wb") as file:
        file.write(text if isinstance(text, bytes) else text.encode("utf-8"))
    descriptor = os.open(".stdin", os.O_RDONLY)
    os.dup2(descriptor, 0)
    os.close(descriptor)
    sys.stdin = os.fdopen(0) if wire.PY2 else io.open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    builtins = vars(importlib.import_module("__builtin__" if wire.PY2 else "builtins"))
    name = "raw_input" if wire.PY2 else "input"
    usual = builtins[name]
    builtins[name] = lambda _prompt="": usual()


def _flush_open_files():
    # type: () -> None
    """Python would as it exits, and many programs never close what they write."""
    main = vars(sys.modules["__main__"])
    for value in [sys.stdout, sys.stderr] + list(main.values()):
        if isinstance(value, io.IOBase) or type(value).__name__ == "file":
            if not value.closed and getattr(value, "writable", lambda: True)():
                value.flush()
    main.clear()  # which closes those that only another object, such as a CSV writer, still holds
