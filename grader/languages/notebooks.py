"""The code in a script, a notebook or an R Markdown file.

This runs in the grader's own process, on files of any size. So no pattern here has two neighbouring
repeats that can take the same character: such a pattern tries every way of sharing a long run between them.
"""

import functools
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from grader.files import decode
from grader.languages.catalogue import LANGUAGES, language_of_script
from grader.languages.language import Language
from grader.languages.python.definitions import UNREADABLE
from grader.languages.python.language import PYTHON
from grader.languages.r.language import R

MOST_CHUNKS = 10_000
"""Cells of code, or chunks, in one file. Each is named, sent to workers and stored."""

_REMEMBERED = 4
"""Files whose chunks are kept, since each question of a submission may ask for them again."""

_CHUNK_NAME = re.compile(r"(?P<file>.+), (?:cell|chunk) \d+(?: \([^()]*\))?")
_R_FUNCTION = re.compile(r"^([\w.]+)\s*(?:<-|=)\s*(?:function\b|\\\()", re.MULTILINE)

_OPENING = re.compile(r"(?P<indent>[ \t>]*)(?P<fence>```+)\s*\{(?P<engine>\w+)(?P<options>[ ,].*)?\}\s*")
_LABEL = re.compile(r"[\w .-]{1,200}")
_NOT_RUN = re.compile(r"\beval\s*=\s*F(ALSE)?\b|^#\|\s*eval\s*:\s*(false|FALSE|no)\b", re.MULTILINE)


class _Unreadable(Exception):
    pass


@dataclass(frozen=True)
class _Opening:
    """The line that starts a chunk of R Markdown."""

    indent: str
    fence: str
    engine: str
    options: str


def chunks(name: str, text: str, switched_off: bool = False) -> dict[str, str]:
    """The code in order, under the names that errors give: "work.ipynb, cell 3" for a cell.

    A file that cannot be read gives one chunk: `UNREADABLE` and the reason.
    With `switched_off`, chunks that are marked as not to be run are all included.
    """
    suffix = _suffix(name)
    try:
        if suffix == ".rmd":
            return dict(_markdown_chunks(name, text, switched_off))
        if suffix == ".ipynb":
            return dict(_notebook_chunks(name, text))
    except _Unreadable as reason:
        return {name: f"{UNREADABLE}{name} cannot be read: {reason}"}
    return {name: text}


def order_of_running(name: str, text: str) -> tuple[str, ...]:
    """A notebook's chunks in the order in which they were last run, unless that is all of them from the top."""
    if _suffix(name) != ".ipynb" or why_unreadable(chunks(name, text).values()):
        return ()
    every = chunks(name, text)
    counts = {}
    for number, cell in enumerate(_every_cell(json.loads(text, strict=False, parse_int=float)), 1):
        count = cell.get("execution_count") or cell.get("prompt_number")
        if isinstance(count, float) and f"{name}, cell {number}" in every:
            counts[f"{name}, cell {number}"] = count
    order = tuple(sorted(counts, key=counts.__getitem__))
    return (
        order if order != tuple(chunk for chunk in every if chunk in counts or every[chunk].strip()) else ()
    )


def file_of(chunk: str) -> str:
    """The file that a chunk of this name was taken from."""
    named = _CHUNK_NAME.fullmatch(chunk)
    return named["file"] if named else chunk


def why_unreadable(texts: Iterable[str]) -> str | None:
    """The reason, if these chunks are those of a file that could not be read."""
    first = next(iter(texts), "")
    return first.removeprefix(UNREADABLE)[:500] if first.startswith(UNREADABLE) else None


def language_of(name: str, data: bytes) -> Language | None:
    """The language that a file is in, whatever its form. A notebook's kernel decides."""
    suffix = _suffix(name)
    if suffix == ".rmd":
        return R
    if suffix != ".ipynb":
        return language_of_script(suffix)
    try:
        return _notebook(decode(data))[0]
    except _Unreadable:
        return PYTHON  # whose worker will say why it cannot be read


def _suffix(name: str) -> str:
    return "." + name.rpartition(".")[2].lower()


