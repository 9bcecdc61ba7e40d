"""Checks a question's `run` lines against the reference, so that they mean the same among a student's names."""

import ast

from grader.errors import RubricError
from grader.files import decode
from grader.judge.solutions import find_reference
from grader.languages.matlab.language import MATLAB
from grader.languages.matlab.lines import called, read_lines
from grader.languages.matlab.names import COMMON
from grader.languages.matlab.project import MFile
from grader.languages.notebooks import chunks
from grader.languages.python import definitions, scopes
from grader.languages.python.language import PYTHON
from grader.rubric.model import Question
from grader.suite.assignment import Assignment
from grader.tasks.catalogue import names_of
from grader.workers.catalogue import runtime_class


def require_fair_lines(assignment: Assignment, question: Question) -> None:
    runtime, entry = find_reference(assignment, question)
    for name in (*assignment.rubric.runtimes, runtime):
        if not names_of(question, runtime_class(name)):
            raise RubricError(
                "these lines use none of the student's names, so any file would be right", "run"
            )
    if runtime_class(runtime).language is MATLAB:
        _require_unhidden(assignment, question.lines_for(runtime) or "", entry)
    if runtime_class(runtime).language is not PYTHON:
        return
    parsed = definitions.parse(list(chunks(entry, decode(assignment.reference[entry])).items()), {})
    wanted = names_of(question, runtime_class(runtime))
    lines = question.lines_for(runtime) or ""
    words = set(PYTHON.tokens(lines)) - question.args.keys() - set(PYTHON.names_in(lines).members)
    hidden = definitions.BUILT_IN & words
    for _, node in parsed:
        for name in sorted(scopes.sets(node)):
            if name in wanted and _is_from_library(node, assignment):
                cure = f"Add this to the lines, since a right answer need not have it: {ast.unparse(node)}"
                raise RubricError(f"{name} is the reference's own import. {cure}", "run")
            if name in hidden and isinstance(node, scopes.DEFINITIONS):
                cure = "Give the function another name, or make it a plain question with no `run`"
                raise RubricError(
                    f"in these lines {name} is Python's own, and not the student's. {cure}", "run"
                )


def _require_unhidden(assignment: Assignment, lines: str, entry: str) -> None:
    """A student who left such a function out would be answered for by MATLAB's own."""
    own = {name.removesuffix(".m") for name in assignment.reference if name not in assignment.provided}
    own |= MFile(entry, chunks(entry, decode(assignment.reference[entry]))).definitions.keys()
    for name in sorted(own & COMMON & called(read_lines(lines))):
        cure = "Give the function another name, or make it a plain question with no `run`"
        raise RubricError(f"in these lines {name} is MATLAB's own, and not the student's. {cure}", "run")


def _is_from_library(node: ast.stmt, assignment: Assignment) -> bool:
    if isinstance(node, ast.Import):
        return True
    if not isinstance(node, ast.ImportFrom) or node.level:
        return False
    last = (node.module or "").rpartition(".")[2]
    files = [*assignment.reference, *assignment.provided]
    return not any(last in file.removesuffix(".py").split("/") for file in files)
