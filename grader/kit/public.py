"""Strips an assignment of everything that students must not have."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.examine.follow import all_uses
from grader.examine.reference import find_reference
from grader.kit import excerpt
from grader.kit.package import Package
from grader.kit.selfcheck import ACCEPTING, form_only
from grader.rubric.model import Argument, Question
from grader.suite.model import REFERENCE, Assignment, Case, Suite
from grader.suite.scripts import Scripts
from grader.suite.size import is_finite


@dataclass
class PublicScripts:
    files: dict[str, bytes]
    libraries: dict[str, list[str]]


def public_scripts(assignment: Assignment) -> PublicScripts:
    """The public checks and what they need. Refuses if they, or a starter, hold any of the reference."""
    provided = {name: data for name, data in assignment.provided.items() if name.endswith(".py")}
    modules, questions = excerpt.Modules(assignment.scripts | provided), assignment.rubric.questions
    automatic = [question for question in questions.values() if not question.manual]
    solutions = [assignment.reference[find_reference(assignment, question)[1]] for question in automatic]
    for number, data in enumerate(assignment.starters.values()):
        if data in solutions:
            raise RubricError(
                "this is the reference itself, which must not be handed out", "starters", number
            )
    calls = [f"{stem}.{q.function}" for q in automatic for stem in (q.module, q.function)]
    secret = {m: found for m, found in modules.needed_by(calls).items() if f"{m}.py" not in provided}
    shipped = {name: _judges(q) for name, q in questions.items() if q.public and not q.hidden}
    libraries = {}
    for name, functions in shipped.items():
        needed = modules.needed_by(functions)
        if shared := excerpt.shared_code(needed, secret):
            message = (
                f"{' and '.join(functions)} cannot be given to students without {', '.join(shared)}, which is "
                "part of the reference. Use `expected` in its place, or remove `public`"
            )
            raise RubricError(message, "questions", name, "public")
        libraries[name] = [library for library in modules.libraries(needed) if library != "numpy"]
    files = excerpt.as_files(modules.needed_by(f for functions in shipped.values() for f in functions))
    return PublicScripts(files | {name: provided[name] for name in files.keys() & provided.keys()}, libraries)


def public_package(assignment: Assignment, scripts: PublicScripts, runtime: str | None) -> Package:
    """`assignment` holds the public suites. An automatic question without one is left out."""
    rubric = assignment.rubric
    shown = {
        n: q for n, q in rubric.questions.items() if n in assignment.suites or (q.manual and not q.hidden)
    }
    withheld = [question for name, question in rubric.questions.items() if name not in shown]
    private = [name for name, question in shown.items() if _judges(question) and not question.public]
    questions, suites = {}, {}
    for name, question in shown.items():
        uses = [used for used in all_uses(rubric.questions, name) if used in shown]
        question = replace(form_only(question) if name in private else question, uses=uses)
        if suite := assignment.suites.get(name):
            question = replace(question, bounds=[b for b in question.bounds if b.inputs in suite.groups])
            suites[name] = _suite(suite, question, Scripts(assignment.scripts | ACCEPTING))
        questions[name] = _question(question)
    # A hidden question's file is still to be handed in, so its name must be known.
    for question in withheld:
        if (question.capture or not question.manual) and question.module not in (
            q.module for q in questions.values()
        ):
            questions[f"hidden {len(questions)}"] = Question(0, question.call, hidden=True)
    stripped = Assignment(
        assignment.name,
        replace(
            rubric,
            reference="",
            seed=None,
            interpreters={},
            provide=[],
            starters=[],
            late=None,
            questions=questions,
        ),
        assignment.provided,
        assignment.starters,
        reference={},
        scripts=scripts.files | ACCEPTING,
        suites=suites,
    )
    return Package(stripped, runtime, private, scripts.libraries, [question.points for question in withheld])


def _judges(question: Question) -> list[str]:
    return list(filter(None, [question.check, question.quality.measure if question.quality else None]))


def _aliases(question: Question) -> dict[str, str]:
    """The name of a variant or a generator tells what is tested."""
    names = [
        *(variant.solution for variant in question.variants),
        *(bound.inputs for bound in question.bounds),
    ]
    return {REFERENCE: REFERENCE} | {name: str(number) for number, name in enumerate(names)}


def _question(question: Question) -> Question:
    alias = _aliases(question)
    return replace(
        question,
        about="",
        sizes={},
        where=None,
        inputs=None,
        examples=[],
        args={name: _argument(argument) for name, argument in question.args.items()},
        random=question.random and replace(question.random, sizes={}),
        variants=[replace(variant, solution=alias[variant.solution]) for variant in question.variants],
        bounds=[replace(bound, inputs=alias[bound.inputs]) for bound in question.bounds],
    )


def _argument(argument: Argument) -> Argument:
    fields = argument.fields and {name: _argument(field) for name, field in argument.fields.items()}
    return replace(argument, strategy=None, data=argument.data and "data", columns=None, fields=fields)


def _suite(suite: Suite, question: Question, scripts: Scripts) -> Suite:
    alias = _aliases(question)
    parameters = [each for name in _judges(question) for each in scripts[name].parameters.values()]

    def asked(key: str) -> bool:
        return any(key in (p.name, p.name.removesuffix("_")) or p.kind is p.VAR_KEYWORD for p in parameters)

    compared = question.quality or asked("expected") or not (question.check or question.bounds)

    def stripped(case: Case) -> Case:
        return Case(
            case.args,
            case.sizes,
            case.edge,
            case.seed,
            {key: value for key, value in case.extras.items() if asked(key)},
            expected=case.expected if compared or not is_finite(case.expected) else _blank(case.expected),
            variants={alias[name]: answer for name, answer in case.variants.items() if name in alias},
            draws={alias[name]: draws for name, draws in case.draws.items()},
        )

    groups = {alias[name]: list(map(stripped, cases)) for name, cases in suite.groups.items()}
    return Suite(list(map(stripped, suite.cases)), list(map(stripped, suite.trials)), groups)


def _blank(value: Any) -> Any:
    """Its form without its content, for feedback on a wrong shape."""
    if isinstance(value, np.ndarray):
        return np.zeros_like(value)
    if isinstance(value, list | tuple):
        return type(value)(map(_blank, value))
    return type(value)() if isinstance(value, int | float | complex | str | dict | set | frozenset) else None