@functools.lru_cache(maxsize=_REMEMBERED)
def _notebook_chunks(name: str, text: str) -> dict[str, str]:
    language, cells = _notebook(text)
    return {f"{name}, cell {number}": language.cell(code) for number, code in cells.items()}


def _notebook(text: str) -> tuple[Language, dict[int, str]]:
    """The language, and the code cells by their position among all cells."""
    try:
        document = json.loads(text, strict=False, parse_int=float)  # int() is quadratic, or refuses
        cells = _code_cells(document)
        return _kernel(document.get("metadata") or {}, "\n".join(cells.values())), cells
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON (line {error.lineno}: {error.msg})"
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        problem = "it is not laid out as a notebook"
    raise _Unreadable(f"{problem}. Save it again from Jupyter.")


def _every_cell(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for sheet in document.get("worksheets") or [document]:  # format 3 had worksheets
        yield from sheet["cells"]


def _code_cells(document: dict[str, Any]) -> dict[int, str]:
    cells = {}
    for number, cell in enumerate(_every_cell(document), 1):
        if cell.get("cell_type") == "code":
            code = _writable("".join(cell.get("source") or cell.get("input") or ""))
            cells[number] = code.replace("\r\n", "\n").replace("\r", "\n")
        if len(cells) > MOST_CHUNKS:
            raise _Unreadable(f"it holds more than {MOST_CHUNKS:,} cells of code.")
    return cells


def _writable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _kernel(metadata: dict[str, Any], code: str) -> Language:
    kernel, details = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    # A kernel's own name can be anything, such as that of a conda environment.
    stated = kernel.get("language") or details.get("name")
    for language in reversed(LANGUAGES):  # Python's pattern is the loosest
        if language.kernels and re.match(language.kernels, stated or kernel.get("name") or "", re.IGNORECASE):
            return language
    if stated:
        raise _Unreadable(f"its kernel is {_writable(stated[:40])}. Hand in a Python or R notebook.")
    return R if _R_FUNCTION.search(code) else PYTHON


@functools.lru_cache(maxsize=_REMEMBERED)
def _markdown_chunks(name: str, text: str, switched_off: bool) -> dict[str, str]:
    run: dict[str, str] = {}
    shown: dict[str, str] = {}
    for number, (opening, code) in enumerate(_fenced(text), 1):
        if number > MOST_CHUNKS:
            raise _Unreadable(f"it holds more than {MOST_CHUNKS:,} chunks.")
        if opening.engine.lower() != "r":
            continue
        title = f"{name}, chunk {number}"
        if label := _label(opening.options):
            title += f" ({label})"
        if switched_off or not _NOT_RUN.search(f"{opening.options}\n{code}"):
            run[title] = code
        else:
            shown[title] = code
    # A slow chunk is often switched off for knitting. It counts if it alone defines some function,
    # and goes first so that it replaces nothing.
    defined = {function for code in run.values() for function in _R_FUNCTION.findall(code)}
    return {title: code for title, code in shown.items() if set(_R_FUNCTION.findall(code)) - defined} | run


def _label(options: str) -> str:
    """The first option, unless it is a setting such as `echo=FALSE`."""
    first = options.lstrip(" ,").partition(",")[0]
    label = first.strip().strip("'\"")
    return label if _LABEL.fullmatch(label) else ""


def _fenced(text: str) -> Iterator[tuple[_Opening, str]]:
    """Each chunk's opening line and code. As in knitr, a new opening also ends a chunk."""
    opening: _Opening | None = None
    lines: list[str] = []
    for line in text.split("\n"):
        following = _opening(line)
        fence = following.fence if following else line.strip(" \t>")
        if opening and not (fence.startswith(opening.fence) and not fence.strip("`")):
            lines.append(line.removeprefix(opening.indent))
            continue
        if opening:
            yield opening, "\n".join(lines)
        opening, lines = following, []
    if opening:
        yield opening, "\n".join(lines)


def _opening(line: str) -> _Opening | None:
    found = _OPENING.fullmatch(line)
    return _Opening(**found.groupdict("")) if found else None
