"""Opens suites of format 1, so that a class that was graded with them keeps its cases and its marks."""

import re
from typing import Any

from grader.files import digest, digest_files
from grader.oracles import tolerance
from grader.oracles.bounds import GROUP_OF_EACH, group_names
from grader.oracles.catalogue import oracles_for
from grader.oracles.distribution.building import DRAWS, TRIALS
from grader.rubric.model import Argument, Output, Question
from grader.suite import store
from grader.suite.assignment import Assignment, Files
from grader.suite.model import Case, Suite
from grader.values.numeric import Numeric

_DATES = re.compile(rb"as\.Date|POSIX[cl]t|ISOdate|strptime|lubridate|datetime64")
_THE_REFERENCE = ""
"""Format 1 kept the reference's draws among the variants', under this name."""


def usable_suite(data: bytes, assignment: Assignment, name: str) -> Suite | None:
    """The suite, if it was built from this very question and gives the marks that a new one should."""
    stored = store.read(data)
    question = assignment.rubric.questions[name]
    if stored is None or stored.format != 1 or stored.key != _key(assignment, name):
        return None
    suite = opened(stored, question)
    return suite if _is_sound(suite, question, assignment) else None


def opened(stored: store.Stored, question: Question) -> Suite:
    content = stored.content()
    cases = [_case(fields, question) for fields in content["cases"]]
    suite = Suite(cases, [oracle.name for oracle in oracles_for(question)], digest=stored.digest)
    if content["trials"]:
        suite.groups[TRIALS] = [_case(fields, question) for fields in content["trials"]]
    if question.bounds:
        suite.facts[GROUP_OF_EACH] = group_names(question)
    for bound, group in zip(question.bounds, group_names(question), strict=True):
        suite.groups[group] = [_case(fields, question) for fields in content["groups"][bound.inputs]]
    return suite


def _case(fields: dict[str, Any], question: Question) -> Case:
    solutions = [variant.solution for variant in question.variants]
    draws = fields.pop("draws")
    fields["variants"] = {
        solutions.index(solution): answer for solution, answer in fields["variants"].items()
    }
    return Case(**fields, facts={DRAWS: draws[_THE_REFERENCE]} if draws else {})


def _is_sound(suite: Suite, question: Question, assignment: Assignment) -> bool:
    """Format 1 kept too little of random results, changed some values as they crossed, and missed some files."""
    if question.random or not all(_crossed_whole(each, question) for each in question.args.values()):
        return False
    if any(map(_DATES.search, assignment.modules.values())):  # they crossed as counts of days or nanoseconds
        return False
    for column, output in enumerate(question.returns.values()):
        answers = [case.expected[column] for case in suite.cases]
        is_small = any(
            scale < tolerance.SMALL for scale in tolerance.measure_scales(answers, answers).values()
        )
        may_have_been_table = output.type == "any" and any(
            b"pandas" in data for data in assignment.modules.values()
        )
        if is_small or may_have_been_table:
            return False
    runs_generators = question.inputs or question.bounds or any(each.inputs for each in question.examples)
    runs_generators = runs_generators or any(each.strategy for each in question.args.values())
    return not (runs_generators and _has_other_files(assignment))


def _crossed_whole(argument: Argument, question: Question) -> bool:
    if argument.fields:
        return all(_crossed_whole(field, question) for field in argument.fields.values())
    is_generated = argument.strategy or question.inputs
    is_plain = isinstance(argument.kind, Numeric) or argument.function or argument.type == "str"
    return not argument.data and bool(is_plain or not is_generated)


def _has_other_files(assignment: Assignment) -> bool:
    held = [
        _at_top(assignment.reference),
        assignment.provided,
        assignment.starters,
        *assignment.variants.values(),
    ]
    known = {digest(data) for files in held for data in files.values()}
    return not known.issuperset(assignment.folder.values())


def _at_top(files: Files) -> Files:
    return {name: data for name, data in files.items() if "/" not in name}


def _key(assignment: Assignment, name: str) -> str:
    """Format 1 made its key from the repr of the rubric's model as it then was."""
    question = assignment.rubric.questions[name]
    examples = [_as("Example", each, "args inputs returns edge") for each in question.examples]
    random = question.random and _as("Randomised", question.random, "draws sizes samples")
    parts: list[object] = [
        question.call,
        question.sizes,
        question.where,
        question.inputs,
        _arguments(question.args),
        examples,
    ]
    parts += [question.cases, question.boundaries, random, question.check]
    parts += [question.quality and question.quality.measure, _outputs(question.returns, top=True)]
    parts += [_Text(f"Variant(solution={v.solution!r}, credit={v.fair}, note='')") for v in question.variants]
    for bound in question.bounds:
        limits = "at_least=None, at_most=None, note=''"
        parts.append(_Text(f"Bound(inputs={bound.inputs!r}, spread=0, count={bound.count}, {limits})"))
    folders = [_at_top(assignment.reference), _at_top(assignment.provided)]
    folders += [assignment.variants[variant.solution] for variant in question.variants]
    rubric = assignment.rubric
    return digest(name, str(rubric.seed), rubric.load, repr(parts), *map(digest_files, folders))


class _Text(str):
    def __repr__(self) -> str:
        return str(self)


def _as(title: str, section: object, keys: str, **others: object) -> _Text:
    values = {key: getattr(section, key) for key in keys.split()} | others
    return _Text(f"{title}({', '.join(f'{key}={value!r}' for key, value in values.items())})")


def _arguments(arguments: dict[str, Argument] | None) -> dict[str, _Text] | None:
    if arguments is None:
        return None
    keys = "type shape values fields function data columns strategy"
    return {
        name: _as("Argument", each, keys, fields=_arguments(each.fields)) for name, each in arguments.items()
    }


def _outputs(outputs: dict[str, Output] | None, top: bool = False) -> dict[str, _Text] | None:
    if outputs is None:
        return None
    keys = "type fields share up_to steps finite"
    unpriced = {"share": 1, "steps": None} if top else {}
    return {
        name: _as("Output", each, keys, fields=_outputs(each.fields), **unpriced)
        for name, each in outputs.items()
    }
