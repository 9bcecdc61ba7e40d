"""Opens findings of format 1, which gave each output a letter for each case."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from grader.marks.findings import Breach, Finding, Findings, RulesFinding, Run, Tally
from grader.rubric.model import Rubric

_RIGHT = "."
_OTHER_FORM = "sSdD"
"""Right values in the wrong shape or type. Any other letter is a wrong answer, in capitals on an ordinary case."""
_THE_RULES = ""
"""Format 1 kept the key of the submission's rules among the questions', under this name."""
_RUN = TypeAdapter(Run)

_Letters = dict[str, str]
"""By output."""


@dataclass
class FirstFindings:
    runtime: str
    questions: dict[str, list[dict[str, Any]]]
    whole_file: dict[str, Any] | None
    breaches: list[Breach]
    review: list[str]
    sources: dict[str, str]
    keys: dict[str, str]
    runtimes: dict[str, str] = field(default_factory=dict)
    """Where it is absent, `runtime` ran every file."""


_FIRST = TypeAdapter(FirstFindings)


def opened(stored: object, rubric: Rubric) -> Findings:
    """Their keys hold the version of grader that made them, so the work will be examined again."""
    first = _FIRST.validate_python(stored)
    questions = {}
    for name, runs in first.questions.items():
        variants = rubric.questions[name].variants if name in rubric.questions else []
        solutions = [variant.solution for variant in variants]
        questions[name] = Finding([_run(fields, solutions) for fields in runs], first.keys.get(name))
    whole_file = _run(first.whole_file, []) if first.whole_file else None
    rules = RulesFinding(first.breaches, whole_file, first.keys.get(_THE_RULES))
    runtimes = first.runtimes or dict.fromkeys(first.sources, first.runtime)
    return Findings(questions, rules, first.review, first.sources, runtimes)


def _run(fields: dict[str, Any], solutions: list[str]) -> Run:
    """Format 1 knew a variant by its solution. One that the rubric no longer has can earn nothing."""
    variants = {}
    for solution, letters in fields["variants"].items():
        if solution in solutions:
            variants[solutions.index(solution)] = _tallies(letters)
    return _RUN.validate_python(fields | {"tallies": _tallies(fields["outputs"]), "variants": variants})


def _tallies(outputs: _Letters) -> dict[str, Tally]:
    return {name: _tally(letters) for name, letters in outputs.items()}


def _tally(letters: str) -> Tally:
    wrong = wrong_on_edges = other_form = 0
    for letter in letters.replace(_RIGHT, ""):
        if letter in _OTHER_FORM:
            other_form += 1
        elif letter.isupper():
            wrong += 1
        else:
            wrong_on_edges += 1
    return Tally(wrong, wrong_on_edges, other_form)
