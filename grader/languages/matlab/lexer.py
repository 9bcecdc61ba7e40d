"""Cuts MATLAB text into statements and tokens. It accepts anything, and notes what cannot be right."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

SECTIONS = {"properties", "methods", "events", "enumeration"}
"""These are keywords only directly inside a `classdef`."""
OPENERS = {"function", "if", "for", "parfor", "while", "switch", "try", "spmd", "unwind_protect", "arguments"}
OPENERS |= {"classdef", *SECTIONS}
_DECLARING = {"arguments", "properties", "events", "enumeration"}
CLOSERS = {"end", "end_try_catch", "end_unwind_protect", *(f"end{word}" for word in OPENERS)}
BRANCHES = {"elseif", "else", "case", "otherwise", "catch", "unwind_protect_cleanup"}
"""Each ends one body of a block, and starts the next."""
_HEADERS = {"if", "elseif", "for", "parfor", "while", "switch", "case", "catch", "function"}
_ALONE = CLOSERS | {"else", "otherwise", "try", "unwind_protect", "unwind_protect_cleanup", "do"}
_OTHERS = {"break", "continue", "return", "global", "persistent", "until", "spmd", "classdef"}
_KEYWORDS = _HEADERS | _ALONE | _OTHERS
_FREE_IN_MATLAB = r"\b(do|until|end(?:if|for|while|switch|function))\b"
_DEEPEST = 64
_PAIRS = {"(": ")", "[": "]", "{": "}"}

_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+) | (?P<comment>[%\#].*) | (?P<newline>\n)
    | (?P<continuation>\.\.\..*\n? (?:[^\S\n]*%.*\n)*)
    | (?P<number>0[xX][0-9a-fA-F]+ | 0[bB][01]+
        | (?:[0-9]+(?:\.(?![*/\\^']|\.\.)[0-9]*)? | \.[0-9]+) (?:[eEdD][+-]?[0-9]+)? (?:[ijIJ]\b)?)
    | (?P<name>[A-Za-z_][A-Za-z0-9_]*) | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<transpose>\.?')
    | (?P<string>"(?:[^"\n]|"")*") | (?P<operator>[=~!<>+*/^-]= | && | \|\| | \.?\*\* | \.[*/\\^] | .)""",
    re.VERBOSE,
)
_CHARACTERS = re.compile(r"'(?:[^'\n]|'')*'")
_WORDS = re.compile(r"""[ \t]+(?=[\w'"]|-[A-Za-z])((?:'[^'\n]*'|"[^"\n]*"|[^\n,;%])+)""")
_BLOCK_COMMENT = re.compile(r"[^\S\n]*[%#]([{}])[^\S\n]*")
_COMMENT_LINE = re.compile(r"^%.*", re.MULTILINE)
_FUNCTION_LINE = re.compile(r"[^\S\n]*function\b")
_ARGUMENTS_LINE = re.compile(r"[ \t]*(\(\s*[A-Z]\w[\w, ]*\)[ \t]*)?(?:[\n%;,]|$)")


class Token(NamedTuple):
    kind: str
    text: str
    line: int
    spaced: bool
    column: int = 0

    @property
    def ends_value(self) -> bool:
        return self.kind in ("name", "field", "number", "close", "transpose", "string", "characters")

    @property
    def starts_value(self) -> bool:
        return self.kind in ("name", "number", "string", "characters") or self.text in ("[", "@", "~")


@dataclass
class Statement:
    tokens: list[Token] = field(default_factory=list)
    silent: bool = False
    """It ends in a semicolon."""
    declares: bool = False
    """It lies in an `arguments` block, or in a section of a class other than its methods."""
    fault: tuple[int, str] | None = None
    number: int = 0
    """How many come before it in its text."""

    @property
    def keyword(self) -> str:
        return self.tokens[0].text if self.tokens and self.tokens[0].kind == "keyword" else ""

    @property
    def line(self) -> int:
        return self.tokens[0].line


def statements(text: str, first_line: int = 1) -> list[Statement]:
    return _Lexer(_as_line_comments(text), first_line).run()


def statements_and_comments(text: str) -> tuple[list[Statement], list[str]]:
    lexer = _Lexer(_as_line_comments(text))
    return lexer.run(), lexer.comments


def _as_line_comments(text: str) -> str:
    """Each line of a block comment becomes a comment of its own."""
    lines = []
    depth = 0
    for line in text.split("\n"):
        mark = _BLOCK_COMMENT.fullmatch(line)
        if mark:
            depth = depth + 1 if mark[1] == "{" else max(0, depth - 1)
            lines.append("%")
        else:
            lines.append(f"% {line}" if depth else line)
    return "\n".join(lines)


