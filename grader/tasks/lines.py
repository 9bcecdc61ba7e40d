"""Runs a few of the rubric's own lines among the student's names, with a case's arguments bound."""

import dataclasses
import functools
import re
from typing import Any

from grader.errors import RubricError
from grader.languages.language import Language, Names
from grader.rubric.model import Question
from grader.tasks.call import Call
from grader.workers.runtime import Fault, Runtime

_UNNAMED = "result"
_ADVICE = {
    r"'NoneType' object|non-iterable NoneType": "Something before it returned nothing. Is a return missing?",
    r"has no attribute|attempt to apply non-function|no applicable method|(unknown|no such) method or property": (
        "Your object must have the method or attribute that this line uses. Check its spelling."
    ),
    r"unexpected keyword|positional argument|takes no arguments|multiple values|unused argument|too many inputs": (
        "Your function or method must take the arguments that this line gives it."
    ),
    r"values to unpack|cannot unpack|too many outputs|undefined in return list": (
        "It must return as many values as this line takes."
    ),
    r"object is not callable": "This line calls something of yours that is not a function or a method.",
}


class Lines(Call):
    """Only the arguments and the results cross. Objects, caches and closures stay in the worker."""

    @classmethod
    def takes(cls, question: Question) -> bool:
        return bool(question.run)

    @classmethod
    def names(cls, question: Question, runtime: type[Runtime] | Runtime) -> list[str]:
        own = _read(question, runtime)
        wanted = [*own.free, *(name for name in _variables(question, own) if name not in own.assigned)]
        return [name for name in dict.fromkeys(wanted) if name not in question.args]

    @classmethod
    def members(cls, question: Question, runtime: type[Runtime] | Runtime) -> list[str] | None:
        return _read(question, runtime).members

    @functools.cached_property
    def text(self) -> str:
        return _text(self.question, self.runtime)

    @property
    def lines(self) -> dict[str, Any] | None:
        lines = {
            "code": self.text,
            "parameters": self.order,
            "names": self.names(self.question, self.runtime),
            "outputs": _variables(self.question, _read(self.question, self.runtime)),
        }
        return self.runtime.pack_lines(lines)

    def code(self, arguments: dict[str, str]) -> str:
        assignments = [
            self.language.assignment.format(name, code) for name, code in arguments.items() if code != name
        ]
        return "".join(assignments) + self.text

    def explain(self, fault: Fault) -> Fault:
        lines = self.text.split("\n")
        if not 1 <= fault.own_line <= len(lines) or (len(lines) == 1 and fault.trace):
            return fault
        place = f"It happened at: {lines[fault.own_line - 1].strip()}"
        # With a line of the student's in the trace, the error arose inside their code and speaks for itself.
        advice = [
            said for sign, said in _ADVICE.items() if not fault.trace and re.search(sign, fault.message)
        ]
        return dataclasses.replace(fault, hint="\n".join(filter(None, [place, *advice[:1], fault.hint])))


def _text(question: Question, runtime: type[Runtime] | Runtime) -> str:
    text = question.lines_for(runtime.name)
    if text is None:
        raise RubricError(f"there are no lines for {runtime.name}", "run")
    return text.strip("\n")


def _read(question: Question, runtime: type[Runtime] | Runtime) -> Names:
    try:
        return _names_in(runtime.language, _text(question, runtime))
    except ValueError as error:
        raise RubricError(f"these lines cannot be read as {runtime.language.name}: {error}", "run") from None


@functools.cache
def _names_in(language: Language, text: str) -> Names:
    return language.names_in(text)


def _variables(question: Question, own: Names) -> list[str]:
    """The variables that are the result; none if that is the last expression.

    One output is often named only so that it can have options, and is then no variable.
    """
    outputs = list(question.returns)
    if len(outputs) > 1:
        return outputs
    is_variable = outputs[0] in own.assigned or (
        outputs[0] != _UNNAMED and outputs[0] in [*question.args, *own.free]
    )
    return outputs if is_variable else []
