"""Edits for R that cannot be read."""

import re
from collections.abc import Iterator

from grader.edits.edit import Edit, Piece, Sort
from grader.edits.tokens.repairs import respelt

_UNEXPECTED = re.compile(r"Syntax error: unexpected (symbol|'[^']+')")
_LINE_END = r"(?<=[\w)\]'\"])(?= *(?:$|#))"
_RESPELLINGS = {
    "'='": [
        (r"(?<![=!<>+*/-])=(?![=<>])", "==", "= in place of =="),
        (r"=<", "<=", "=< in place of <="),
        (r"([\w.]+) *([-+*/])= *([^#]*[^#\s])", r"\1 <- \1 \2 (\3)", "an operator such as +="),
    ],
    "'>'": [(r"<>", "!=", "<> in place of !=")],
    "')'": [(r"\)(?!.*\))", "", "a stray bracket"), (r"\)", "]", "the wrong bracket")],
    "']'": [(r"\]", ")", "the wrong bracket"), (r"\]", "", "a stray bracket")],
    "'{'": [
        (r"(?<=\S)(?= *\{)", ")", "a missing bracket"),
        (r"\bel(?:se)?if\b", "else if", "a misspelt else if"),
        (r"\belse(?= *\()", "else if", "else in place of else if"),
    ],
    "symbol": [
        (r"\bel(?:se)?if\b", "else if", "a misspelt else if"),
        (r"(?<=\d)(?=[A-Za-z])", " * ", "a missing *"),
        (r"\band\b", "&", "and in place of &"),
        (r"\bor\b", "|", "or in place of |"),
        (r"\breturn +([^(#][^#]*)", r"return(\1)", "return without brackets"),
    ],
}
"""By what R did not expect: a pattern on that line, what was meant, and a label."""


def syntax_repairs(file: str, text: str, line: int, message: str) -> Iterator[Edit]:
    """Each costs a start of R, so there are only those that the message points to."""
    unexpected = _UNEXPECTED.search(message)
    lines = text.split("\n")
    if not unexpected or not 0 < line <= len(lines):
        return
    piece = Piece(file, line, lines[line - 1])
    for pattern, replacement, label in _RESPELLINGS.get(unexpected[1], ()):
        yield from respelt(piece, pattern, replacement, label)
    above = [number for number in range(1, line) if lines[number - 1].strip()]
    if not above:
        return
    before = Piece(file, above[-1], lines[above[-1] - 1])
    if unexpected[1] == "'else'":
        both = Piece(file, before.line, "\n".join(lines[before.line - 1 : line]))
        start, end = len(before.text), len(both.text) - len(piece.text.lstrip())
        yield Edit(both, start, end, " ", (line,), Sort.SYNTAX, "else on a line of its own", 0, reloads=True)
    for opening, closing in (("(", ")"), ("[", "]")):
        if before.text.count(opening) > before.text.count(closing):
            yield from respelt(before, _LINE_END, closing, "a missing bracket")
