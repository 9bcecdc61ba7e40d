"""Edits for R that cannot be read, or that lacks a name."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence

from grader.edits.edit import Edit, Piece, Sort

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
_MOST_PLACES = 4


def syntax_repairs(file: str, text: str, line: int, message: str) -> Iterator[Edit]:
    """Each costs a start of R, so there are only those that the message points to."""
    unexpected = _UNEXPECTED.search(message)
    lines = text.split("\n")
    if not unexpected or not 0 < line <= len(lines):
        return
    piece = Piece(file, line, lines[line - 1])
    for pattern, replacement, label in _RESPELLINGS.get(unexpected[1], ()):
        yield from _respelt(piece, pattern, replacement, label)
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
            yield from _respelt(before, _LINE_END, closing, "a missing bracket")


def _respelt(piece: Piece, pattern: str, replacement: str, label: str) -> Iterator[Edit]:
    for found in list(re.finditer(pattern, piece.text[:300]))[:_MOST_PLACES]:
        text = found.expand(replacement)
        yield Edit(
            piece, found.start(), found.end(), text, (piece.line,), Sort.SYNTAX, label, 0, reloads=True
        )


def name_repairs(defined: Mapping[str, Piece], wanted: Sequence[str]) -> Iterator[Edit]:
    """A definition under nearly the name that is wanted."""
    spelt = {name.lower(): name for name in defined if name not in wanted}
    for name in wanted:
        for near in difflib.get_close_matches(name.lower(), spelt, 2, 0.75) if name not in defined else []:
            piece = defined[spelt[near]]
            start = piece.text.find(spelt[near])
            end = start + len(spelt[near])
            yield Edit(piece, start, end, name, (piece.line,), Sort.NAME, "a misspelt name", 0, reloads=True)
