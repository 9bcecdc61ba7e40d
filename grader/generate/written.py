"""Arguments that the instructor supplies: in examples, from a generator, or in a data file."""

from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.generate.datafile import DataFile, read_data_file
from grader.generate.values import DTYPES
from grader.judge.forms import Dialect, fit, form_of
from grader.marks import status
from grader.rubric import expressions
from grader.rubric.model import Argument, Example, Question
from grader.rubric.types import NUMERIC, type_of
from grader.suite.model import Case
from grader.suite.scripts import Scripts
from grader.suite.size import describe, leaves
from grader.values import wire


def example_case(question: Question, example: Example, scripts: Scripts) -> Case:
    given = example.args
    if example.inputs:
        try:
            given = scripts[example.inputs](given | {"rng": np.random.default_rng(0)}) | given
        except RubricError:
            raise
        except Exception as error:
            raise RubricError(
                f"{example.inputs} must give a dict of arguments: {error!r}", "inputs"
            ) from None
    if absent := question.args.keys() - given.keys():
        raise RubricError(f"{example.inputs} does not give {', '.join(sorted(absent))}", "inputs")
    sizes: dict[str, int] = {}
    args = {name: coerce(name, spec, given[name], sizes) for name, spec in question.args.items()}
    return Case(args, sizes, example.edge, extras={key: given[key] for key in given if key not in args})


def coerce(name: str, spec: Argument, value: Any, sizes: dict[str, int]) -> Any:
    """The value in its declared type. Sizes that it fixes are added to `sizes`, and must agree with them."""
    if spec.function:
        if value not in spec.function:
            raise RubricError(f"{name} must be one of {', '.join(spec.function)}, not {value!r:.40}")
        return wire.Provided(value)
    if spec.fields and isinstance(value, dict) and value.keys() == spec.fields.keys():
        return {key: coerce(f"{name}.{key}", field, value[key], sizes) for key, field in spec.fields.items()}
    declared = type_of(spec)
    plain = wire.decode(wire.encode(value))
    fitted, letter = fit(plain, form_of(declared, {}), Dialect())
    if not status.values_right(letter) or any(isinstance(leaf, wire.Unknown) for leaf in leaves(plain)):
        raise RubricError(f"{name} is {describe(plain)}, which does not fit {spec.type or 'its declaration'}")
    if declared.kind == "size":
        named = {declared.low or "": fitted}
    else:
        lengths = np.shape(fitted) if declared.kind in NUMERIC else [len(fitted) for _ in declared.shape]
        named = dict(zip(declared.shape, lengths, strict=False))
    for size, length in named.items():
        if size.isidentifier() and size != "_" and sizes.setdefault(size, length) != length:
            raise RubricError(f"{name} makes {size} = {length}, but {size} is {sizes[size]} here")
    return fitted


def from_data(spec: Argument, data: bytes, sizes: dict[str, int], seed: list[int]) -> Any:
    """Rows of a data file. One seed gives the same rows to each argument, so they stay together."""
    file = read_data_file(spec.data or "", data)
    declared = type_of(spec)
    count = int(expressions.evaluate(declared.shape[0], sizes)) if declared.shape else len(file)
    if count > len(file):
        raise RubricError(f"{spec.data} has {len(file)} rows, but {count} are wanted")
    rows = np.sort(np.random.default_rng(seed).permutation(len(file))[:count])
    chosen = np.column_stack([file.column(index)[rows] for index in _columns(spec.columns, file)])
    vector = len(declared.shape) == 1 or (not declared.shape and chosen.shape[1] == 1)
    return (chosen[:, 0] if vector else chosen).astype(DTYPES.get(declared.kind, float))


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
