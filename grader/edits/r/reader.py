"""Cuts R text into the tokens and statements that the shared edits work on. It accepts anything."""

import re
from dataclasses import dataclass, field

from grader.edits.tokens.code import Statement
from grader.edits.tokens.tree import Kind, Token

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*) | (?P<end>[\n;])
    | (?P<NUMBER>0[xX][0-9a-fA-F]+L? | (?:[0-9]+\.?[0-9]* | \.[0-9]+) (?:[eE][+-]?[0-9]+)? [Li]?)
    | (?P<KEYWORD>(?:if|else|for|in|while|repeat|function|break|next)(?![\w.]) | \\)
    | (?P<NAME>[\w.]+(?::::?[\w.]+)? | `[^`\n]*`?) | (?P<FIELD>[$@](?:[\w.]+ | `[^`\n]*`?))
    | (?P<TEXT>"(?:[^"\\]|\\.)*"? | '(?:[^'\\]|\\.)*'?)
    | (?P<OPEN>\[\[ | [(\[{]) | (?P<CLOSE>[)\]}]) | (?P<COMMA>,)
    | (?P<OPERATOR><<?- | ->>? | %[^%\s]{0,20}% | [<>=!:]= | && | \|[|>] | \*\* | \S)""",
    re.VERBOSE | re.DOTALL,
)
FUNCTIONS = ("function", "\\")
_HEADED = ("if", "for", "while", *FUNCTIONS)
_GOING_ON = ("else", "repeat", *_HEADED)


@dataclass
class _Bracket:
    opener: str
    header: str = ""
    """The keyword whose condition or parameters it holds."""
    statements: list[Statement] = field(default_factory=list)
    is_within_statement: bool = False


class Reading:
    """Braces and the brackets of a header are breaks, so what they hold is read as separate expressions."""

    def __init__(self, text: str) -> None:
        self.tokens: list[Token] = []
        self.parameters: list[str] = []
        """Of every function in it."""
        self._text = text
        self._brackets = [_Bracket("{")]
        self._blocks = [self._brackets[0]]
        """The top level, and the braces that are open."""
        self._may_end = False
        self.statements = self._brackets[0].statements
        at = 0
        while match := _TOKEN.search(text, at):
            at = self._read(str(match.lastgroup), match[0], match.start())

    @property
    def is_closed(self) -> bool:
        return len(self._brackets) == 1

    def _read(self, group: str, text: str, start: int) -> int:
        """Gives the place at which the next token may start."""
        inner = self._brackets[-1]
        if group == "end":
            if inner.opener == "{" and self._may_end:
                inner.is_within_statement = False
                self.tokens.append(Token(Kind.BREAK, "", start))
        elif group == "CLOSE":
            if inner.opener == "[[" and self._text.startswith("]]", start):
                text = "]]"
            self._close(text, start)
        elif group == "OPEN":
            self._open(text, start)
        elif group != "comment":
            self._add(self._kind(Kind[group], text), text, start)
        return start + len(text)

    def _kind(self, kind: Kind, text: str) -> Kind:
        if self._brackets[-1].header not in FUNCTIONS:
            return kind
        before = self.tokens[-1]
        starts_parameter = before.kind is Kind.BREAK and before.text in ("(", ",")
        if starts_parameter and kind is Kind.NAME and text != "...":
            self.parameters.append(text)
        return Kind.BREAK if starts_parameter or text in (",", "=") else kind

    def _open(self, text: str, start: int) -> None:
        before = self.tokens[-1].text if self.tokens else ""
        bracket = _Bracket(text, before if text == "(" and before in _HEADED else "")
        self._add(Kind.BREAK if bracket.header or text == "{" else Kind.OPEN, text, start)
        self._brackets.append(bracket)
        if text == "{":
            self._blocks[-1].statements[-1].blocks.append(bracket.statements)
            self._blocks.append(bracket)

    def _close(self, text: str, start: int) -> None:
        if self.is_closed:
            self._add(Kind.BREAK, text, start)
            return
        bracket = self._brackets.pop()
        if bracket.opener == "{":
            self._blocks.pop()
        self._add(Kind.BREAK if bracket.header or bracket.opener == "{" else Kind.CLOSE, text, start)
        self._may_end = not bracket.header

    def _add(self, kind: Kind, text: str, start: int) -> None:
        token = Token(kind, text, start)
        block = self._blocks[-1]
        if not block.is_within_statement and not (text == "else" and block.statements):
            block.statements.append(Statement(start, token.end, text if kind is Kind.KEYWORD else ""))
        block.is_within_statement = True
        statement = block.statements[-1]
        statement.end = token.end
        is_definition = (
            text in FUNCTIONS and len(self.tokens) > 1 and self.tokens[-2].start == statement.start
        )
        if is_definition and self.tokens[-1].text in ("<-", "="):
            statement.keyword = "function"
        self.tokens.append(token)
        self._may_end = kind is not Kind.OPERATOR and text not in _GOING_ON
