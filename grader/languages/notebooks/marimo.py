"""marimo's notebooks: Python files in which each cell is the body of a function. marimo itself is not needed."""

import graphlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.languages.notebooks.form import Chunk, Contents, Form, require_few
from grader.languages.python.language import PYTHON
from grader.languages.python.tokens import end_of_statement

_APP = re.compile(r"^app[ \t]*=[ \t]*(?:marimo|mo)\.App\(", re.MULTILINE)
_CELL = re.compile(r"@app\.(cell|function|class_definition)\b|with app\.(setup)\b|app\.(_unparsable_cell)\b")
_BOILERPLATE = re.compile(r"import marimo\s*$|__generated_with\b|app[ \t]*=|if __name__\b")
_RETURN = re.compile(r"return\b")
_NAME = re.compile(r"\w+")
_PROSE = re.compile(r"mo\.md\(")


@dataclass(frozen=True)
class _Cell:
    code: str
    takes: frozenset[str] = frozenset()
    gives: frozenset[str] = frozenset()
    is_global: bool = False
    """Other cells use its names without taking them."""


class Marimo(Form):
    suffixes = (".py",)
    languages = (PYTHON,)
    needs_sign = True

    def has_sign(self, text: str) -> bool:
        return ".App(" in text and "import marimo" in text and bool(_APP.search(text))

    def read(self, text: str) -> Contents:
        cells: dict[str, _Cell] = {}
        number = 0
        line = 1
        for statements in _top_level(text):
            opening = _CELL.match(statements[0])
            if opening:
                number += 1
                cells[f"cell {number}"] = _cell(opening[opening.lastindex or 0], statements)
            elif not _BOILERPLATE.match(statements[0]) and _is_code(statements[0]):
                # Added in an editor. It is there for whoever imports the file.
                cells[f"block at line {line}"] = _Cell("".join(statements))
            require_few(len(cells), "cells of code")
            line += sum(statement.count("\n") for statement in statements)
        chunks = [Chunk(place, PYTHON, cells[place].code) for place in _in_order(cells)]
        return Contents(PYTHON, [chunk for chunk in chunks if chunk.code.strip()])


def _top_level(text: str) -> Iterator[list[str]]:
    """The logical lines of each statement at the margin, with its decorators and its body."""
    group: list[str] = []
    is_decorated = False
    start = 0
    while start < len(text):
        end = end_of_statement(text, start)
        statement = text[start:end]
        start = end
        if _is_code(statement) and not statement[0].isspace():
            if group and not is_decorated:
                yield group
                group = []
            is_decorated = statement.startswith("@")
        group.append(statement)
    if group:
        yield group


def _is_code(statement: str) -> bool:
    return statement.lstrip()[:1] not in ("", "#")


def _cell(kind: str, statements: list[str]) -> _Cell:
    if kind == "setup":
        return _Cell("".join(_dedented(statements[1:])), is_global=True)
    if kind == "_unparsable_cell":
        # Its code is kept in a string. The syntax error in it is then reported as any other is.
        quoted = statements[0].partition('"""')[2].rpartition('"""')[0]
        return _Cell("".join(_dedented([quoted.removeprefix("\n").replace('\\"', '"')])))
    if kind != "cell":
        return _Cell("".join(statements[1:]), is_global=True)
    signature = "".join(statements[1:2]).partition("(")[2]
    body = _dedented(statements[2:])
    returned = [statement for statement in body if _RETURN.match(statement)]
    code = "".join(statement for statement in body if not _RETURN.match(statement))
    if _PROSE.match(code) and sum(map(_is_code, body)) - len(returned) == 1:
        return _Cell("")
    return _Cell(code, frozenset(_NAME.findall(signature)), frozenset(_NAME.findall("".join(returned))))


def _dedented(statements: list[str]) -> list[str]:
    """marimo indents every line of a cell, even those inside a string."""
    first = next(filter(_is_code, statements), "")
    margin = first[: len(first) - len(first.lstrip(" \t"))]
    return ["\n".join(line.removeprefix(margin) for line in each.split("\n")) for each in statements]


def _in_order(cells: dict[str, _Cell]) -> list[str]:
    """A cell runs after those whose names it takes, wherever it stands. Imports are often at the bottom."""
    giver = {name: place for place, cell in cells.items() for name in cell.gives}
    places = sorted(cells, key=lambda place: not cells[place].is_global)
    sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter(dict.fromkeys(places, ()))
    for place, cell in cells.items():
        sorter.add(place, *sorted({giver[name] for name in cell.takes if name in giver} - {place}))
    try:
        return list(sorter.static_order())
    except graphlib.CycleError:
        return places
