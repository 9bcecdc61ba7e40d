"""Finds Python's strings, comments and logical lines in any text, even text that Python cannot parse."""

import re

MYPY = False
if MYPY:
    from typing import Iterator

# A long string that is left open is not a string at all, so that the functions below it are still found. None opens
# after a backslash: each escaped quotation mark below an open one would start another search to the end of the text.
_LONG_STRING = r"(?<!\\){q}{q}{q}[^{q}\\]*(?:(?:\\.|{q}(?!{q}{q}))[^{q}\\]*)*{q}{q}{q}"
# A short string that is left open ends with its line.
_SHORT_STRING = r"{q}(?:[^{q}\\\n]|\\.)*{q}?"
STRING = "|".join(form.format(q=quote) for form in (_LONG_STRING, _SHORT_STRING) for quote in "\"'")
COMMENT = r"#[^\n]*"
CONTINUATION = r"\\\n"

_STRUCTURE = re.compile("|".join([STRING, COMMENT, CONTINUATION, r"[][(){}\n]"]), re.DOTALL)


def line_ends(text, start=0):
    # type: (str, int) -> Iterator[tuple[int, int]]
    """Where each next line begins, outside strings and continuations, and how the depth of brackets has changed."""
    change = 0
    for token in _STRUCTURE.finditer(text, start):
        found = token.group()
        if found == "\n":
            yield token.end(), change
            change = 0
        elif found in "([{":
            change += 1
        elif found in ")]}":
            change -= 1


def end_of_statement(text, start):
    # type: (str, int) -> int
    """Where the logical line that begins at `start` ends, after its newline."""
    depth = 0
    for end, change in line_ends(text, start):
        depth = max(0, depth + change)
        if not depth:
            return end
    return len(text)
