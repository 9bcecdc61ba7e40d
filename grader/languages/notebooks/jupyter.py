"""Jupyter notebooks, in formats 3 and 4."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any

from grader.languages.catalogue import LANGUAGES
from grader.languages.language import Language
from grader.languages.notebooks.form import (
    Chunk,
    Contents,
    Form,
    Malformed,
    functions_in,
    language_named,
    require_few,
)

_START = re.compile(r'\s*\{\s*(?:"|<{7})')
_CELL_MAGIC = re.compile(r"\s*%%(?:script[ \t]+)?(?P<name>\w+)[^\n]*")
_LANGUAGE_MAGICS = {"R", "Rscript", "octave", "matlab", "python", "python3"}
_CONFLICT = re.compile(r"^[ \t]*(<{7}|\|{7}|={7}|>{7})(?: .*)?$", re.MULTILINE)


class Jupyter(Form):
    suffixes = (".ipynb",)
    sign_is_sure = True

    def has_sign(self, text: str) -> bool:
        return bool(_START.match(text)) and '"cell_type"' in text

    def read(self, text: str) -> Contents:
        return _read_merged(text) if _has_conflicts(text) else _read(text)


def _has_conflicts(text: str) -> bool:
    return "<<<<<<<" in text and bool(_CONFLICT.search(text))


def without_conflicts(text: str) -> str:
    return _side(text, "<") if _has_conflicts(text) else text


def _read_merged(text: str) -> Contents:
    """Most conflicts in a notebook are over outputs and counts, and leave no doubt about the code."""
    try:
        ours, theirs = _read(_side(text, "<")), _read(_side(text, "="))
    except Malformed:
        raise Malformed("it holds git's conflict markers. Finish the merge.") from None
    if [chunk.code for chunk in ours.chunks] != [chunk.code for chunk in theirs.chunks]:
        raise Malformed(
            "it holds git's conflict markers, between two versions of the code. Finish the merge."
        )
    return ours


def _side(text: str, sign: str) -> str:
    """The text with only that side of each conflict whose marker is made of `sign`."""
    first, *rest = _CONFLICT.split(text)
    kept = [after for marker, after in zip(rest[::2], rest[1::2], strict=True) if marker[0] in (sign, ">")]
    return "".join([first, *kept])


def _read(text: str) -> Contents:
    with reading():
        document = parsed(text)
        language = _kernel(document)
        return Contents(language, list(_chunks(document, language)))


def parsed(text: str) -> Any:
    return json.loads(text, strict=False, parse_int=float)  # int() is quadratic, or refuses


@contextlib.contextmanager
def reading() -> Iterator[None]:
    """Any part of a notebook may have any shape. What goes wrong inside this block becomes `Malformed`."""
    try:
        yield
        return
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON (line {error.lineno}: {error.msg})"
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        problem = "it is not laid out as a notebook"
    raise Malformed(f"{problem}. Save it again from Jupyter.")


def cells_of(document: dict[str, Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each with its position."""
    sheets = document.get("worksheets") or [document]  # format 3 had worksheets
    return enumerate((cell for sheet in sheets for cell in sheet["cells"]), 1)


def _code_cells(document: dict[str, Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    count = 0
    for number, cell in cells_of(document):
        if cell.get("cell_type") == "code":
            count += 1
            require_few(count, "cells of code")
            yield number, cell


def _chunks(document: dict[str, Any], kernel: Language) -> Iterator[Chunk]:
    for number, cell in _code_cells(document):
        code, language = source_of(cell), kernel
        magic = _CELL_MAGIC.match(code)
        if magic and magic["name"] in _LANGUAGE_MAGICS:
            language = language_named(magic["name"]) or kernel
        if magic and language is not kernel:
            code = "\n" * magic[0].count("\n") + code[magic.end() :]
        count = cell.get("execution_count") or cell.get("prompt_number")
        yield Chunk(f"cell {number}", language, code, run_as=count if isinstance(count, float) else None)


def source_of(cell: dict[str, Any]) -> str:
    code = _writable("".join(cell.get("source") or cell.get("input") or ""))
    return code.replace("\r\n", "\n").replace("\r", "\n")


def _writable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _kernel(document: dict[str, Any]) -> Language:
    metadata = document.get("metadata") or {}
    kernel, details = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    # A kernel's own name can be anything, such as that of a conda environment.
    stated = kernel.get("language") or details.get("name")
    language = language_named(stated or kernel.get("name") or "")
    if language:
        return language
    if stated:
        raise Malformed(
            f"its kernel is {_writable(stated[:40])}. Hand in a notebook in the course's language."
        )
    sources = (source_of(cell) for _, cell in _code_cells(document))
    code = "\n".join(source for source in sources if not _CELL_MAGIC.match(source))
    return max(LANGUAGES, key=lambda each: len(functions_in(code, each)))
