"""Arguments that the instructor supplies: in examples, from a generator, or in a data file."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.generate.datafile import DataFile, read_data_file
from grader.rubric.model import Argument, Example, Question
from grader.suite.instructor import InstructorCode
from grader.suite.model import Case
from grader.values import sizes as expressions
from grader.values.kind import Kind, Misfit, from_python
from grader.values.numeric import PYTHON_TYPES, Numeric
from grader.values.sizes import ANY_LENGTH
from grader.values.wire import Provided


def example_case(question: Question, example: Example, code: InstructorCode) -> Case:
    made: dict[str, Any] = {}
    if example.inputs:
        try:
            made = {**code[example.inputs](example.args | {"rng": np.random.default_rng(0)})}
        except RubricError:
            raise
        except Exception as error:
            raise RubricError(
                f"{example.inputs} must give a dict of arguments: {error!r}", "inputs"
            ) from None
    given = made | example.args
    absent = question.args.keys() - given.keys()
    if absent:
        raise RubricError(f"{example.inputs} does not give {', '.join(sorted(absent))}", "inputs")
    case = Case({}, edge=example.edge)
    for name, argument in question.args.items():
        convert = _as_written if name in example.args else _as_made
        case.args[name] = _value(name, argument, given[name], case.sizes, convert)
    case.extras = as_stored({key: value for key, value in given.items() if key not in case.args})
    return case


def from_generator(name: str, argument: Argument, made: Any, sizes: dict[str, int]) -> Any:
    """Sizes that it fixes are added to `sizes`, and must agree with them."""
    return _value(name, argument, made, sizes, _as_made)


def as_stored(extras: dict[str, Any]) -> dict[str, Any]:
    """Data for a check function, as it will be when the suite is read again."""
    return {key: from_python(value) for key, value in extras.items()}


def _as_made(kind: Kind, made: Any) -> Any:
    return kind.adopt(made)


def _as_written(kind: Kind, written: Any) -> Any:
    return kind.from_yaml(written)


def _value(
    name: str, argument: Argument, given: Any, sizes: dict[str, int], convert: Callable[[Kind, Any], Any]
) -> Any:
    if argument.function:
        if given not in argument.function:
            raise RubricError(f"{name} must be one of {', '.join(argument.function)}, not {given!r:.40}")
        return Provided(given)
    if argument.fields:
        if not isinstance(given, dict) or given.keys() != argument.fields.keys():
            raise RubricError(f"{name} must be a dict of exactly these fields: {', '.join(argument.fields)}")
        fields = argument.fields.items()
        return {key: _value(f"{name}.{key}", field, given[key], sizes, convert) for key, field in fields}
    try:
        value = convert(argument.kind.at({}), given)
    except Misfit as misfit:
        raise RubricError(f"{name} is {misfit.message}") from None
    for size, length in argument.kind.lengths_of(value):
        if size.isidentifier() and size != ANY_LENGTH and sizes.setdefault(size, length) != length:
            raise RubricError(f"{name} makes {size} = {length}, but {size} is {sizes[size]} here")
    return value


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
