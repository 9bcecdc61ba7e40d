"""The runtimes that exist, and where their interpreters are."""

import importlib
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.confinement.launcher import Launcher
from grader.errors import GraderError
from grader.languages.notebooks import language_of
from grader.languages.notebooks.catalogue import suffixes_of
from grader.workers.runtime import Runtime

_CLASSES = {
    "python3": "python.runtime.Python3",
    "python2.7": "python.runtime.Python2",
    "octave": "octave.runtime.Octave",
    "r": "r.runtime.R",
}
NAMES = tuple(_CLASSES)


def runtime_class(name: str) -> type[Runtime]:
    if name not in _CLASSES:
        raise GraderError(f"There is no runtime named {name}. Choose from {', '.join(NAMES)}.")
    module, _, attribute = _CLASSES[name].rpartition(".")
    found: type[Runtime] = getattr(importlib.import_module(f"grader.workers.{module}"), attribute)
    return found


def suffixes_for(runtimes: Sequence[str]) -> list[str]:
    """Of the files that these runtimes can run. Those of their scripts come first, in the same order."""
    return suffixes_of([runtime_class(name).language for name in runtimes])


def runtime_for(file: str, data: bytes, runtimes: Sequence[str]) -> str | None:
    """The first of `runtimes` that runs the language that the file is in."""
    language = language_of(file, data)
    return next((name for name in runtimes if runtime_class(name).language is language), None)


def cache_folder() -> Path:
    if chosen := os.environ.get("GRADER_CACHE"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_cache_path("grader")


def install_folder(name: str) -> Path:
    return Path(os.environ.get("GRADER_RUNTIMES") or cache_folder() / "runtimes").absolute() / name


def find_interpreter(name: str) -> str | None:
    """One that `grader runtime install` brought, else one on PATH. For Python 3, the grader's own."""
    if name == "python3":
        return sys.executable
    kind, folder = runtime_class(name), install_folder(name)
    for command in kind.commands:
        if (folder / "installed").exists() and (path := shutil.which(command, path=folder / "bin")):
            return path
    return next((path for path in map(shutil.which, kind.commands) if path and kind.usable(path)), None)


class Runtimes:
    """Opens each runtime when it is first needed, and only if its confinement holds."""

    def __init__(
        self, interpreters: Mapping[str, str], packages: Mapping[str, Sequence[str]], launcher: Launcher
    ) -> None:
        self._interpreters = interpreters
        self._packages = packages
        self._launcher = launcher
        self.opened: dict[str, Runtime] = {}

    def __getitem__(self, name: str) -> Runtime:
        if name not in self.opened:
            packages = self._packages.get(name, ())
            self.opened[name] = runtime_class(name)(self._interpreter(name), packages, self._launcher)
            self.probe()
        return self.opened[name]

    def probe(self) -> None:
        for runtime in self.opened.values():
            self._launcher.probe(runtime.view, runtime.installation.needed)

    def _interpreter(self, name: str) -> str:
        if chosen := self._interpreters.get(name):
            # A folder is taken to be a virtual or conda environment.
            inside = [os.path.join(chosen, "bin", command) for command in runtime_class(name).commands]
            if path := next(filter(None, map(shutil.which, [chosen, *inside])), None):
                return os.path.abspath(path)
            raise GraderError(f"There is no {name} interpreter at {chosen}. Correct the path.")
        if path := find_interpreter(name):
            return path
        packages = "".join(f" {package}" for package in self._packages.get(name, ()))
        raise GraderError(
            f"The {name} runtime is missing. To install it: grader runtime install {name}{packages}"
        )

    def close(self) -> None:
        for runtime in self.opened.values():
            runtime.close()
