"""The instructor's own functions: checks, measures and generators. They run in the grader's process."""

import builtins
import contextlib
import inspect
import types
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from grader.cpu_limit import TooSlow, cpu_limit
from grader.errors import RubricError


class Overrun(Exception):
    """A student's result has sent one of the instructor's functions into a loop."""


@contextlib.contextmanager
def time_limit(name: str, seconds: float) -> Iterator[None]:
    try:
        with cpu_limit(seconds):
            yield
    except TooSlow:
        raise Overrun(f"{name} was still running after {seconds:g} s") from None


class InstructorFunction:
    """A function that takes whichever of the values on offer it names."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name = name
        self._function = function
        self._parameters = inspect.signature(function).parameters
        self._takes_all = any(each.kind is each.VAR_KEYWORD for each in self._parameters.values())

    def names(self, key: str) -> bool:
        # An argument called `lambda` or `in` is taken as `lambda_` or `in_`.
        return key in self._parameters or f"{key}_" in self._parameters

    def takes(self, key: str) -> bool:
        return self._takes_all or self.names(key)

    def __call__(self, offered: Mapping[str, Any], convert: Callable[[Any], Any] | None = None) -> Any:
        """`convert` is applied to each value that it takes."""
        chosen = dict(offered) if self._takes_all else {}
        for name, parameter in self._parameters.items():
            key = name if name in offered else name.removesuffix("_")
            if key in offered and parameter.kind is not parameter.VAR_KEYWORD:
                chosen[name] = offered[key]
            elif parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD:
                raise RubricError(f"{self.name} asks for {name}, but may take only: {', '.join(offered)}")
        if convert:
            chosen = {name: convert(value) for name, value in chosen.items()}
        return self._function(**chosen)


class InstructorCode:
    """Imports from files held in memory, so that no folder is needed and sys.modules stays as it is."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self._modules: dict[str, types.ModuleType] = {}
        self._functions: dict[str, InstructorFunction] = {}

    def __getitem__(self, name: str) -> InstructorFunction:
        if name not in self._functions:
            self._functions[name] = self._find(name)
        return self._functions[name]

    def _find(self, name: str) -> InstructorFunction:
        module, _, function = name.partition(".")
        if f"{module}.py" not in self.files:
            raise RubricError(f"write module.function; there is no {module}.py beside the reference")
        try:
            found = getattr(self._module(module), function, None)
        except Exception as error:
            self._modules.clear()
            raise RubricError(f"{module}.py cannot be loaded: {error!r}") from error
        if not callable(found):
            raise RubricError(f"{module}.py has no function named {function}")
        return InstructorFunction(name, found)

    def _module(self, name: str) -> types.ModuleType:
        if name not in self._modules:
            module = types.ModuleType(name)
            self._modules[name] = module
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            exec(compile(self.files[f"{name}.py"], f"{name}.py", "exec"), vars(module))
        return self._modules[name]

    def _import(self, name: str, *rest: Any, **named: Any) -> types.ModuleType:
        if f"{name}.py" in self.files:
            return self._module(name)
        return builtins.__import__(name, *rest, **named)
