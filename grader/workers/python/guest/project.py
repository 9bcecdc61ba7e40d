"""The student's modules, for Python's import system: they are found as usual, and run by our loader."""

import importlib
import os
import sys
import types

from grader.values import wire

MYPY = False
if MYPY:
    from typing import Any, Callable

_machinery = None if wire.PY2 else importlib.import_module("importlib.machinery")  # type: Any
_STANDARD = frozenset(getattr(sys, "stdlib_module_names", sys.builtin_module_names))


class Project(object):
    """A finder and a loader, by the protocols of Python 3 and of 2.7.

    A file that has a standard module's name is kept from libraries, which mean the standard one.
    """

    def __init__(self, folder, paths, run):
        # type: (str, list[str], Callable[[str, types.ModuleType], None]) -> None
        """`run` is given the path of a module, and fills the module in."""
        self.folder = folder
        self.paths = {module_name(path): path for path in paths}
        self._run = run
        self._modules = {}  # type: dict[str, types.ModuleType]

    def install(self):
        # type: () -> None
        sys.path.insert(0, self.folder[:-1])
        sys.meta_path.insert(0, self)

    def owns(self, namespace):
        # type: (Any) -> bool
        return isinstance(namespace, dict) and str(namespace.get("__file__")).startswith(self.folder)

    def is_library(self, name):
        # type: (str) -> bool
        """Whether there is a top-level module of this name besides the student's."""
        if name in sys.modules:
            return not self.owns(getattr(sys.modules[name], "__dict__", None))
        if wire.PY2:
            return any(
                os.path.exists(os.path.join(at, name + end)) for at in self._outside() for end in ("", ".py")
            )
        return name in _STANDARD or _machinery.PathFinder.find_spec(name, self._outside()) is not None

    def is_installed(self, name):
        # type: (str) -> bool
        """Whether it is a library outside Python's own. A student's folder may well be called `code` or `test`."""
        return name not in _STANDARD and self.is_library(name)

    def shadows(self, name):
        # type: (str) -> bool
        """Whether the student has a module of this name, and Python would give another."""
        return name in self.paths and (name in _STANDARD or (name in sys.modules and self.is_library(name)))

    def _outside(self):
        # type: () -> list[str]
        return [entry for entry in sys.path if not (os.path.abspath(entry) + os.sep).startswith(self.folder)]

    def _find(self, fullname, search):
        # type: (str, Any) -> str | None
        last = fullname.rpartition(".")[2]
        for entry in sys.path if search is None else search:
            inside = os.path.join(os.path.abspath(entry), last)
            name = inside[len(self.folder) :].replace(os.sep, ".")
            if inside.startswith(self.folder) and name in self.paths:
                return self.paths[name]
        return None

    def find_spec(self, fullname, search=None, target=None):
        # type: (str, Any, Any) -> Any
        if fullname in _STANDARD:
            if fullname not in self.paths or fullname in sys.builtin_module_names:
                return None
            return _machinery.PathFinder.find_spec(fullname, self._outside())
        path = self._find(fullname, search)
        return self._spec(fullname, path) if path else None

    def _spec(self, fullname, path):
        # type: (str, str) -> Any
        spec = _machinery.ModuleSpec(fullname, self, origin=self.folder + path, loader_state=path)
        if _is_package(path):
            spec.submodule_search_locations = [os.path.dirname(spec.origin)]
        return spec

    def create_module(self, spec):
        # type: (Any) -> None
        return None

    def exec_module(self, module):
        # type: (Any) -> None
        self._fill(module, module.__spec__.loader_state)

    def find_module(self, fullname, search=None):
        # type: (str, Any) -> Any
        self._found = self._find(fullname, search) if wire.PY2 else None
        return self if self._found else None

    def load_module(self, fullname):
        # type: (str) -> types.ModuleType
        assert self._found
        return self._make(fullname, self._found)

    def load(self, name):
        # type: (str) -> types.ModuleType
        """One of the student's modules, by its name from the top of the folder, whatever else has that name."""
        package = name.rpartition(".")[0]
        if package and not self.is_library(name.partition(".")[0]):
            importlib.import_module(package)  # which may import the module itself
        path = self.paths[name]
        return self._modules.get(path) or self._make(name, path)

    def _make(self, fullname, path):
        # type: (str, str) -> types.ModuleType
        module = types.ModuleType(fullname)
        if not wire.PY2:
            module.__spec__ = self._spec(fullname, path)
        is_listed = fullname not in _STANDARD and sys.modules.setdefault(fullname, module) is module
        try:
            self._fill(module, path)
        except BaseException:
            if is_listed:
                sys.modules.pop(fullname, None)
            raise
        package, _, last = fullname.rpartition(".")
        if is_listed and package in sys.modules:
            vars(sys.modules[package]).setdefault(last, module)
        return module

    def _fill(self, module, path):
        # type: (Any, str) -> None
        module.__file__ = self.folder + path
        if _is_package(path):
            module.__path__ = [os.path.dirname(module.__file__)]
        self._modules[path] = module
        try:
            self._run(path, module)
        except BaseException:
            del self._modules[path]
            raise


def module_name(path):
    # type: (str) -> str
    name = path[: -len(".py")].replace("/", ".")
    return name[: -len(".__init__")] if name.endswith(".__init__") else name


def _is_package(path):
    # type: (str) -> bool
    return path.endswith("/__init__.py")
