"""Edits for MATLAB that cannot be read. Each costs a start of Octave, so there are few."""

import re
from collections.abc import Iterator

from grader.edits.edit import Edit, Piece, Sort
from grader.edits.tokens.repairs import respelt
from grader.languages.matlab.lexer import BRANCHES, CLOSERS, OPENERS, Statement
from grader.languages.matlab.outline import Routine, is_balanced, outline

_RESPELLINGS = (
    (r"=<", "<=", "=< in place of <="),
    (r"=>", ">=", "=> in place of >="),
    (r"<>|=/=", "~=", "another spelling of ~="),
    (r"(?<=\w)\[([^\[\]]*)\]", r"(\1)", "[] in place of ()"),
    (r"(?<=\b\d)(?=[a-df-hk-zA-Z(])|(?<=\))(?=\w)", " * ", "a missing *"),
    (r" and\b", " &&", "and in place of &&"),
    (r" or\b", " ||", "or in place of ||"),
    (r"(?<=\S):(?= *$)", "", "a stray colon"),
    (r"(?<=\w) +in +", " = ", "in in place of ="),
)
_ELSE_IF = r"^(\s*)(?:else +if|elif|elsif)\b"
_STATEMENT_END = r"(?<=[\w)\]}'])(?= *(?:;|$|%))"


def syntax_repairs(file: str, text: str, line: int) -> Iterator[Edit]:
    """`line` is that of the error."""
    lines = text.split("\n")
    if not 0 < line <= len(lines):
        return
    piece = Piece(file, line, lines[line - 1])
    for pattern, replacement, label in _RESPELLINGS:
        yield from respelt(piece, pattern, replacement, label)
    yield from _brackets(piece)
    code = outline(text).at(line)
    for number in dict.fromkeys(statement.line for statement in code.statements):
        yield from respelt(Piece(file, number, lines[number - 1]), _ELSE_IF, r"\1elseif", "a misspelt elseif")
    if code.fault or not is_balanced(code.statements):
        yield from _ends(file, lines, code)


def _brackets(piece: Piece) -> Iterator[Edit]:
    for opening, closing in ("()", "[]", "{}"):
        surplus = piece.text.count(opening) - piece.text.count(closing)
        if surplus > 0:
            yield from respelt(piece, _STATEMENT_END, closing, "a missing bracket")
            yield from respelt(piece, r"(?<=[\w)])(?= +[-+*/.^<>=~])", closing, "a missing bracket")
        elif surplus < 0:
            yield from respelt(piece, re.escape(closing), "", "a stray bracket")


def _ends(file: str, lines: list[str], code: Routine) -> Iterator[Edit]:
    """The first `end` that the indentation shows to be missing, or to close nothing."""
    blocks: list[Statement] = []
    previous = 0
    for statement in code.statements:
        column = statement.tokens[0].column
        is_closer = statement.keyword in CLOSERS
        if blocks and statement.line > previous:
            opener = blocks[-1].tokens[0]
            may_be_level = is_closer or statement.keyword in BRANCHES
            if column < opener.column or (column == opener.column and not may_be_level):
                piece = Piece(file, previous, lines[previous - 1])
                text = "\n" + lines[opener.line - 1][: opener.column] + "end"
                at = len(piece.text)
                yield Edit(piece, at, at, text, (opener.line,), Sort.SYNTAX, "a missing end", 0, reloads=True)
                return
        outer = blocks[-1] if blocks else code.statements[0]
        if is_closer and statement.line > previous and column > outer.tokens[0].column:
            piece = Piece(file, statement.line, lines[statement.line - 1])
            yield from respelt(piece, r"^\s*end\b", "", "a stray end")
            return
        if is_closer and blocks:
            blocks.pop()
        elif statement.keyword in OPENERS and statement.keyword != "function":
            blocks.append(statement)
        previous = statement.tokens[-1].line
