"""Arguments that the instructor supplies: in examples, from a generator, or in a data file."""

from typing import Any

import numpy as np

from grader.errors import RubricError, under
from grader.generate.datafile import DataFile, read_data_file
from grader.rubric.model import Argument, Example, Question
from grader.suite.instructor.code import InstructorCode
from grader.suite.instructor.function import Failed, InstructorFunction
from grader.suite.model import Case
from grader.values import sizes as expressions
from grader.values.kind import Misfit, from_python
from grader.values.numeric import PYTHON_TYPES, Numeric
from grader.values.sizes import ANY_LENGTH
from grader.values.tensor import rounded_to_single
from grader.values.wire import Provided


def example_case(question: Question, example: Example, code: InstructorCode) -> Case:
    given = dict(example.args)
    generator = None
    if example.inputs:
        with under("inputs"):
            generator = code[example.inputs]
            given = _made_for_example(question, example, generator) | given
    absent = question.args.keys() - given.keys()
    if absent:
        raise RubricError(f"{example.inputs} does not give {', '.join(sorted(absent))}", "inputs")
    case = Case({}, edge=example.edge)
    for name, argument in question.args.items():
        source = None if name in example.args else generator
        case.args[name] = as_argument(name, argument, given[name], case.sizes, source)
    case.extras = as_stored({key: value for key, value in given.items() if key not in case.args})
    round_for_tensors(question, case)
    return case


def round_for_tensors(question: Question, case: Case) -> None:
    """So that checks, and work in other languages, have the very numbers that the tensors hold."""
    if question.has_tensors:
        for name in case.args.keys() - question.file_arguments.keys():
            case.args[name] = rounded_to_single(case.args[name])


def _made_for_example(question: Question, example: Example, generator: InstructorFunction) -> dict[str, Any]:
    offered = dict(example.args)
    if generator.dialect.loose:  # a YAML list would be no vector there, and its indices count from 0
        for name in offered.keys() & question.args.keys():
            argument = question.args[name]
            offered[name] = generator.present(
                as_argument(name, argument, offered[name], {}), argument.kind.at({})
            )
    try:
        made = generator.make(offered, np.random.default_rng(0), question.limits.total_cpu)
    except Failed as failure:
        raise RubricError(
            f"{generator.name} raised {failure}\nMend it, or write the arguments out."
        ) from None
    return by_name(question, made, generator)


def by_name(question: Question, made: Any, generator: InstructorFunction) -> dict[str, Any]:
    """What an `inputs` generator has made. Its arguments are yet to be fitted to their types."""
    given = generator.as_record(made)
    if given is None:
        raise RubricError(
            f"{generator.name} must give a dict of arguments by name: in R a named list, in MATLAB a struct"
        )
    for name in [name for name in given if name not in question.args]:
        try:
            given[name] = generator.as_data(given[name])
        except Misfit as misfit:
            raise RubricError(f"{name} is {misfit.message}") from None
    return given


def as_stored(extras: dict[str, Any]) -> dict[str, Any]:
    """Data for a check function, as it will be when the suite is read again."""
    return {key: from_python(value) for key, value in extras.items()}


def as_argument(
    name: str,
    argument: Argument,
    given: Any,
    sizes: dict[str, int],
    generator: InstructorFunction | None = None,
) -> Any:
    """What a generator has made, or else the rubric writes. Sizes that it fixes join `sizes`, and must agree."""
    if argument.function:
        return _provided(name, argument.function, given)
    if argument.fields:
        record = generator.as_record(given) if generator else given
        if not isinstance(record, dict) or record.keys() != argument.fields.keys():
            raise RubricError(f"{name} must be a dict of exactly these fields: {', '.join(argument.fields)}")
        return {
            key: as_argument(f"{name}.{key}", field, record[key], sizes, generator)
            for key, field in argument.fields.items()
        }
    try:
        if generator:
            value = generator.adopt(given, argument.kind, sizes)
        else:
            value = argument.kind.at({}).from_yaml(given)
    except Misfit as misfit:
        raise RubricError(f"{name} is {misfit.message}") from None
    for size, length in argument.kind.lengths_of(value):
        if size.isidentifier() and size != ANY_LENGTH and sizes.setdefault(size, length) != length:
            raise RubricError(f"{name} makes {size} = {length}, but {size} is {sizes[size]} here")
    return value


def _provided(name: str, functions: list[str], given: Any) -> Provided:
    """A generator gives its name, or in MATLAB a handle to it."""
    chosen = given.name if isinstance(given, Provided) else given
    if chosen not in functions:
        raise RubricError(f"{name} must be one of {', '.join(functions)}, not {chosen!r:.40}")
    return Provided(chosen)


def from_data(argument: Argument, data: bytes, sizes: dict[str, int], seed: int) -> Any:
    """Rows of a data file. One seed gives the same rows to each argument, so they stay together."""
    assert argument.data
    file = read_data_file(argument.data, data)
    kind = argument.kind
    shape = kind.shape if isinstance(kind, Numeric) else ()
    count = len(file)
    if shape and shape[0] != ANY_LENGTH:
        count = int(expressions.evaluate(str(shape[0]), sizes))
    if count > len(file):
        raise RubricError(f"{argument.data} has {len(file)} rows, but {count} are wanted")
    rows = np.sort(np.random.default_rng([seed]).permutation(len(file))[:count])
    chosen = np.column_stack([file.column(index)[rows] for index in _columns(argument.columns, file)])
    if len(shape) == 1 or (not shape and chosen.shape[1] == 1):
        chosen = chosen[:, 0]
    if not isinstance(kind, Numeric):
        return chosen
    typed: Any = chosen.astype(PYTHON_TYPES[kind.entry])
    if not np.array_equal(typed, chosen):
        raise RubricError(f"{argument.data} has numbers in these columns that do not fit {kind.spell()}")
    return typed


def _columns(columns: str | None, file: DataFile) -> list[int]:
    if columns is None:
        return list(range(file.width))
    first, last = (_column_number(end, file) for end in expressions.ends(columns))
    if not 1 <= first <= last <= file.width:
        raise RubricError(
            f"give a column's title or numbers from 1 to {file.width}, such as 2..{file.width}", "columns"
        )
    return list(range(first - 1, last))


def _column_number(name: str, file: DataFile) -> int:
    """A number counts the columns even where their titles are numbers. It is 0 for an unknown name."""
    if name.isdecimal() and 1 <= int(name) <= file.width:
        return int(name)
    if name in file.titles and name != "0":
        return file.titles.index(name) + 1
    return 0
