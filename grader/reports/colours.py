"""Syntax colours. Pygments is slow, so only short stretches of code come here."""

import functools
import html
import itertools
from pathlib import PurePosixPath

lazy from pygments.lexer import Lexer
lazy from pygments.lexers import get_lexer_by_name

from grader.cpu_limit import TooSlow, cpu_limit
from grader.languages.catalogue import language_of_script
from grader.workers.catalogue import runtime_class

_SECONDS = 0.2
"""Ordinary code needs a twentieth of this. Some of Pygments' patterns backtrack on odd text."""
_CLASSES = {
    "Token.Comment": "c",
    "Token.Keyword": "k",
    "Token.Operator.Word": "k",
    "Token.Literal.String": "s",
    "Token.Literal.Number": "n",
    "Token.Name.Function": "f",
    "Token.Name.Builtin": "f",
}


def language_of(file: str, runtime: str) -> str:
    """The name of a lexer. A cell or a chunk has no ending of its own, so the runtime that ran it decides."""
    language = language_of_script(PurePosixPath(file).suffix)
    return (language or runtime_class(runtime or "python3").language).name


@functools.lru_cache(maxsize=256)  # Starter code fails for many students at once.
def coloured(text: str, language: str) -> tuple[str, ...]:
    """Each line as HTML, without colours if they take too long."""
    lexer = _lexer(language)
    try:
        with cpu_limit(_SECONDS):
            tokens = list(lexer.get_tokens_unprocessed(f"{text}\n"))
    except TooSlow:
        return tuple(html.escape(text).split("\n"))
    runs = itertools.groupby(tokens, key=lambda token: _class_of(token[1]))
    parts = (_span(name, "".join([word for _, _, word in run])) for name, run in runs)
    return tuple("".join(parts).split("\n")[:-1])


def _span(name: str, text: str) -> str:
    """Closed at the end of each line, so that the lines can be taken apart."""
    text = html.escape(text)
    return "\n".join(f'<span class="{name}">{line}</span>' for line in text.split("\n")) if name else text


@functools.cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


@functools.cache
def _class_of(kind: object) -> str:
    return next((name for prefix, name in _CLASSES.items() if str(kind).startswith(prefix)), "")
