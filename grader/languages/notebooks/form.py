"""The interface of a form: a kind of file that holds code among other things."""

import functools
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from grader.languages.catalogue import LANGUAGES
from grader.languages.language import Language

MOST_CHUNKS = 10_000
"""Cells of code, or chunks, in one file. Each is named, sent to workers and stored."""

_OTHER_NAMES = {"matlab": r".*(octave|matlab)", "r": r"webr\b|rscript$", "python": r"py3?$"}
"""What documents call a language, besides its own name and those of its kernels."""
_BROKEN_ASSIGNMENT = re.compile(rb"(<-|=)[ \t]*\n")


class Malformed(Exception):
    """The message says why no code can be taken from a file, in sentences."""


@dataclass(frozen=True)
class Chunk:
    place: str
    """Where the student finds it, such as "cell 3". Empty if its lines are those of the file itself."""
    language: Language
    code: str
    switched_off: bool = False
    run_as: float | None = None
    """Its turn when the document was last run, if that was saved."""


@dataclass(frozen=True)
class Contents:
    language: Language
    """The document's own. Some chunks may be in others."""
    chunks: list[Chunk]


class Form(ABC):
    """Takes the chunks out of one kind of file.

    This runs in the grader's own process, on files of any size. So no pattern in a form has two neighbouring
    repeats that can take the same character: such a pattern tries every way of sharing a long run between them.
    """

    suffixes: ClassVar[tuple[str, ...]]
    languages: ClassVar[tuple[Language, ...]] = tuple(LANGUAGES)
    """Those that its code may be in."""
    needs_sign: ClassVar[bool] = False
    """Other files have its suffixes too, so `has_sign` must hold as well."""
    sign_is_sure: ClassVar[bool] = False
    """No script could have its sign, not even in a string."""

    @abstractmethod
    def has_sign(self, text: str) -> bool:
        """Whether the text looks like this form, whatever the file is called."""

    @abstractmethod
    def read(self, text: str) -> Contents:
        """Raises `Malformed`."""


def language_named(name: str) -> Language | None:
    """By the name of a kernel, of a chunk's engine or of a cell magic."""
    for language in reversed(LANGUAGES):  # Python's patterns are the loosest
        patterns = [f"{language.name}$", language.kernels, _OTHER_NAMES.get(language.name)]
        if any(re.match(pattern, name[:200], re.IGNORECASE) for pattern in patterns if pattern):
            return language
    return None


def functions_in(code: str, language: Language) -> list[str]:
    """A name for each definition that begins a line, which those in comments and in prose do not."""
    joined = _BROKEN_ASSIGNMENT.sub(rb"\1", code.encode(errors="replace"))
    return [name.decode() for name in _at_start_of_line(language).findall(joined)]


@functools.cache
def _at_start_of_line(language: Language) -> re.Pattern[bytes]:
    return re.compile(rb"^[ \t]*(?:%b)" % language.definition.pattern, re.MULTILINE)


def require_few(count: int, noun: str = "chunks") -> None:
    if count > MOST_CHUNKS:
        raise Malformed(f"it holds more than {MOST_CHUNKS:,} {noun}.")
