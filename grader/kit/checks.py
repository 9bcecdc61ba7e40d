"""The check functions and measures that a kit may carry, and the proof that they work from there."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from grader.errors import RubricError
from grader.evaluation.grading import Grading
from grader.judge.judge import Judge
from grader.judge.solutions import reference_stems
from grader.kit.excerpt.cutter import Cutter, Excerpt, Located
from grader.kit.excerpt.matlab import MatlabCutter
from grader.kit.excerpt.python import PythonCutter
from grader.kit.excerpt.r import RCutter
from grader.oracles.catalogue import functions_of
from grader.oracles.written import Written
from grader.rubric.model import Question
from grader.suite.assignment import Assignment, Files
from grader.suite.instructor.code import InstructorCode, host_type, locate
from grader.tasks.catalogue import names_of
from grader.workers.catalogue import NAMES, runtime_class, runtime_for
from grader.workers.runtime import Runtime


@dataclass
class PublicChecks:
    files: Files
    libraries: dict[str, list[str]]
    """By the function's name, the packages that it loads beyond NumPy."""


class _Excerpts:
    def __init__(self, grading: Grading) -> None:
        self._grading = grading
        self._cutters: dict[str, Cutter] = {}

    def of(self, names: Iterable[str]) -> list[Excerpt]:
        """One for each language that these functions are in."""
        by_runtime: dict[str, list[Located]] = {}
        for name in names:
            file, function = locate(name, self._grading.assignment.modules)
            by_runtime.setdefault(host_type(file).runtime_name, []).append((file, function))
        return [self._cutter(runtime).excerpt(functions) for runtime, functions in by_runtime.items()]

    def _cutter(self, runtime: str) -> Cutter:
        if runtime not in self._cutters:
            assignment = self._grading.assignment
            solutions = _solutions(assignment)
            if runtime == "r":
                self._cutters[runtime] = RCutter(assignment, solutions, self._grading.runtimes[runtime])
            elif runtime == "octave":
                self._cutters[runtime] = MatlabCutter(assignment, solutions)
            else:
                self._cutters[runtime] = PythonCutter(assignment, solutions)
        return self._cutters[runtime]


def _solutions(assignment: Assignment) -> list[Located]:
    """In every language, since the folder may hold the solution in more than one."""
    solutions = []
    for question in assignment.rubric.automatic.values():
        for file, data in assignment.reference.items():
            runtime = (
                runtime_for(file, data, NAMES)
                if file.rpartition(".")[0] in reference_stems(question)
                else None
            )
            if runtime:
                solutions += [(file, name) for name in _marked(question, runtime_class(runtime), data)]
    return solutions


def _marked(question: Question, runtime: type[Runtime], data: bytes) -> list[str]:
    """Of a program, or of lines for another language, that is every function in the file."""
    has_names = question.calls_function or question.lines_for(runtime.name)
    if has_names:
        return names_of(question, runtime)
    return [name.decode() for name in runtime.language.definition.findall(data)]


def public_checks(grading: Grading) -> PublicChecks:
    """With only what they need. Refuses if that is any of the reference."""
    excerpts = _Excerpts(grading)
    libraries = {}
    for name, question in grading.rubric.automatic.items():
        if not question.public or question.hidden:
            continue
        for function in functions_of(question).values():
            (excerpt,) = excerpts.of([function])
            if excerpt.of_reference:
                message = (
                    f"{function} cannot be given to students without {', '.join(excerpt.of_reference)}, which is "
                    "part of the reference. Use `expected` in its place, or remove `public`"
                )
                raise RubricError(message, "questions", name, "public")
            libraries[function] = excerpt.libraries
    files = {file: data for excerpt in excerpts.of(libraries) for file, data in excerpt.files.items()}
    provided = grading.assignment.provided
    return PublicChecks({file: provided.get(file, data) for file, data in files.items()}, libraries)


def require_working(checks: PublicChecks, grading: Grading, names: Sequence[str]) -> None:
    """With only the files of a kit around them, they must still accept the reference's answers."""
    bare = replace(grading.assignment, reference={}, materials={}, modules=checks.files)
    with contextlib.closing(InstructorCode(bare, grading.runtimes)) as code:
        for name in names:
            question = grading.rubric.questions[name]
            if not question.public:
                continue
            full = grading.reference_judge(name)
            problem = _problem(Judge(question, full.suite, full.task.runtime, code))
            if problem:
                message = (
                    f"it would not work in a kit, which holds only the code that it plainly names: {problem}\n"
                    "Have a generator give it what it needs, list that under `provide`, or remove `public`"
                )
                raise RubricError(message, "questions", name, "public")


def _problem(judge: Judge) -> str | None:
    for oracle in judge.oracles:
        if not isinstance(oracle, Written):
            continue
        try:
            rejected = oracle.rejected_reference()
        except RubricError as error:
            return error.message
        if rejected:
            return rejected.review or rejected.objection
    return None
