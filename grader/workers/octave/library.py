"""Our own Octave code. Each .m file here holds several functions, and a worker gets those that it needs."""

import functools
import pkgutil
import re
from collections.abc import Iterable

from grader.languages.matlab.names import GRAPHICS, REFUSED
from grader.languages.matlab.notation import quote

OVERRIDES, FALLBACKS = ".octave/overrides", ".octave/fallbacks"

_DEFINITION = re.compile(r"^function (?:[^=(\n]*= )?(\w+).*?^end\n", re.MULTILINE | re.DOTALL)
_OWN_NAME = re.compile(r"\bgrader_\w+")


def stub(name: str, statement: str) -> str:
    return f"function varargout = {name}(varargin)\n  {statement}\nend\n"


@functools.cache
def overrides() -> dict[str, str]:
    """The driver, and what takes the place of functions that Octave has."""
    drawing = {name: stub(name, f"varargout = grader_draw('{name}', nargout);") for name in GRAPHICS}
    refusing = {
        name: stub(name, f"error({quote(f'Do not call {name}: {reason}.')});")
        for name, reason in REFUSED.items()
    }
    driver = _read("driver.m") | _read("steps.m") | _read("reporting.m") | _read("wire.m")
    tasks = _read("lines.m") | _read("command.m") | _read("lending.m")
    classes = {"grader_comparable": _text("comparable.m")}
    return driver | tasks | classes | _read("forms.m") | drawing | refusing


@functools.cache
def of_programs() -> dict[str, str]:
    """A program may do what a function is refused."""
    return _as_overrides("prompt.m")


@functools.cache
def for_patching() -> dict[str, str]:
    return _as_overrides("patching.m")


def locked(files: dict[str, str]) -> dict[str, str]:
    """Each patch makes Octave forget every function that is not locked, and to read the driver's again is slow."""
    return {
        path: text.replace("\n", "\n  mlock();\n", 1) if _is_of_driver(path, text) else text
        for path, text in files.items()
    }


def _is_of_driver(path: str, text: str) -> bool:
    return path.startswith(f"{OVERRIDES}/grader_") and text.startswith("function")


def _as_overrides(file: str) -> dict[str, str]:
    return {f"{OVERRIDES}/{name}.m": text for name, text in _read(file).items()}


@functools.cache
def fallbacks() -> dict[str, str]:
    """What is used only where Octave has nothing of that name."""
    return _read("fallbacks.m")


def files_for(names: Iterable[str]) -> dict[str, str]:
    """By path, what code that uses these names needs of ours."""
    wanted = sorted(needed(names))
    shelves = {OVERRIDES: overrides(), FALLBACKS: fallbacks()}
    return {
        f"{folder}/{name}.m": shelf[name]
        for folder, shelf in shelves.items()
        for name in wanted
        if name in shelf
    }


def needed(names: Iterable[str]) -> set[str]:
    """Those of `names` that are ours, and all that they call."""
    known = overrides() | fallbacks()
    found: set[str] = set()
    pending = known.keys() & names
    while pending:
        found |= pending
        pending = {called for name in pending for called in own_names(known[name]) if called in known} - found
    return found


def own_names(text: str) -> list[str]:
    return _OWN_NAME.findall(text)


def _read(file: str) -> dict[str, str]:
    return {match[1]: match[0] for match in _DEFINITION.finditer(_text(file))}


def _text(file: str) -> str:
    return (pkgutil.get_data("grader.workers.octave", file) or b"").decode().replace("\r\n", "\n")
