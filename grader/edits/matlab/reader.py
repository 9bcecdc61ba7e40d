"""Gives a piece of MATLAB the tokens and statements that the shared edits work on."""

import itertools
import re
from collections.abc import Iterator, Sequence

from grader.edits.tokens.code import Statement
from grader.edits.tokens.tree import Kind, Token
from grader.languages.matlab import lexer
from grader.languages.matlab.lexer import BRANCHES, CLOSERS, OPENERS

_KINDS = {
    "name": Kind.NAME,
    "number": Kind.NUMBER,
    "string": Kind.TEXT,
    "characters": Kind.TEXT,
    "operator": Kind.OPERATOR,
    "transpose": Kind.OPERATOR,
    "open": Kind.OPEN,
    "close": Kind.CLOSE,
    "keyword": Kind.KEYWORD,
}
_WITHOUT_EXPRESSIONS = ("function", "global", "persistent", "catch")
_SEPARATOR = re.compile(r"(?:[ \t]*[;,])?")


class Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._line_starts = [0, *itertools.accumulate(len(line) + 1 for line in text.split("\n"))]
        self.lexed = lexer.statements(text)

    def placed(self, token: lexer.Token) -> Token:
        start = self._line_starts[token.line - 1] + token.column
        # The lexer renames a variable that is a keyword to Octave, and ends a matrix's row at a line's end.
        text = token.text if self._text.startswith(token.text, start) else token.text[:-1]
        kind = Kind.COMMA if token.text in (",", ";") else _KINDS.get(token.kind, Kind.BREAK)
        return Token(kind, text, start)

    def tokens(self) -> list[Token]:
        found: list[Token] = []
        for statement in self.lexed:
            if not statement.declares and statement.keyword not in _WITHOUT_EXPRESSIONS:
                found += self._of_statement(statement.tokens)
            found.append(Token(Kind.BREAK, "", self.placed(statement.tokens[-1]).end))
        return found

    def _of_statement(self, tokens: Sequence[lexer.Token]) -> Iterator[Token]:
        in_matrix = [False]
        """For each bracket that is open."""
        in_parameters = False
        for at, token in enumerate(tokens):
            placed = self.placed(token)
            following = tokens[min(at + 1, len(tokens) - 1)]
            is_next_item = in_matrix[-1] and _starts_item(tokens[at - 1], token, following)
            if is_next_item:
                yield Token(Kind.COMMA, "", placed.start)
            if token.text == "@" or in_parameters:
                in_parameters = token.kind != "parameters" and (in_parameters or following.text == "(")
                yield Token(Kind.BREAK, "", placed.start)
            elif token.kind == "field":
                yield Token(Kind.FIELD, f".{token.text}", placed.start - 1)
            elif token.text != ".":
                if token.kind == "open":
                    is_applied = at > 0 and tokens[at - 1].ends_value and not is_next_item
                    in_matrix.append(token.text != "(" and not is_applied)
                elif token.kind == "close" and len(in_matrix) > 1:
                    in_matrix.pop()
                yield placed

    def statements(self) -> list[Statement]:
        """The outermost ones. A block without an `end` stops where the text does."""
        whole = Statement(0, 0, blocks=[[]])
        around = [whole]
        for lexed in self.lexed:
            if lexed.declares:
                continue
            last = self.placed(lexed.tokens[-1])
            separator = _SEPARATOR.match(self._text, last.end)
            end = separator.end() if separator else last.end
            if lexed.keyword in BRANCHES and len(around) > 1:
                around[-1].blocks.append([])
            elif lexed.keyword in CLOSERS and len(around) > 1:
                around.pop().end = end
            else:
                statement = Statement(self.placed(lexed.tokens[0]).start, end, lexed.keyword)
                around[-1].blocks[-1].append(statement)
                if lexed.keyword in OPENERS:
                    statement.end = len(self._text)
                    statement.blocks.append([])
                    around.append(statement)
        return whole.blocks[0]


def _starts_item(before: lexer.Token, token: lexer.Token, following: lexer.Token) -> bool:
    """In a matrix, `[a -b]` has two items and `[a - b]` one."""
    is_sign = token.text in ("+", "-") and not following.spaced
    return token.spaced and before.ends_value and (token.starts_value or token.kind == "open" or is_sign)
