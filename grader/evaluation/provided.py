"""Whether the course provides, in the student's language, the functions that a question passes as arguments."""

from collections.abc import Iterable, Iterator, Mapping

from grader.languages.language import Language
from grader.languages.notebooks import language_of
from grader.marks.findings import Run
from grader.rubric.model import Argument, Question


def unprovided_run(question: Question, provided: Mapping[str, bytes], language: Language) -> Run | None:
    """What a question gets if one of them exists only in other languages, which is not the student's fault."""
    for function in _functions(question.args.values()):
        word = function.rpartition(".")[2].encode()
        languages = {language_of(file, data) for file, data in provided.items() if word in data}
        if languages and languages.isdisjoint({language, None}):
            flag = f"no {language.suffix} file under `provide` defines {function}, so it cannot be passed"
            return Run("ungraded", review=[flag])
    return None


def _functions(arguments: Iterable[Argument]) -> Iterator[str]:
    for argument in arguments:
        yield from argument.function or []
        yield from _functions((argument.fields or {}).values())
