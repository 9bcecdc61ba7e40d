"""Runs the instructor's Python functions in the grader's own process."""

import builtins
import importlib.util
import traceback
import types
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from grader.confinement.scratch import Scratch
from grader.cpu_limit import TooSlow, cpu_limit
from grader.errors import RubricError
from grader.suite.instructor.entry import parameters_of
from grader.suite.instructor.function import Failed, InstructorFunction, NoVerdict, Offered, Parameters, Reply
from grader.suite.instructor.imports import importable, module_name
from grader.values.kind import Kind, to_python
from grader.values.sizes import Sizes


class LocalFunction(InstructorFunction):
    def __init__(self, name: str, function: Callable[..., Any], files: Collection[str]) -> None:
        super().__init__(name, Parameters(*parameters_of(function)))
        self._function = function
        self._files = files

    def __call__(self, offered: Offered) -> Any:
        return self._function(**self.taken(offered))

    def present(self, value: Any, kind: Kind) -> Any:
        return to_python(value)  # a copy, because every student meets the same case

    def make(self, offered: Offered, rng: np.random.Generator, seconds: float) -> Any:
        arguments = self.taken({**offered, "rng": rng})
        try:
            return self._function(**arguments)
        except Exception as error:
            raise failure_of(error, self._files) from error

    def adopt(self, made: Any, kind: Kind, sizes: Sizes) -> Any:
        return kind.at({}).adopt(made)

    def examine(self, offers: Iterable[Offered], seeds: Sequence[int], seconds: float) -> list[Reply]:
        return [self._reply(self.taken(offered), seconds) for offered in offers]

    def _reply(self, arguments: dict[str, Any], seconds: float) -> Reply:
        try:
            with cpu_limit(seconds):
                return Reply(self._function(**arguments))
        except TooSlow:
            raise NoVerdict(f"{self.name} was still running after {seconds:g} s") from None
        except AssertionError as error:
            return Reply(refusal=str(error))
        except Exception as error:
            return Reply(failure=failure_of(error, self._files))


def failure_of(error: Exception, files: Collection[str]) -> Failed:
    """With the last line of these files on the way to the error."""
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename in files:
            place = f"{frame.f_code.co_filename}, line {line}"
    return Failed(repr(error), place)


class LocalModules:
    """Imports from files held in memory, so that no folder is needed and sys.modules stays as it is."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._paths = importable(files)
        self._modules: dict[str, types.ModuleType] = {}
        self._copy: Scratch | None = None

    def function(self, name: str, file: str, function: str) -> LocalFunction:
        try:
            found = getattr(self._module(module_name(file)), function, None)
        except Exception as error:
            message = f"{file} cannot be loaded: {failure_of(error, self._files)}"
            if isinstance(error, ModuleNotFoundError):
                message += "\nInstall it, or name a Python that has it under `interpreters`."
            raise RubricError(message) from error
        if not callable(found):
            raise RubricError(f"{file} has no function named {function}")
        return LocalFunction(name, found, self._files)

    def loads(self, file: str) -> bool:
        try:
            self._module(module_name(file))
        except Exception:
            return False
        return True

    def _module(self, name: str) -> types.ModuleType:
        if name not in self._paths:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        package, _, last = name.rpartition(".")
        parent = self._module(package) if package else None
        if name in self._modules:
            return self._modules[name]
        module = types.ModuleType(name)
        self._modules[name] = module
        path = self._paths[name]
        if path:
            try:
                self._run(path, module)
            except BaseException:
                del self._modules[name]
                raise
        if parent:
            setattr(parent, last, module)
        return module

    def _run(self, path: str, module: types.ModuleType) -> None:
        is_package = path.endswith("/__init__.py")
        module.__package__ = module.__name__ if is_package else module.__name__.rpartition(".")[0]
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        if b"__file__" in self._files[path]:
            module.__file__ = str(self._folder() / path)
        exec(compile(self._files[path], path, "exec"), vars(module))

    def _folder(self) -> Path:
        """A copy, since the reference's own folder is not on a cluster's machines or on Gradescope."""
        if not self._copy:
            self._copy = Scratch()
            for name, data in self._files.items():
                path = self._copy.path / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        return self._copy.path

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> types.ModuleType:
        if level:
            name = importlib.util.resolve_name("." * level + name, globals["__package__"])
        top = name.partition(".")[0]
        if top not in self._paths:
            return builtins.__import__(name, globals, locals, fromlist)
        module = self._module(name)
        for part in fromlist or ():
            if f"{name}.{part}" in self._paths and not hasattr(module, part):
                setattr(module, part, self._module(f"{name}.{part}"))
        return module if fromlist else self._modules[top]

    def close(self) -> None:
        if self._copy:
            self._copy.remove()
            self._copy = None
            self._modules.clear()
