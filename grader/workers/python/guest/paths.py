"""Finds a file of the student's by its name, where the code gives a path that exists only on their machine,
or an address on the web.
"""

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

    def install(self, texts):
        # type: (list[str]) -> None
        if not wire.PY2 and any("://" in text for text in texts):  # urllib is slow to import
            self._serve_addresses()
        builtins = importlib.import_module("__builtin__" if wire.PY2 else "builtins")
        sources = vars(np.lib)["_datasource"]  # NumPy's readers keep an `open` of their own
        for module in (builtins, io, sources):
            vars(module)["open"] = _Relocating(self, vars(module)["open"])
        vars(os)["stat"] = _Relocating(self, os.stat)

    def _serve_addresses(self):
        # type: () -> None
        """pandas, NumPy and `urlretrieve` all fetch through this one method."""
        request = importlib.import_module("urllib.request")
        parse = importlib.import_module("urllib.parse")
        fetch = request.OpenerDirector.open

        def open_here(opener, address, *arguments, **named):
            # type: (Any, Any, *Any, **Any) -> Any
            path = parse.urlsplit(getattr(address, "full_url", address)).path
            own = self.instead_of(parse.unquote(path), False)
            if own is None:
                return fetch(opener, address, *arguments, **named)
            with io.open(own, "rb") as file:  # all at once, since it may be fetched to its own place
                content = io.BytesIO(file.read())
            headers = importlib.import_module("email.message").Message()
            return request.addinfourl(content, headers, path, 200)

        request.OpenerDirector.open = open_here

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
