"""A YAML document as a checked model."""

import dataclasses
import difflib
import functools
import posixpath
import re
import sys
import typing
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from grader.errors import RubricError
from grader.rubric.libraries import libraries_of, may_have_arrays
from grader.rubric.model import ANY_RUNTIME, Argument, Output, Question, Rubric

T = TypeVar("T")

_CASES_OF_A_PROGRAM = 20
_CASES_ON_FILES = 8
_USUAL_ROWS = "2..12"

_hints = functools.cache(typing.get_type_hints)
_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def read_rubric(data: Any) -> Rubric:
    """The rubric with its short forms spelled out and each question's defaults filled in."""
    rubric = read(Rubric, data)
    questions = {
        name: _resolved(name, question, data["questions"][name], rubric)
        for name, question in rubric.questions.items()
    }
    file = rubric.file.replace(".", "/") if rubric.file else None
    rubric = dataclasses.replace(rubric, questions=questions, file=file)
    return dataclasses.replace(rubric, packages=_promised(rubric))


def _promised(rubric: Rubric) -> dict[str, list[str]]:
    """A library that the rubric itself needs is promised, so that its absence is never a student's fault."""
    needed = [library for question in rubric.questions.values() for library in libraries_of(question)]
    if not needed or "python3" not in rubric.runtimes:
        return rubric.packages
    return rubric.packages | {"python3": list(dict.fromkeys([*rubric.packages.get("python3", []), *needed]))}


def read(model: type[T], data: Any) -> T:
    try:
        section: T = _adapter(model).validate_python(_long_form(model, data, ()))
        return section
    except ValidationError as errors:
        error = errors.errors()[0]
        if error["type"] == "missing":
            raise RubricError(f"{error['loc'][-1]} is missing", *error["loc"][:-1]) from None
        wanted = re.sub(r" or an instance of \w+", "", error["msg"]).replace(
            "dictionary", "mapping of key: value"
        )
        raise RubricError(
            f"{wanted[0].lower()}{wanted[1:]}, not {error['input']!r:.60}", *error["loc"]
        ) from None


def nearest(name: object, known: Sequence[str]) -> str:
    """The cure for a name that is not among those known."""
    close = difflib.get_close_matches(str(name).lower(), [each.lower() for each in known], 1)
    if close:
        return f"Did you mean {next(each for each in known if each.lower() == close[0])}?"
    return f"Choose from: {', '.join(known)}." if known else "None is defined."


def _long_form(hint: Any, data: Any, trail: tuple[str | int, ...]) -> Any:
    """Spell out the short forms, and reject unknown keys with the nearest known one."""
    inner = [each for each in typing.get_args(hint) if each is not type(None)]
    origin = typing.get_origin(hint)
    if type(None) in typing.get_args(hint):
        return None if data is None else _long_form(inner[0], data, trail)
    if origin is list:
        items = data if isinstance(data, list) else [] if data is None else [data]
        return [_long_form(inner[0], item, (*trail, number)) for number, item in enumerate(items)]
    if origin is dict:
        if inner[1] is Output and isinstance(data, str):
            data = {"result": data}
        if not isinstance(data, dict):
            return {} if data is None else data
        for key in data:
            if not isinstance(key, str):
                raise RubricError("a name must start with a letter", *trail, key)
        return {key: _long_form(inner[1], value, (*trail, key)) for key, value in data.items()}
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return _section(hint, data, trail)
    if hint in (int, float) and isinstance(data, bool):
        raise RubricError(f"this should be a number, not {data}", *trail)
    return data


def _section(model: type, data: Any, trail: tuple[str | int, ...]) -> Any:
    if model in (Argument, Output) and isinstance(data, str | int | float):
        return {"type": data}
    if not isinstance(data, dict):
        return {} if data is True else data
    if model is Question and isinstance(data.get("run"), str):
        data = data | {"run": {ANY_RUNTIME: data["run"]}}
    # A field whose name is one of Python's own words ends in an underscore.
    fields = {field.name.removesuffix("_"): field.name for field in dataclasses.fields(model)}
    known = list(fields)
    for key, value in data.items():
        if key not in known:
            cure = nearest(key, known)
            if value is None and len(data) > 1:
                cure = f"Inside {{ }}, quote text that holds a comma, and write 0.5 with a point. {cure}"
            raise RubricError(f"unknown key. {cure}", *trail, key)
        hint = _hints(model)[fields[key]]
        if value is None and hint is not Any and typing.get_origin(hint) not in (list, dict):
            raise RubricError("this is empty. Give it a value, or remove it", *trail, key)
    return {
        fields[key]: _long_form(_hints(model)[fields[key]], value, (*trail, key))
        for key, value in data.items()
    }


def _resolved(name: str, question: Question, written: dict[str, Any], rubric: Rubric) -> Question:
    def inherited(section: str) -> Any:
        own = {key: getattr(getattr(question, section), key) for key in written.get(section) or {}}
        return dataclasses.replace(getattr(rubric, section), **own)

    sizes, args = _with_row_sizes(question)
    returns = (
        {"result": Output("text")} if question.program and "returns" not in written else question.returns
    )
    return dataclasses.replace(
        question,
        call=_call(name, question, rubric),
        sizes=sizes,
        args=args,
        arrays=rubric.arrays if "arrays" not in written and may_have_arrays(question) else question.arrays,
        returns=returns,
        cases=question.cases if "cases" in written else min(rubric.cases, _usual_cases(question)),
        tolerance=inherited("tolerance"),
        limits=inherited("limits"),
        ban=[*rubric.ban, *question.ban],
    )


def _call(name: str, question: Question, rubric: Rubric) -> str:
    """Of a question that calls no one function, only the module counts."""
    if question.program:
        script = next(iter(question.program.split()), "")
        return f"{posixpath.splitext(posixpath.normpath(script))[0].replace('/', '.')}.main"
    if question.run and not question.call:
        return f"{question.file or rubric.file or name.partition('.')[0]}.run"
    call = question.call or name
    return call if "." in call else f"{rubric.file or name.partition('.')[0]}.{call}"


def _usual_cases(question: Question) -> int:
    """Fewer, where each needs a process of its own."""
    if question.program:
        return _CASES_OF_A_PROGRAM
    return _CASES_ON_FILES if question.file_arguments else sys.maxsize


def _with_row_sizes(question: Question) -> tuple[dict[str, str], dict[str, Argument]]:
    """A range of rows becomes a size of its own, so that it is varied and shrunk as sizes are."""
    sizes = dict(question.sizes)

    def sized(name: str, argument: Argument) -> Argument:
        if argument.fields:
            fields = {key: sized(f"{name}_{key}", field) for key, field in argument.fields.items()}
            argument = dataclasses.replace(argument, fields=fields)
        rows = argument.rows or (_USUAL_ROWS if argument.table is not None else "")
        if ".." not in rows:
            return argument
        size = "rows_of_" + re.sub(r"\W", "_", name)
        sizes[size] = rows
        return dataclasses.replace(argument, rows=size)

    args = {name: sized(name, argument) for name, argument in question.args.items()}
    return sizes, args
