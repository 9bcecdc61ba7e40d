"""Finds a file of the student's by its name, where the code gives a path that exists only on their machine."""

import importlib
import io
import os
import re
import sys

import numpy as np

from grader.values import wire

MYPY = False
if MYPY:
    from typing import Any, Callable

_CODE = (".py", ".pyc", ".so")


class Paths(object):
    def __init__(self, folder):
        # type: (str) -> None
        self._folder = folder
        self._by_name = {}  # type: dict[str, str]
        for place, _, names in sorted(os.walk(folder), key=lambda entry: entry[0].count(os.sep)):
            for name in names:
                if not name.endswith(_CODE):  # libraries look for code of many names
                    self._by_name.setdefault(name.lower(), os.path.join(place, name))

    def install(self):
        # type: () -> None
        builtins = importlib.import_module("__builtin__" if wire.PY2 else "builtins")
        sources = vars(np.lib)["_datasource"]  # NumPy's readers keep an `open` of their own
        for module in (builtins, io, sources):
            vars(module)["open"] = _Relocating(self, vars(module)["open"])
        vars(os)["stat"] = _Relocating(self, os.stat)

    def instead_of(self, path, writes):
        # type: (Any, bool) -> str | None
        text = getattr(path, "__fspath__", lambda: path)()
        if not isinstance(text, (str, type(u""))):  # fmt: skip
            return None
        name = re.split(r"[/\\]", text)[-1]
        if not name or text.startswith((sys.prefix, "/proc/", "/sys/", "/dev/")):
            return None
        if writes:
            return self._by_name.setdefault(name.lower(), self._folder + name)
        return self._by_name.get(name.lower())


class _Relocating(object):
    """Not a function, since a class that keeps `open` as an attribute would make a method of that."""

    def __init__(self, paths, function):
        # type: (Paths, Callable[..., Any]) -> None
        self._paths = paths
        self._function = function

    def __call__(self, *arguments, **named):
        # type: (*Any, **Any) -> Any
        try:
            return self._function(*arguments, **named)
        except EnvironmentError:
            mode = arguments[1] if len(arguments) > 1 else named.get("mode", "r")
            other = self._paths.instead_of(arguments[0], "w" in mode or "a" in mode) if arguments else None
            if other is None:
                raise
        return self._function(other, *arguments[1:], **named)
