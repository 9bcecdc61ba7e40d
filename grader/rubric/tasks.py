"""Checks the keys that set a question's task: `run`, `program`, files and `raises`."""

import re
import shlex
from collections.abc import Collection, Sequence

from grader.errors import RubricError, under
from grader.rubric.load import nearest
from grader.rubric.model import ANY_RUNTIME, PLACEHOLDER, STREAMS, Question

_INSIDE = re.compile(r"(?!.*(?:^|/)\.)[\w .()+-]+(?:/[\w .()+-]+)*")
_ASSERTION = re.compile(r"^\s*(?:assert\b|stopifnot\s*\()", re.MULTILINE)


def validate_task(question: Question, taken: Sequence[str], known: Collection[str]) -> None:
    """`taken` are the runtimes that the rubric takes, of those that are `known`."""
    if question.run and question.program:
        raise RubricError("give only one of `run` and `program`")
    if question.run:
        with under("run"):
            _lines(question, taken, known)
    if question.stdin is not None and question.stdin not in question.args:
        cure = nearest(question.stdin, list(question.args))
        raise RubricError(f"there is no argument named {question.stdin}. {cure}", "stdin")
    if question.program:
        with under("program"):
            _command(question)
    for name, file in question.file_arguments.items():
        _require_inside(file, "args", name, "file")
    if len(set(question.file_arguments.values())) < len(question.file_arguments):
        raise RubricError("two arguments are written to one file", "args")
    for name, output in question.returns.items():
        if output.from_ and output.from_ not in STREAMS:
            _require_inside(output.from_, "returns", name, "from")
    if question.raises and (question.random or question.bounds or question.quality):
        raise RubricError(
            "an error cannot be part of a distribution or a measure. Ask for it apart", "raises"
        )
    if question.random and (question.program or question.file_arguments):
        raise RubricError("thousands of draws cannot each have a process. Judge it by a `check`", "random")


def _lines(question: Question, taken: Sequence[str], known: Collection[str]) -> None:
    for runtime, lines in question.run.items():
        if runtime != ANY_RUNTIME and runtime not in known:
            raise RubricError(f"there is no runtime named {runtime}. {nearest(runtime, list(known))}")
        if not lines.strip():
            raise RubricError("there are no lines to run")
        if _ASSERTION.search(lines):
            raise RubricError("these lines hold no assertion: give the value as a result, and it is compared")
    for runtime in taken:
        if question.lines_for(runtime) is None:
            raise RubricError(f"the rubric takes {runtime}, so give lines for that too")
    for name in question.args:
        if not name.isidentifier():
            raise RubricError(f"the argument {name} cannot be a variable in these lines. Rename it")


def _command(question: Question) -> None:
    assert question.program
    try:
        script, *words = shlex.split(question.program)
    except ValueError:
        raise RubricError("write a command such as: count.py --top {k}. Check its quotes") from None
    if "." not in script.strip("./"):
        raise RubricError("start with the script itself, as in: count.py --top {k}")
    filled = {name for word in words for name in PLACEHOLDER.findall(word)}
    for name in sorted(filled - question.args.keys()):
        raise RubricError(f"there is no argument named {name}. {nearest(name, list(question.args))}")
    for name in question.args.keys() - filled - {question.stdin} - question.file_arguments.keys():
        raise RubricError(
            f"the program never gets {name}. Write {{{name}}} here, or make it `stdin` or a `file`"
        )


def _require_inside(path: str, *trail: str) -> None:
    if not _INSIDE.fullmatch(path):
        raise RubricError("give a plain path inside the work's folder, such as data/sales.csv", *trail)
