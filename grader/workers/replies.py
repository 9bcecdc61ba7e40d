"""What a worker's replies mean. They come from student code, so a malformed one raises."""

import difflib
import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.marks.findings import Place
from grader.rubric.model import Limits
from grader.workers.runtime import Fault, Runtime, Source

MOST_PRINTED = 4000
_MOST_DOUBTS = 20
_MOST_TYPES = 20
_WORD = re.compile(r"[\w.]+")
_ANONYMOUS = ("<module>", "<lambda>", "<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")


@dataclass(slots=True)
class Outcome:
    value: Any = None
    fault: Fault | None = None
    printed: str = ""
    printers: Sequence[Place] = ()
    arguments: Any = None
    is_alone: bool = False
    """Its worker has met no other case, so that its text cannot give any away."""
    doubts: Sequence[str] = ()
    """Flags for a person, if the question turns out wrong."""
    steps: int = 0
    reached: frozenset[tuple[str, int]] | None = None
    """The lines that it ran. Both are known only where they were asked for."""


class Replies:
    def __init__(self, runtime: Runtime, source: Source) -> None:
        self._runtime, self._source = runtime, source
        self._lines: dict[str, list[str]] = {}
        self._words: dict[str, set[str]] = {}
        self._shown: dict[tuple[str, int], str] = {}

    def outcome(self, kind: str, body: Any, extras: Any, function: str, limits: Limits) -> Outcome:
        outcome = Outcome(body) if kind == "value" else Outcome(fault=self._fault(body, function, limits))
        if extras is not None:
            outcome.printed = _text(extras["printed"], MOST_PRINTED)
            outcome.printers = self.places(extras["printers"][:200])
            outcome.arguments = extras.get("arguments")
            outcome.steps = max(0, int(extras.get("steps") or 0))
            if extras.get("reached") is not None:
                outcome.reached = frozenset((_text(file, 500), int(line)) for file, line in extras["reached"])
            doubted = [
                self._fault(doubt, function, limits) for doubt in extras.get("doubts", ())[:_MOST_DOUBTS]
            ]
            outcome.doubts = [fault.review for fault in doubted if fault.review]
        return outcome

    def _fault(self, body: Any, function: str, limits: Limits) -> Fault:
        kind, message, trace = body["kind"], _text(body["message"], 2000), self.places(body["trace"][-8:])
        if kind == "missing":
            # Of several names, the worker says which. Anything else that it said could spell out an input.
            wanted = function.split()
            function = body["name"] if body.get("name") in wanted else wanted[0]
            # Long names of different questions are alike without being slips.
            names = {name.lower(): name for name in message.split()[:500]}
            near = difflib.get_close_matches(function.lower(), names, 1, 0.88 if len(function) > 8 else 0.75)
            what, absence = ("something", "nothing") if "name" in body else ("a function", "no function")
            hint = f"There is {what} named {names[near[0]]}. Check the spelling." if near else ""
            if not hint and self._is_nested(function):
                hint = (
                    "It must be defined at the top level of the file, and not inside a class or a function."
                )
            return Fault("missing", f"there is {absence} named {function}", fatal=True, hint=hint)
        if kind in ("memory", "output"):
            if kind == "memory":
                return Fault("memory", f"needed more than {limits.memory:g} MB of memory", trace, True)
            return Fault("error", f"printed more than {limits.output:g} MB in one call", trace, True)
        fault = Fault("error", message, trace, fatal=kind == "load", loading=kind == "load")
        fault.errors = [_text(name, 100) for name in body.get("types", ())[:_MOST_TYPES]]
        fault.own_line = int(body.get("line") or 0)
        return self._runtime.explain(fault, self._source)

    def _is_nested(self, function: str) -> bool:
        """Whether some indented line defines it."""
        language = self._runtime.language
        for text in self._source.texts.values():
            for line in text.split("\n"):
                is_inner = line[:1].isspace() and not line.lstrip().startswith(language.syntax.comment)
                if is_inner and function.encode() in language.definition.findall(
                    line.encode(errors="replace")
                ):
                    return True
        return False

    def places(self, frames: Any) -> list[Place]:
        """Those of a worker's (file, line, function) triples that lie in the student's code."""
        places = []
        for file, line, function in frames:
            if file in self._source.texts:
                if file not in self._lines:
                    self._lines[file] = self._source.texts[file].split("\n")
                lines = self._lines[file]
                if 1 <= line <= len(lines):
                    name = self._function_name(file, _text(function, 100))
                    places.append(Place(file, int(line), name, self._shown_line(file, int(line))))
        return places

    def _function_name(self, file: str, name: str) -> str:
        """A name that is not in the code was made up while it ran, and could spell out an input."""
        if file not in self._words:
            self._words[file] = set(_WORD.findall(self._source.texts[file]))
        return name if name in self._words[file] or name in _ANONYMOUS else ""

    def _shown_line(self, file: str, line: int) -> str:
        """Cut once, since a reply may name one huge line any number of times."""
        if (file, line) not in self._shown:
            self._shown[file, line] = self._lines[file][line - 1].strip()[:200]
        return self._shown[file, line]


def _text(value: Any, most: int) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value[:most]


def death(status: int) -> Fault:
    name = signal.Signals(-status).name if -status in set(signal.Signals) else ""
    if name == "SIGXCPU":
        return Fault("timeout", "ran out of CPU time")
    if name and name != "SIGKILL":
        return Fault("error", f"the interpreter crashed ({name})")
    return Fault("error", "the program exited instead of returning a result", doubtful=bool(name))
