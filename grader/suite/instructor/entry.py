"""The entry file of a worker that runs the instructor's Python functions. `hosted.py` describes its functions.

It runs in the course's own Python, and so imports nothing of grader's.
"""

from __future__ import annotations

import importlib.util
import inspect
import os
import sys
from collections.abc import Callable
from importlib import metadata
from typing import Any

import numpy as np

_CONTAINERS = (dict, list, tuple, set)
_state: dict[str, Any] = {}


def instructor_open(file: str, name: str) -> None:
    _state.update(file=file, name=name, folder=os.getcwd() + os.sep)
    if os.path.isdir("src"):
        sys.path.append(os.path.abspath("src"))
    _load()


def _load() -> None:
    """The instructor's own modules are run anew. The libraries that they import stay loaded."""
    for name, module in list(sys.modules.items()):
        path = getattr(module, "__dict__", {}).get("__file__")
        if name != __name__ and isinstance(path, str) and path.startswith(_state["folder"]):
            del sys.modules[name]
    name = _state["name"]
    spec = importlib.util.spec_from_file_location(name, _state["folder"] + _state["file"])
    assert spec and spec.loader
    _state["module"] = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, _state["module"])
    spec.loader.exec_module(_state["module"])


def instructor_parameters(name: str) -> tuple[list[str], list[str], bool] | None:
    function = getattr(_state["module"], name, None)
    return parameters_of(function) if callable(function) else None


def parameters_of(function: Callable[..., Any]) -> tuple[list[str], list[str], bool]:
    """Their names, those that have a default, and whether it takes any others too."""
    parameters = inspect.signature(function).parameters.values()
    named = [each for each in parameters if each.kind is not each.VAR_KEYWORD]
    optional = [each.name for each in named if each.default is not each.empty]
    return [each.name for each in named], optional, len(named) < len(parameters)


def instructor_distributions(packages: list[str]) -> dict[str, str]:
    """What pip calls each of these packages that is installed."""
    installed = metadata.packages_distributions() if hasattr(metadata, "packages_distributions") else {}
    return {name: installed.get(name, [name])[0] for name in packages if importlib.util.find_spec(name)}


def instructor_make(name: str, names: list[str], values: list[Any]) -> Any:
    arguments = {key: values[place] for place, key in enumerate(names)}
    if "rng" in arguments:
        arguments["rng"] = np.random.default_rng(arguments["rng"])
    try:
        made = getattr(_state["module"], name)(**arguments)
        if type(made).__module__.startswith("hypothesis."):
            made = _example_of(made)
    except Exception as error:
        if type(error).__name__ in ("UnsatisfiedAssumption", "Unsatisfiable"):
            raise ValueError("decline") from None
        raise
    _require_plain(made)
    return made


def _example_of(strategy: Any) -> Any:
    import hypothesis

    examples = []

    @hypothesis.seed(int(np.random.randint(1 << 30)))
    @hypothesis.settings(
        max_examples=3, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(strategy)
    def collect(example: Any) -> None:
        examples.append(example)

    collect()
    return examples[-1]  # the first is always the simplest


def _require_plain(made: Any) -> None:
    """A Counter or a named tuple would cross as something else."""
    if not isinstance(made, _CONTAINERS):
        return
    if type(made) not in _CONTAINERS:
        raise TypeError(f"an object of type {type(made).__name__} cannot be passed as it is")
    for item in made.values() if isinstance(made, dict) else made:
        _require_plain(item)


def instructor_examine(name: str, names: list[str], values: list[Any], first: bool) -> dict[str, Any]:
    if first:
        _load()
    arguments = {key: values[place] for place, key in enumerate(names)}
    try:
        return {"value": getattr(_state["module"], name)(**arguments)}
    except AssertionError as error:
        return {"refusal": str(error)}
