"""Runs the instructor's Python functions in the grader's own process."""

import builtins
import traceback
import types
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from grader.cpu_limit import TooSlow, cpu_limit
from grader.errors import RubricError
from grader.suite.instructor.entry import parameters_of
from grader.suite.instructor.function import Failed, InstructorFunction, NoVerdict, Offered, Parameters, Reply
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
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in files]
    return Failed(repr(error), f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else "")


class LocalModules:
    """Imports from files held in memory, so that no folder is needed and sys.modules stays as it is."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._modules: dict[str, types.ModuleType] = {}

    def function(self, name: str, file: str, function: str) -> LocalFunction:
        try:
            found = getattr(self._module(file.removesuffix(".py")), function, None)
        except Exception as error:
            self._modules.clear()
            message = f"{file} cannot be loaded: {failure_of(error, self._files)}"
            if isinstance(error, ModuleNotFoundError):
                message += "\nInstall it, or name a Python that has it under `interpreters`."
            raise RubricError(message) from error
        if not callable(found):
            raise RubricError(f"{file} has no function named {function}")
        return LocalFunction(name, found, self._files)

    def _module(self, name: str) -> types.ModuleType:
        if name not in self._modules:
            module = types.ModuleType(name)
            self._modules[name] = module
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            exec(compile(self._files[f"{name}.py"], f"{name}.py", "exec"), vars(module))
        return self._modules[name]

    def _import(self, name: str, *rest: Any, **named: Any) -> types.ModuleType:
        if f"{name}.py" in self._files:
            return self._module(name)
        return builtins.__import__(name, *rest, **named)
