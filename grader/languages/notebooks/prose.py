"""A document as a person reads it: its prose, comments and code in order, with the pictures that it holds."""

import enum
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from grader.languages.catalogue import language_of_script
from grader.languages.notebooks import jupyter
from grader.languages.notebooks.fences import blocks
from grader.languages.notebooks.form import Malformed, require_few
from grader.languages.notebooks.knitr import HEADER, RMarkdown, label_of

TEXT_SUFFIXES = (".md", ".txt", ".tex", ".rnw")
_MOST_LINES = 100_000
_IN_BRACES = re.compile(r"\{.*")
_COMMENT = re.compile(r"[ \t]*(?:#+'?|%+(?![%\w]))[ \t]?(?:%%)?")
_MATLAB_COMMENT = re.compile(r"[ \t]*[#%]+[{}]?[ \t]?")
_LONG_QUOTES = re.compile("\"\"\"|'''")
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "png", "jpeg")
_OTHER_FIGURE = re.compile(r"svg|plotly|vega|bokeh|application/pdf")


class Sort(enum.Enum):
    PROSE = enum.auto()
    COMMENT = enum.auto()
    """Or a line of a string in triple quotes."""
    CODE = enum.auto()


@dataclass(eq=False)
class Cell:
    """A notebook's cell, a document's chunk, the prose between two chunks, or a whole script."""

    place: str = ""
    """As in `Chunk`, but without a label. Empty if its lines are numbered as the file's are."""
    labels: list[str] = field(default_factory=list)
    """Its tags, or a chunk's label."""
    grade_id: str = ""
    """nbgrader's name for it."""
    is_locked: bool = False
    """The student was not meant to edit it."""
    figures: list[str | None] = field(default_factory=list)
    """Those among its outputs, in Base64. None stands for one that could hold a script, such as an SVG."""
    attachments: dict[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class TextLine:
    cell: Cell
    number: int
    sort: Sort
    text: str
    """Of a comment, without its sign."""

    @property
    def place(self) -> str:
        return self.cell.place or f"line {self.number}"


def is_document(name: str) -> bool:
    suffix = _suffix(name)
    return suffix in (".ipynb", *TEXT_SUFFIXES) or _is_knitted(suffix) or bool(language_of_script(suffix))


def lines_of(name: str, text: str) -> list[TextLine]:
    """Raises `Malformed`."""
    lines: list[TextLine] = []
    for line in _lines(_suffix(name), text):
        lines.append(line)
        if len(lines) > _MOST_LINES:
            raise Malformed(f"it holds more than {_MOST_LINES:,} lines.")
    return lines


def _suffix(name: str) -> str:
    return "." + name.rpartition(".")[2].lower()


def _is_knitted(suffix: str) -> bool:
    return suffix in map(str.lower, RMarkdown.suffixes)


def _lines(suffix: str, text: str) -> Iterator[TextLine]:
    language = language_of_script(suffix)
    if jupyter.Jupyter().has_sign(text) or suffix == ".ipynb":
        return _of_notebook(text)
    if language:
        return _of_code(Cell(), text, _MATLAB_COMMENT if language.name == "matlab" else _COMMENT)
    return _of_markdown(text, _is_knitted(suffix))


def _split(text: str) -> list[str]:
    """Past the limit, the rest stays in one piece, so that it takes no room before it is refused."""
    return text.split("\n", _MOST_LINES)


def _of_prose(cell: Cell, lines: list[str], first: int = 1) -> Iterator[TextLine]:
    for number, line in enumerate(lines, first):
        yield TextLine(cell, number, Sort.PROSE, line)


def _of_code(cell: Cell, code: str, comment: re.Pattern[str] = _COMMENT) -> Iterator[TextLine]:
    is_quoted = False
    for number, line in enumerate(_split(code), 1):
        sign = comment.match(line)
        if sign and not is_quoted and not line.startswith("#|"):
            yield TextLine(cell, number, Sort.COMMENT, line[sign.end() :].strip())
            continue
        pieces = _LONG_QUOTES.split(line, maxsplit=100)
        quoted = "".join(pieces[0 if is_quoted else 1 :: 2])
        if is_quoted or quoted.strip():
            yield TextLine(cell, number, Sort.COMMENT, quoted.strip())
        else:
            yield TextLine(cell, number, Sort.CODE, line)
        if len(pieces) % 2 == 0:
            is_quoted = not is_quoted


def _of_markdown(text: str, is_knitted: bool) -> Iterator[TextLine]:
    lines = _split(text)
    done = 0
    chunks = 0
    for block in blocks(text, HEADER if is_knitted else _IN_BRACES):
        yield from _of_prose(Cell(), lines[done : block.line - 1], done + 1)
        code = "\n".join(block.lines)
        cell = Cell(block.place)
        header = HEADER.fullmatch(block.info) if is_knitted else None
        if header:
            chunks += 1
            cell = Cell(f"chunk {chunks}", [label_of(header["options"] or "", code)])
        yield from _of_code(cell, code)
        done = block.line + len(block.lines) + 1
    yield from _of_prose(Cell(), lines[done:], done + 1)


def _of_notebook(text: str) -> Iterator[TextLine]:
    with jupyter.reading():
        for number, written in jupyter.cells_of(jupyter.parsed(jupyter.without_conflicts(text))):
            require_few(number, "cells")
            cell = _cell(f"cell {number}", written)
            source = jupyter.source_of(written)
            if written.get("cell_type") == "code":
                yield from _of_code(cell, source)
            else:
                yield from _of_prose(cell, _split(source))


def _cell(place: str, written: dict[str, Any]) -> Cell:
    metadata = written.get("metadata") or {}
    nbgrader = metadata.get("nbgrader") or {}
    cell = Cell(place, [str(tag) for tag in metadata.get("tags") or []], str(nbgrader.get("grade_id") or ""))
    cell.is_locked = bool(nbgrader.get("locked")) and not nbgrader.get("solution")
    for output in written.get("outputs") or []:
        forms = output.get("data") or output  # format 3 kept them in the output itself
        picture = _picture(forms)
        if picture or any(map(_OTHER_FIGURE.search, forms)):
            cell.figures.append(picture)
    for name, forms in (written.get("attachments") or {}).items():
        cell.attachments[name] = _picture(forms)
    return cell


def _picture(forms: dict[str, Any]) -> str | None:
    return next(("".join(forms[kind]) for kind in _PICTURE_TYPES if forms.get(kind)), None)
