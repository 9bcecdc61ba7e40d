"""Edits for Python that cannot be read, or that lacks a name."""

import ast
import difflib
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence

from grader.edits.edit import Edit, Piece, Sort

_MODULES = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    **{
        name: f"import {name}"
        for name in ("math", "random", "numpy", "itertools", "collections", "sys", "torch")
    },
}
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_DEFINED = re.compile(r"^(?:def +|class +|(?=\w+ *=[^=]))(\w+)", re.MULTILINE)
_RESPELLINGS = [
    (r"(?<![=!<>+\-*/])=(?!=)", "==", "= in place of =="),
    (r"=<", "<=", "=< in place of <="),
    (r"=>", ">=", "=> in place of >="),
    (r"\belse +if\b|\belseif\b", "elif", "else if in place of elif"),
    (r"\belse\b(?= *[^ :])", "elif", "else in place of elif"),
    (r"&&", " and ", "&& in place of and"),
    (r"\|\|", " or ", "|| in place of or"),
    (r"\+\+", " += 1", "++ in place of += 1"),
    (r"[)\]]", "", "a stray bracket"),
    (r"\)", "]", "the wrong bracket"),
    (r"\]", ")", "the wrong bracket"),
    (r"(?<=[\w)\]])(?= *(:|$|#))", ")", "a missing bracket"),
    (r"(?<=[\w)\]])(?= *(:|$|#|\)))", "]", "a missing bracket"),
    (r"(?<=[\w)\]'\"])(?= *($|#))", ":", "a missing colon"),
    (r"(?<=\d)(?=[A-Za-z(])", " * ", "a missing *"),
    (r"^( *)(?:Return|retrun|reutrn|retun)\b", r"\1return", "a misspelt keyword"),
]
_MOST_PLACES = 8


def parsed(text: str) -> ast.Module | SyntaxError:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError()


def syntax_repairs(file: str, text: str, line: int) -> Iterator[Edit]:
    """Those on this line, or the one above, after which the error is gone or lies further down."""
    lines = text.split("\n")
    above = [number for number in range(1, line) if lines[number - 1].strip()][-1:]
    for number in [line, *above]:
        piece = Piece(file, number, lines[number - 1])
        for edit in _of_line(piece, lines[: number - 1]):
            after = parsed(edit.applied({file: text})[file])
            if isinstance(after, ast.Module) or (after.lineno or 0) > line:
                yield edit


def _of_line(piece: Piece, above: Sequence[str]) -> Iterator[Edit]:
    for pattern, replacement, label in _RESPELLINGS:
        for found in list(re.finditer(pattern, piece.text[:300]))[:_MOST_PLACES]:
            yield _edit(piece, found.start(), found.end(), found.expand(replacement), Sort.SYNTAX, label)
    margins = [line[: len(line) - len(line.lstrip())] for line in above if line.strip()][-_MOST_PLACES:]
    own = len(piece.text) - len(piece.text.lstrip())
    for margin in dict.fromkeys([*reversed(margins), *(each + "    " for each in margins[-1:])]):
        yield _edit(piece, 0, own, margin, Sort.BLOCK, "wrong indentation")


def name_repairs(texts: Mapping[str, str], wanted: Sequence[str], message: str, file: str) -> Iterator[Edit]:
    """A missing import, or a definition under nearly the name that is wanted."""
    undefined = _UNDEFINED.search(message)
    if undefined and undefined[1] in _MODULES and file in texts:
        piece = Piece(file, 1, texts[file].split("\n")[0])
        yield _edit(piece, 0, 0, f"{_MODULES[undefined[1]]}\n", Sort.NAME, "a missing import")
    defined = {}
    for each, text in texts.items():
        for found in _DEFINED.finditer(text):
            defined[found[1]] = (each, text.count("\n", 0, found.start()), found.start(1) - found.start())
            if len(defined) > 500:
                return
    for name in wanted:
        spelt = {other.lower(): other for other in defined if other not in wanted}
        for near in difflib.get_close_matches(name.lower(), spelt, 2, 0.75) if name not in defined else []:
            each, above, column = defined[spelt[near]]
            piece = Piece(each, above + 1, texts[each].split("\n")[above])
            yield _edit(piece, column, column + len(near), name, Sort.NAME, "a misspelt name")


def _edit(piece: Piece, start: int, end: int, text: str, sort: Sort, label: str) -> Edit:
    return Edit(piece, start, end, text, (piece.line,), sort, label, rarity=0, reloads=True)
