"""Runs one of the instructor's MATLAB files.

A local function can be called only from its own file. So each file whose functions are wanted is copied below a
gateway, a function that hands out handles to them.
"""

import dataclasses
import functools
import pkgutil
from typing import Any

from grader.files import decode
from grader.languages.matlab.language import MATLAB
from grader.languages.matlab.outline import Outline, Routine, outline, parameters
from grader.marks.findings import Place
from grader.suite.instructor.function import Parameters
from grader.suite.instructor.hosted import HostedFile
from grader.values.frame import Frame
from grader.values.kind import kind_of
from grader.workers.loading import Loading, Way
from grader.workers.runtime import Program

_ENTRY = "instructor_entry.m"
_OWN_GATEWAY = "instructor_function"
_OPERATIONS = ("instructor_open", "instructor_make", "instructor_examine")
_FORWARDER = """function varargout = {name}(varargin)
  target = {gateway}('{name}');
  [varargout{{1:nargout}}] = target(varargin{{:}});
end
"""


def functions_in(file: str, text: str) -> dict[str, Routine]:
    """By the names that a rubric may use. The first of a function file also goes by the file's name."""
    parsed = outline(text)
    functions = {function.name: function for function in parsed.functions if function.name}
    if parsed.kind == "function":
        functions.setdefault(file.removesuffix(".m"), parsed.functions[0])
    return functions


class MatlabFile(HostedFile):
    runtime_name = "octave"

    @functools.cached_property
    def texts(self) -> dict[str, str]:
        """The .m files that are on the path."""
        return {
            name: decode(data) for name, data in self.files.items() if name.endswith(".m") and "/" not in name
        }

    @functools.cached_property
    def _gateways(self) -> dict[str, str]:
        """The file that each stands for."""
        lenders = sorted(set(self._lent.values()))
        numbered = {f"instructor_solution_{number}": file for number, file in enumerate(lenders)}
        return {_OWN_GATEWAY: self.file} | numbered

    @functools.cached_property
    def _lent(self) -> dict[str, str]:
        """Each local function of the reference's that another file calls, and the file that holds it."""
        called: set[str] = set()
        for file, text in self.texts.items():
            if not self.assignment.is_solution(file) and file not in self.assignment.handed_out:
                called |= _outside_names(outline(text))
        lent = {}
        for file in filter(self.assignment.is_solution, self.texts):
            for name in sorted(called & functions_in(file, self.texts[file]).keys()):
                if f"{name}.m" not in self.texts:
                    lent[name] = file
        return lent

    def program(self) -> Program:
        entry = (pkgutil.get_data(__package__, "entry.m") or b"").decode()
        written = {_ENTRY: entry + self._forgetting()}
        for gateway, file in self._gateways.items():
            written[f"{gateway}.m"] = _below_gateway(gateway, file, self.texts[file])
            for name in (name for name, lender in self._lent.items() if lender == file):
                written[f"{name}.m"] = _FORWARDER.format(name=name, gateway=gateway)
        files = self.files | {name: text.encode() for name, text in written.items()}
        loading = Loading(Way.DEFINITIONS, _OPERATIONS)
        return Program(files, _ENTRY, list(self.assignment.provided), loading=loading)

    def _forgetting(self) -> str:
        statements = "builtin('clear', '-global');"
        if any("persistent" in text for text in self.texts.values()):  # every function is then read again
            statements += " builtin('clear', '-functions');"
        return f"\nfunction instructor_forget()\n  {statements}\nend\n"

    def opening(self) -> list[Any]:
        return []

    def parameters(self, function: str) -> Parameters | None:
        found = functions_in(self.file, self.texts[self.file]).get(function)
        if not found:
            return None
        return Parameters([name for name in parameters(found) if name != "varargin"])

    def origin(self, place: Place) -> Place | None:
        file = self._gateways.get(place.file.removesuffix(".m"))
        if not file:
            return super().origin(place)
        return dataclasses.replace(place, file=file, line=place.line - 1) if place.line > 1 else None

    def passable(self, value: Any) -> Any:
        """Octave has no tables, so they are structs, as they are in its results."""
        if isinstance(value, Frame):
            return value.as_dict()
        if not isinstance(value, dict | list | tuple):
            return value
        kind = kind_of(value)
        return kind.rebuilt(value, [self.passable(part) for _, part in kind.parts(value) or ()])


def _outside_names(parsed: Outline) -> set[str]:
    names = {name for function in parsed.functions for name in function.mentions - function.variables.keys()}
    return names - parsed.definitions.keys()


def _below_gateway(gateway: str, file: str, text: str) -> str:
    """The file's functions, each one line further down, and without a script's body."""
    functions = outline(text).functions
    statements = [f"function [target, outputs] = {gateway}(name)", "switch name"]
    for name, function in functions_in(file, text).items():
        outputs = MATLAB.literal(_outputs(function))
        statements += [f"case {MATLAB.literal(name)}", f"target = @{function.name}; outputs = {outputs};"]
    statements.append("end")
    # Either every function of a file has an `end`, or none has.
    if any(function.closed for function in functions):
        statements.append("end")
    kept = {number for function in functions for number in function.lines}
    lines = [line if number in kept else "" for number, line in enumerate(text.split("\n"), 1)]
    return "\n".join([", ".join(statements).replace(";,", ";"), *lines])


def _outputs(function: Routine) -> list[str]:
    tokens = function.statements[0].tokens
    texts = [token.text for token in tokens]
    before = tokens[1 : texts.index("=")] if "=" in texts else []
    return [token.text for token in before if token.kind == "name"]
