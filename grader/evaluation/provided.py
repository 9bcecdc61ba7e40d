"""Whether the course provides, in the student's language, the functions that a question passes as arguments."""

from collections.abc import Iterable, Iterator

from grader.languages.language import Language
from grader.languages.notebooks import language_of
from grader.marks.findings import Run
from grader.rubric.model import Argument, Question
from grader.suite.assignment import Assignment


def unprovided_run(question: Question, assignment: Assignment, language: Language) -> Run | None:
    """What a question gets if one of them exists only in other languages, which is not the student's fault."""
    for function in _functions(question.args.values()):
        languages = {language_of(file, data) for file, data in assignment.providers_of(function).items()}
        if languages and languages.isdisjoint({language, None}):
            flag = f"no {language.suffix} file under `provide` defines {function}, so it cannot be passed"
            return Run("ungraded", review=[flag])
    return None


def _functions(arguments: Iterable[Argument]) -> Iterator[str]:
    for argument in arguments:
        yield from argument.function or []
        yield from _functions((argument.fields or {}).values())
