"""What a starter says about a question. Ranges and sizes are left out, since they tell what the cases hold."""

import shlex
import textwrap

from grader.languages.language import Language
from grader.rubric.model import PLACEHOLDER, Argument, Output, Question
from grader.text import printable
from grader.values.numeric import Numeric
from grader.workers.runtime import Runtime

_WIDTH = 90
_STREAMS = {"stdout": "Prints", "stderr": "Writes to standard error", "status": "Exits with the status"}


def notes_on(question: Question, runtime: type[Runtime]) -> list[str]:
    """Paragraphs, so that those which questions share are said once."""
    language = runtime.language
    notes = ["\n".join(textwrap.wrap(_plain(question.about), _WIDTH)), _task(question, runtime)]
    for name, argument in question.args.items():
        source = f", in the file {argument.file}" if argument.file else ""
        if name == question.stdin:
            source += ", on standard input"
        notes.append(_plain(f"{name}: {_described(argument, language)}{source}"))
    for name, output in question.returns.items():
        is_open = output.type == "any" and not output.fields and len(question.returns) == 1
        if not question.manual and not is_open:
            notes.append(_plain(f"{_subject(question, name, output)}: {_described(output, language)}"))
    if question.has_tensors and runtime.has_tensors:
        notes.append("Arrays are PyTorch tensors.")
    if question.raises:
        notes.append(_plain(f"It must raise {' or '.join(question.raises)} for an input that is not valid."))
    if question.unchanged:
        notes.append(_plain(f"Do not change {', '.join(question.unchanged)}."))
    if question.ban:
        notes.append(_plain(f"Do not use {', '.join(question.ban)}."))
    return list(filter(None, notes))


def _plain(text: str) -> str:
    return " ".join(printable(text).split())


def _task(question: Question, runtime: type[Runtime]) -> str:
    if question.program:
        words = [PLACEHOLDER.sub(r"<\1>", word) for word in shlex.split(question.program)[1:]]
        script = question.module + runtime.language.suffix
        return _plain(f"Usage: {runtime.language.command} {script} {' '.join(words)}")
    lines = (question.lines_for(runtime.name) or "").strip()
    if not lines or lines.isidentifier() or question.hidden:
        return ""
    return "\n".join(["It is used like this:", *(f"    {printable(line)}" for line in lines.splitlines())])


def _subject(question: Question, name: str, output: Output) -> str:
    if question.program:
        return _STREAMS.get(output.from_ or "stdout", f"Writes {output.from_}")
    if question.run:
        return "Result" if name == "result" else f"Result {name}"
    return "Returns" if name == "result" else f"Returns {name}"


def _described(declared: Argument | Output, language: Language) -> str:
    if declared.fields:
        fields = [f"{name}: {_described(field, language)}" for name, field in declared.fields.items()]
        return "{" + ", ".join(fields) + "}"
    if isinstance(declared, Argument) and declared.table:
        return f"a table with the columns {', '.join(declared.table)}"
    if isinstance(declared, Argument) and declared.data and declared.file:
        return "rows of data"
    if isinstance(declared, Argument) and declared.function:
        return f"a function, such as {declared.function[0]}"
    text = declared.kind.spell()
    if declared.kind.is_index:
        text += f", counted from {language.dialect.first_index}"
    if isinstance(declared, Argument) and declared.values:
        values = " or ".join(map(language.literal, declared.values))
        has_entries = isinstance(declared.kind, Numeric) and declared.kind.shape
        return f"{text}, each {values}" if has_entries else values
    return text
