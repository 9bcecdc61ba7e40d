"""The code in a file of any form: a script, a notebook, or a document with chunks."""

import functools
import re
from collections.abc import Iterable

from grader.files import decode
from grader.languages.catalogue import LANGUAGES, language_of_script
from grader.languages.language import Language
from grader.languages.notebooks.catalogue import form_of
from grader.languages.notebooks.form import MOST_CHUNKS, Chunk, Contents, Form, Malformed, functions_in
from grader.languages.python.definitions import UNREADABLE
from grader.languages.python.language import PYTHON

__all__ = [
    "MOST_CHUNKS",
    "chunks",
    "chunks_by_language",
    "file_of",
    "language_of",
    "order_of_running",
    "pinned",
    "why_unreadable",
]

_REMEMBERED = 4
"""Files whose chunks are kept, since each question of a submission may ask for them again."""

_CHUNK_NAME = re.compile(r"(?P<file>.+), (?:cell|chunk|block at line) \d+(?: \([^()]*\))?")
_PIN = "Graded in the language: "


def chunks(name: str, text: str, switched_off: bool = False) -> dict[str, str]:
    """The code in order, under the names that errors give: "work.ipynb, cell 3" for a cell.

    A document that mixes languages gives the chunks in the one that `language_of` names.
    A file that cannot be read gives one chunk: `UNREADABLE` and the reason.
    With `switched_off`, chunks that are marked as not to be run are all included.
    """
    try:
        by_language = chunks_by_language(name, text, switched_off)
    except Malformed as reason:
        return {name: f"{UNREADABLE}{name} cannot be read: {reason}"}
    return next(iter(by_language.values()), {name: text})


def chunks_by_language(name: str, text: str, switched_off: bool = False) -> dict[Language, dict[str, str]]:
    """The language that it is graded in comes first. Empty if it is not a file of code. Raises `Malformed`."""
    form = form_of(_suffix(name), text)
    if form is None:
        language = language_of_script(_suffix(name))
        return {language: {name: text}} if language else {}
    by_language = {}
    for language, own in _code(form, text, switched_off).items():
        by_language[language] = {_title(name, place): code for place, code in own.items()}
    return by_language


def language_of(name: str, data: bytes) -> Language | None:
    """The language that a file is graded in, whatever its form."""
    script = language_of_script(_suffix(name))
    if script:
        return script
    try:
        return next(iter(chunks_by_language(name, decode(data))), None)
    except Malformed:
        return PYTHON  # whose worker will say why it cannot be read


def pinned(text: str, language: Language) -> str:
    """A document that mixes languages, marked so that all who read it from now on take the same one."""
    return f"{_PIN}{language.name}\n{_unpinned(text)}"


def _unpinned(text: str) -> str:
    return text.partition("\n")[2] if text.startswith(_PIN) else text


def order_of_running(name: str, text: str) -> tuple[str, ...]:
    """A notebook's chunks in the order in which they were last run, unless that is all of them from the top."""
    form = form_of(_suffix(name), text)
    every = chunks(name, text)
    if form is None or why_unreadable(every.values()):
        return ()
    turns = {}
    for chunk in _read(form, _unpinned(text)).chunks:
        if chunk.run_as is not None and _title(name, chunk.place) in every:
            turns[_title(name, chunk.place)] = chunk.run_as
    order = tuple(sorted(turns, key=turns.__getitem__))
    from_the_top = tuple(title for title in every if title in turns or every[title].strip())
    return order if order != from_the_top else ()


def file_of(chunk: str) -> str:
    """The file that a chunk of this name was taken from."""
    named = _CHUNK_NAME.fullmatch(chunk)
    return named["file"] if named else chunk


def why_unreadable(texts: Iterable[str]) -> str | None:
    """The reason, if these chunks are those of a file that could not be read."""
    first = next(iter(texts), "")
    return first.removeprefix(UNREADABLE)[:500] if first.startswith(UNREADABLE) else None


def _suffix(name: str) -> str:
    return "." + name.rpartition(".")[2]


def _title(name: str, place: str) -> str:
    return f"{name}, {place}" if place else name


@functools.lru_cache(maxsize=_REMEMBERED)
def _read(form: Form, text: str) -> Contents:
    return form.read(text)


@functools.lru_cache(maxsize=_REMEMBERED)
def _code(form: Form, text: str, switched_off: bool) -> dict[Language, dict[str, str]]:
    """By language, and then by place."""
    contents = _read(form, _unpinned(text))
    by_language: dict[Language, list[Chunk]] = {contents.language: []}
    for chunk in contents.chunks:
        by_language.setdefault(chunk.language, []).append(chunk)
    code = {}
    for language, own in by_language.items():
        taken = own if switched_off else _to_run(own)
        code[language] = {chunk.place: language.cell(chunk.code) for chunk in taken}
    first = _pinned_language(text) or _main_language(code)
    return {first: {}} | {language: own for language, own in code.items() if own}


def _pinned_language(text: str) -> Language | None:
    return next((each for each in LANGUAGES if text.startswith(f"{_PIN}{each.name}\n")), None)


def _main_language(code: dict[Language, dict[str, str]]) -> Language:
    """The document's own, unless it has no code in that or defines its functions in another."""

    def merit(language: Language) -> tuple[bool, bool]:
        texts = code[language].values()
        return any(functions_in(text, language) for text in texts), bool(texts)

    return max(code, key=merit)


def _to_run(every: list[Chunk]) -> list[Chunk]:
    """A slow chunk is often switched off for knitting.

    It counts if it alone defines some function, and goes first so that it replaces nothing.
    """
    run = [chunk for chunk in every if not chunk.switched_off]
    shown = [chunk for chunk in every if chunk.switched_off]
    if not shown:
        return run
    defined = {function for chunk in run for function in functions_in(chunk.code, chunk.language)}
    return [chunk for chunk in shown if set(functions_in(chunk.code, chunk.language)) - defined] + run
