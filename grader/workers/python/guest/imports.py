"""Gives the student's own import statements what they meant on the student's machine.

There the files lay in a package, beside other folders or on a path of their own. So an import that fails here is
tried again by the name of its file, and then among the stand-ins. What libraries import is left alone.
"""

import importlib
import types

from grader.values import wire
from grader.workers.python.guest import libraries, standins
from grader.workers.python.guest.project import Project

MYPY = False
if MYPY:
    from typing import Any

_builtins = importlib.import_module("__builtin__" if wire.PY2 else "builtins")  # type: Any
_usual_import = _builtins.__import__
_ABSOLUTE = -1 if wire.PY2 else 0
_FAILURES = (ImportError, ValueError, SystemError) if wire.PY2 else (ImportError,)  # type: Any


class Importer(object):
    def __init__(self, project):
        # type: (Project) -> None
        self._project = project

    def install(self):
        # type: () -> None
        _builtins.__import__ = self._import

    def _import(self, name, globals=None, locals=None, fromlist=(), level=_ABSOLUTE):
        # type: (str, Any, Any, Any, int) -> Any
        if not self._project.owns(globals):
            return _usual_import(name, globals, locals, fromlist, level)
        try:
            module = _usual_import(name, globals, locals, fromlist, level)
        except _FAILURES as error:
            module = self._instead(name, list(fromlist or ()), level, error)
            if module is None:
                raise
        else:
            if level <= 0 and self._project.shadows(name):
                module = self._with_own_names(module, name, globals)
        libraries.adapt_imported(name, fromlist or (), globals)
        return module

    def _with_own_names(self, standard, name, importing):
        # type: (types.ModuleType, str, dict[str, Any]) -> types.ModuleType
        """The standard module, with what the student's file of that name defines laid over it."""
        is_itself = importing["__file__"] == self._project.folder + self._project.paths[name]
        if is_itself or name == "numpy":  # a file of that name is an exercise, and could never be imported
            return standard
        try:
            own = vars(self._project.load(name))
        except (Exception, SystemExit):
            return standard
        merged = types.ModuleType(name)
        vars(merged).update(vars(standard))
        for key, value in own.items():
            if (
                key not in vars(standard)
                or getattr(value, "__globals__", None) is own
                or _is_class_of(value, name)
            ):
                setattr(merged, key, value)
        vars(merged).pop("__all__", None)
        return merged

    def _instead(self, name, names, level, error):
        # type: (str, list[str], int, Exception) -> Any
        if not _is_about(error, name, level):
            return None
        parts = name.split(".") if name else []
        if level <= 0:
            stand_in = standins.module(name, names)
            if stand_in is not None or self._project.is_installed(parts[0]):
                return stand_in
        found = self._by_last_names(parts)
        if names:
            return self._holding(names, found, parts)
        return _under(parts, self._project.load(found), error) if found else None

    def _by_last_names(self, parts):
        # type: (list[str]) -> str | None
        """The student's module whose name ends most like this one; of equals, the nearest to the top."""
        for start in range(len(parts)):
            ending = "." + ".".join(parts[start:]).lower()
            matches = [name for name in self._project.paths if ("." + name.lower()).endswith(ending)]
            if matches:
                return min(matches, key=lambda name: (name.count("."), name))
        return None

    def _holding(self, names, found, parts):
        # type: (list[str], str | None, list[str]) -> types.ModuleType | None
        """A module from which the names can be taken. Each may be a module itself, or lie in a package's top."""
        if found is None and "__init__" in self._project.paths and names != ["*"]:
            found = "__init__"
        module = self._project.load(found) if found else types.ModuleType(".".join(parts))
        for name in names:
            if name == "*":
                return module if found else None
            if hasattr(module, name):
                continue
            inner = self._by_last_names(parts + [name])
            if inner is None or inner == found:
                return None
            setattr(module, name, self._project.load(inner))
        return module


def _is_class_of(value, name):
    # type: (Any, str) -> bool
    return isinstance(value, type) and value.__module__ == name


def _is_about(error, name, level):
    # type: (Exception, str, int) -> bool
    """Whether this very import found nothing, as against a module that was found and then failed."""
    message = str(error)
    if level > 0 and "relative import" in message:
        return True
    absent = message.partition("No module named ")[2].partition(";")[0].strip("'")
    return bool(absent) and absent.rpartition(".")[2] in name.split(".")


def _under(parts, module, error):
    # type: (list[str], types.ModuleType, Exception) -> Any
    """What `import a.b.c` binds: an `a` that leads to the module."""
    for depth in range(len(parts) - 1, 0, -1):
        package = _packages.setdefault(".".join(parts[:depth]), _AbsentPackage(error))
        setattr(package, parts[depth], module)
        module = package  # type: ignore[assignment]
    return module


class _AbsentPackage(object):
    """It may be a library that we lack, which must still be named when more of it is used."""

    def __init__(self, error):
        # type: (Exception) -> None
        self._error = error

    def __getattr__(self, name):
        # type: (str) -> Any
        raise AttributeError(name) if name.startswith("__") else self._error


_packages = {}  # type: dict[str, _AbsentPackage]
