"""What comparing code needs to know about each language.

These patterns stand in for Pygments, whose lexing alone takes longer than the whole comparison.
Each string and comment pattern also matches when left open, so none backtracks and broken code is read too.
"""

import re
from dataclasses import dataclass
from typing import Literal

_NUMBER = r"\d+\.?\d*(?:[eE][-+]?\d+)?|\.\d+(?:[eE][-+]?\d+)?"
_STRING = r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
_NEWLINE = r"\n[ \t]*"


@dataclass(frozen=True)
class Language:
    token: re.Pattern[str]
    blocks: Literal["indent", "end", "braces"]
    comment: tuple[str, ...]
    """How a comment starts."""
    continuation: tuple[str, ...]
    """How a token that joins two lines starts."""
    keywords: frozenset[str]
    idle: frozenset[str]
    """First words of statements that compute nothing."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join([*patterns, _NEWLINE, r"\S"]), re.DOTALL)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PYTHON = Language(
    token=_any_of(
        r'[rbfuRBFU]{0,2}(?:""".*?(?:"""|\Z)' + r"|'''.*?(?:'''|\Z)|" + _STRING + ")",
        r"[^\W\d]\w*",
        _NUMBER,
        r"#[^\n]*|\\\n|\*\*=?|//=?|->|[-+*/%@&|^<>=!:]=",
    ),
    blocks="indent",
    comment=("#", '"""', "'''"),
    continuation=("\\\n",),
    keywords=_words(
        "False None True and as assert break class continue def del elif else except finally for from "
        "global if import in is lambda nonlocal not or pass print raise return try while with yield"
    ),
    idle=_words("print pass assert import from"),
)

MATLAB = Language(
    token=_any_of(
        r"[^\W\d]\w*",
        r"\d+(?=\.[*/^\\'])",
        _NUMBER,
        r"%\{[ \t]*\n.*?(?:(?<=\n)[ \t]*%\}|\Z)|[%#][^\n]*|\.\.\.[^\n]*\n?",
        # A quote straight after a value is a transpose.
        r"""(?<![\w)\]}'.])'(?:[^'\n]|'')*'?|"[^"\n]*"?""",
        r"\.[*/^\\']|[-+*/<>=~!]=|&&|\|\|",
    ),
    blocks="end",
    comment=("%", "#"),
    continuation=("...",),
    keywords=_words(
        "break case catch continue else elseif end false for function global if otherwise parfor "
        "persistent return switch true try while"
    ),
    idle=_words("disp display fprintf printf assert clc"),
)

R = Language(
    token=_any_of(
        _NUMBER,
        r"[\w.]+|`[^`\n]*`?",
        _STRING,
        r"#[^\n]*|<<?-|%[^%\s]{0,20}%|[<>=!]=|&&|\|[|>]|:::?",
    ),
    blocks="braces",
    comment=("#",),
    continuation=(),
    keywords=_words("FALSE Inf NA NULL TRUE break else for function if in next repeat return while"),
    idle=_words("print cat message library require stopifnot"),
)


BY_RUNTIME = {"python3": PYTHON, "python2.7": PYTHON, "octave": MATLAB, "r": R}
