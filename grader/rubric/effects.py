"""Refuses a key in a place where it would do nothing. Its author expects something of it, and must be told."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from grader.errors import RubricError, under
from grader.rubric.libraries import may_have_arrays
from grader.rubric.model import SHOWN_FILES, Argument, Output, Question, Rubric
from grader.values.array import Array
from grader.values.kind import Kind
from grader.values.numeric import NumberType, Numeric
from grader.values.other import Anything, Either, Nothing
from grader.values.record import Dict, Record
from grader.values.sequence import FixedTuple, Sequence
from grader.values.table import Table
from grader.values.text import String

_OF_A_MANUAL_QUESTION = ("points", "about", "manual", "capture", "show", "hidden")


def require_effects(rubric: Rubric, written: dict[str, Any]) -> None:
    """`rubric` has been resolved, so `written` tells which keys a question sets for itself."""
    if rubric.late and rubric.late.cap is not None and not rubric.late.per_day:
        raise _useless("without `per_day`, lateness costs nothing", "late", "cap")
    for name, question in rubric.questions.items():
        with under("questions", name):
            keys = [key for key, value in written["questions"][name].items() if _is_set(value)]
            if question.manual:
                _manual(question, keys)
            else:
                _automatic(question, keys)
            if "arrays" in keys:
                _arrays(rubric, may_have_arrays(question))
    if rubric.arrays == "torch":
        _arrays(rubric, any(question.has_tensors for question in rubric.questions.values()))


def _arrays(rubric: Rubric, has_any: bool) -> None:
    if "python3" not in rubric.runtimes:
        raise _useless("only Python 3 has tensors, and `runtimes` leaves it out", "arrays")
    if not has_any:
        raise _useless("no array is passed or returned here; programs and files hold only text", "arrays")


def _is_set(value: Any) -> bool:
    return value is not False and value not in (None, [], {})


def _useless(reason: str, *trail: str | int) -> RubricError:
    return RubricError(f"this would have no effect: {reason}. Remove it", *trail)


def _manual(question: Question, keys: Iterable[str]) -> None:
    is_used = {
        "call": question.capture,
        "limits": question.capture or "figures" in question.show,
        "after": question.shows_document,
        "file": question.shows_document or not SHOWN_FILES.keys().isdisjoint(question.show),
    }
    for key in keys:
        if key == "after" and not question.shows_document:
            raise _useless("a person marks this question, and `show` takes nothing from a document", key)
        if key not in _OF_A_MANUAL_QUESTION and not is_used.get(key):
            raise _useless("a person marks this question", key)


def _automatic(question: Question, keys: list[str]) -> None:
    is_compared = not (question.check or question.quality or question.bounds)
    _task(question, keys)
    for key in ("show", "after"):
        if key in keys:
            raise _useless("only a question with `manual: true` is shown to a marker", key)
    if question.reveal and not question.hidden:
        raise _useless("only a `hidden` question's feedback withholds anything", "reveal")
    if question.public and not (question.check or question.quality):
        raise _useless("there is no `check` or `quality` for a kit to carry", "public")
    if question.boundaries and not is_compared:
        raise _useless(
            "no input is left out unless the result is compared with the reference's", "boundaries"
        )
    if "tolerance" in keys and not (is_compared or question.quality or question.variants):
        raise _useless("the result is not compared with the reference's", "tolerance")
    judges_each = question.check or (question.quality and question.quality.over == "each")
    if question.variants and not (is_compared or judges_each):
        raise _useless(
            "only the mean over many inputs is judged, so no result is matched with it", "variants"
        )
    judged = [output.kind for output in question.returns.values() if output.share]
    if "tolerance" in keys and not question.quality and not any(map(_may_hold_floats, judged)):
        raise _useless("whole numbers and text must be equal; only a `float` can be near", "tolerance")
    if not question.cases and not question.random:
        _without_generated_cases(question, keys)
    for number, example in enumerate(question.examples):
        if example.edge and not question.cases and all(other.edge for other in question.examples):
            raise _useless("where every case is an edge case, none is", "examples", number, "edge")
    for number, order in enumerate(question.orders):
        if order == list(question.args):
            raise _useless("that is the order of `args`", "orders", number)
    for name, argument in question.args.items():
        with under("args", name):
            _argument(argument)
    for name, output in question.returns.items():
        with under("returns", name):
            _output(output, question, is_compared or bool(question.variants))
            if len(judged) == 1 and output.share not in (0, 1):
                raise _useless("it is the only output that is judged, so it has all the points", "share")


def _task(question: Question, keys: list[str]) -> None:
    if question.file and (not question.run or "call" in keys):
        raise _useless("it is for `run` alone; `call` or `program` names the file otherwise", "file")
    if question.stdin and not question.program:
        raise _useless("only a `program` has standard input", "stdin")
    if question.orders and not question.calls_function:
        raise _useless("the arguments are passed as you wrote", "orders")
    for key in ("call", "unchanged", "raises") if question.program else ():
        if key in keys:
            raise _useless("a program is run by its command, and gives only text and a status", key)
    for name in set(question.unchanged) & question.file_arguments.keys():
        raise _useless(f"{name} is only a path", "unchanged")
    for name, output in question.returns.items():
        if output.from_ and not question.program:
            raise _useless("only a `program` has streams and files to read", "returns", name, "from")


def _without_generated_cases(question: Question, keys: list[str]) -> None:
    """Bounds draw inputs of their own, from their own generators."""
    reason = "with `cases: 0` no input is generated"
    for key in ("inputs",) if question.bounds else ("where", "inputs", "boundaries"):
        if key in keys:
            raise _useless(reason, key)
    for name, argument in question.args.items():
        for key in ("strategy", "data"):
            if getattr(argument, key) and not question.bounds:
                raise _useless(reason, "args", name, key)
        if argument.table and not question.bounds:
            for key in ("missing", "distinct"):
                for title, column in argument.table.items():
                    if getattr(column, key):
                        raise _useless(reason, "args", name, "table", title, key)


def _options(kind: Kind) -> list[Kind]:
    """The kinds that a result may have, besides None."""
    if not isinstance(kind, Either):
        return [kind]
    return [inner for option in kind.options for inner in _options(option) if not isinstance(inner, Nothing)]


def _may_hold_floats(kind: Kind) -> bool:
    if isinstance(kind, Numeric):
        return kind.entry in (NumberType.FLOAT, NumberType.NUMBER, NumberType.COMPLEX)
    if isinstance(kind, Either):
        return any(map(_may_hold_floats, _options(kind)))
    if isinstance(kind, Record):
        return any(map(_may_hold_floats, kind.fields.values()))
    if isinstance(kind, FixedTuple):
        return any(map(_may_hold_floats, kind.items))
    if isinstance(kind, Sequence | Dict):
        return _may_hold_floats(kind.item or Anything())
    return not isinstance(kind, String | Nothing)


def _may_be(output: Output, *wanted: type[Kind]) -> bool:
    """A set is left out: it has no order, no signs and no steps."""
    options = [kind for kind in _options(output.kind) if getattr(kind, "container", None) is not set]
    return any(isinstance(kind, (Anything, *wanted)) for kind in options)


def _argument(argument: Argument) -> None:
    if argument.columns is not None and not argument.data:
        raise _useless("there is no `data` to take columns from", "columns")
    if argument.type is not None and (argument.fields or argument.function):
        raise _useless("its fields, or its functions, already say what it is", "type")
    if argument.file and argument.function:
        raise _useless("a function cannot be written to a file", "file")
    if argument.rows and not (argument.table or (argument.data and argument.file)):
        raise _useless("it is for a `table`, or for `data` that goes to a `file`", "rows")
    for key in ("columns", "shape", "type") if argument.data and argument.file else ():
        if getattr(argument, key) is not None:
            raise _useless("a sample in a file keeps whole `rows` as they are", key)
    if argument.type is not None and argument.table is not None:
        raise _useless("its columns already say what it is", "type")
    for key in ("missing", "distinct"):
        if getattr(argument, key):
            raise _useless("it is for a column of a `table`", key)
    for name, column in (argument.table or {}).items():
        with under("table", name):
            _argument(dataclasses.replace(column, missing=0, distinct=False))
    for name, field in (argument.fields or {}).items():
        with under("fields", name):
            if field.file:
                raise _useless("only a whole argument can be written to a file", "file")
            _argument(field)


def _output(output: Output, question: Question, is_compared: bool) -> None:
    keys = _changed(output)
    if output.fields is not None and "type" in keys:
        raise _useless("its fields already say what it is", "type")
    for key in keys & {"up_to", "ordered", "steps", "finite"}:
        if not output.share:
            raise _useless("an output with no share of the points is not judged", key)
        if key != "finite" and not is_compared:
            raise _useless("the result is not compared with the reference's", key)
    if not output.finite and isinstance(output.kind, String):
        raise _useless("text cannot be NaN or an infinity", "finite")
    if output.up_to and not _may_be(output, Array, Sequence, Table):
        raise _useless("only arrays, lists and tables have one. In a record, give it to a field", "up_to")
    if output.ordered and (output.up_to == "order" or not _may_be(output, Table)):
        raise _useless("it is for a table or a series whose rows must come in order", "ordered")
    if output.steps and (
        output.up_to or question.random or question.check or question.quality or question.bounds
    ):
        raise _useless("steps are named only where each must equal the reference's", "steps")
    if output.steps and not _may_be(output, Array, Sequence):
        raise _useless("only an array or a list has steps. In a record, give it to a field", "steps")
    for name, field in (output.fields or {}).items():
        with under("fields", name):
            if field.from_:
                raise _useless("only a whole output is read from somewhere", "from")
            if field.share != 1:
                raise _useless("a record earns its share whole. Make the field an output of its own", "share")
            if not output.finite and not field.finite:
                raise _useless("the record already allows NaN and infinities", "finite")
            _output(dataclasses.replace(field, share=output.share), question, is_compared)


def _changed(output: Output) -> set[str]:
    return {
        field.name for field in dataclasses.fields(output) if getattr(output, field.name) != field.default
    }