class _Lexer:
    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text, self.at, self.line, self.spaced = text, 0, first_line, False
        self.line_start = self.column = 0
        self.done: list[Statement] = []
        self.comments: list[str] = []
        self.current = Statement()
        self.brackets: list[tuple[Token, bool]] = []
        """Each open bracket, and whether it holds an anonymous function's parameters."""
        self.declaring = False
        self.blocks: list[str] = []
        """The keyword of each block that is open."""
        code = _COMMENT_LINE.sub("", text)
        self.renamed = set(re.findall(_FREE_IN_MATLAB + r"[ \t]*=(?!=)", code))

    def run(self) -> list[Statement]:
        while match := _TOKEN.match(self.text, self.at):
            kind, text, self.at = str(match.lastgroup), match[0], match.end()
            self.column = match.start() - self.line_start
            if kind == "newline":
                self._newline()
            elif kind in ("space", "comment", "continuation"):
                if kind == "comment":
                    self.comments.append(text)
                self.line += text.count("\n")
                self.spaced = True
            elif text in ",;" and not self.brackets:
                self._finish(silent=text == ";")
            elif kind == "name":
                self._name(text)
            elif text == "'" and not self._transposes():
                self._quoted(_CHARACTERS.match(self.text, self.at - 1))
            elif text == '"':
                self._quoted(None)
            else:
                self._symbol(kind, text)
            if "\n" in text:
                self.line_start = match.start() + text.rindex("\n") + 1
        self._finish()
        return self.done

    def _newline(self) -> None:
        if not self.brackets or _FUNCTION_LINE.match(self.text, self.at):
            self._finish()
        elif self._in_matrix() and self.current.tokens[-1].text not in ("[", "{", ";"):
            self._add("operator", ";")
        self.line += 1
        self.spaced = True

    def _name(self, text: str) -> None:
        tokens = self.current.tokens
        if tokens and tokens[-1].text == ".":
            self._add("field", text)
        elif text in self.renamed:
            self._add("name", text + "_")
        elif not self.brackets and (text in _KEYWORDS or self._starts_block(text)):
            self._finish()
            self.declaring |= text in _DECLARING
            self._add("keyword", text)
            if text in OPENERS:
                self.blocks.append(text)
            elif text in CLOSERS and self.blocks:
                self.blocks.pop()
            if text in _ALONE:
                self._finish()
            self.declaring = text in _DECLARING
        else:
            self._add("name", text)
            first = len(self.current.tokens) == 1 and not self.declaring
            if first and (words := _WORDS.match(self.text, self.at)):  # as in `hold on`
                self.at, self.spaced = words.end(), True
                self.column = words.start(1) - self.line_start
                self._add("words", words[1].rstrip())

    def _starts_block(self, text: str) -> bool:
        if self.current.tokens:
            return False
        if text in SECTIONS:
            return self.blocks[-1:] == ["classdef"]
        return text == "arguments" and bool(_ARGUMENTS_LINE.match(self.text, self.at))

    def _transposes(self) -> bool:
        tokens = self.current.tokens
        return bool(tokens) and tokens[-1].ends_value and not (self.spaced and self._in_matrix())

    def _in_matrix(self) -> bool:
        return bool(self.brackets) and self.brackets[-1][0].text != "("

    def _quoted(self, match: re.Match[str] | None) -> None:
        if match:
            self.at = match.end()
        else:
            self._fault(self.line, "a quotation mark is never closed")
        self._add("characters", match[0] if match else "''")

    def _symbol(self, kind: str, text: str) -> None:
        if kind == "close":
            opener, parameters = self.brackets.pop() if self.brackets else (None, False)
            if not opener or _PAIRS[opener.text] != text:
                self._fault(self.line, f"this {text} closes nothing")
            self.current.tokens.append(
                Token("parameters" if parameters else kind, text, self.line, self.spaced, self.column)
            )
            self.spaced = False
            return
        self._add(kind, text)
        if kind == "open":
            tokens = self.current.tokens
            self.brackets.append((tokens[-1], len(tokens) > 1 and tokens[-2].text == "@"))
            if len(self.brackets) > _DEEPEST:
                self._fault(self.line, f"brackets are nested more than {_DEEPEST} deep")

    def _add(self, kind: str, text: str) -> None:
        token, tokens = Token(kind, text, self.line, self.spaced, self.column), self.current.tokens
        follows_header = not self.brackets and self.current.keyword in _HEADERS and tokens[-1].ends_value
        if follows_header and token.starts_value:  # as in `if x > 0 y = 1; end`
            self._finish()
        elif kind == "open" and len(tokens) == 2 and self.current.keyword == "catch":  # as in `catch disp(x)`
            name = tokens.pop()
            self._finish()
            self.current.tokens.append(name)
        self.current.tokens.append(token)
        self.spaced = False

    def _fault(self, line: int, reason: str) -> None:
        self.current.fault = self.current.fault or (line, reason)

    def _finish(self, silent: bool = False) -> None:
        if self.brackets:
            opener = self.brackets[0][0]
            self._fault(opener.line, f"this {opener.text} is never closed")
            self.brackets.clear()
        if self.current.tokens:
            self.current.silent, self.current.declares = silent, self.declaring
            self.current.number = len(self.done)
            self.done.append(self.current)
            self.current = Statement()
