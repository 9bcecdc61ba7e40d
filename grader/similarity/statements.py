"""Source text -> statements and comments. Nothing is parsed, so syntax errors do no harm."""

from dataclasses import dataclass, field

from grader.languages.language import Language

OPENING = frozenset("([{")
CLOSING = frozenset(")]}")

_PLAIN, _NEWLINE, _OPEN, _CLOSE, _SEPARATOR, _COMMENT, _CONTINUATION, _STRING, _FRESH_START = range(9)
_CARRIES_ON = frozenset(["=", "<-", "+", "-", "*", "/", "&", "&&", "|", "||", "|>", "%>%", "%*%"])
_NEVER_IN_BRACKETS = {"indent": ("def", "return", "while"), "end": ("function", "for", "if"), "braces": ()}
_BLOCK_STARTS = frozenset(["for", "parfor", "while", "if", "switch", "try", "function"])
_BLOCK_MIDDLES = frozenset(["else", "elseif", "case", "otherwise", "catch"])
_BLOCK_ENDS = frozenset(["end", "endfor", "endwhile", "endif", "endswitch", "endfunction"])


@dataclass(slots=True, eq=False)
class Clause:
    tokens: list[str]
    chunk: str
    """The script or cell that its lines are counted in."""
    first_line: int
    last_line: int
    level: int
    """Larger inside a block than on the block's first line."""
    writes: list[str] = field(default_factory=list)
    live: bool = False


class _Kinds(dict[str, int]):
    """The kind of each token, worked out once per spelling."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __missing__(self, token: str) -> int:
        self[token] = self._kind(token)
        return self[token]

    def _kind(self, token: str) -> int:
        blocks = self.language.syntax.blocks
        if token.isidentifier():
            return _FRESH_START if token in _NEVER_IN_BRACKETS[blocks] else _PLAIN
        if token[0] == "\n":
            return _NEWLINE
        if token == ";" or (token, blocks) in {(",", "end"), ("{", "braces"), ("}", "braces")}:
            return _SEPARATOR
        if token in OPENING:
            return _OPEN
        if token in CLOSING:
            return _CLOSE
        if token.startswith(self.language.syntax.comment):
            return _COMMENT
        if token.startswith(self.language.syntax.continuation):
            return _CONTINUATION
        if token not in ("'", ".'") and ('"' in token or "'" in token):
            return _STRING
        return _PLAIN


class Splitter:
    """Reads one script or cell into `statements` and `comments`."""

    def __init__(self, chunk: str, text: str, language: Language) -> None:
        self.statements: list[Clause] = []
        self.comments: list[str] = []
        self._chunk = chunk
        self._blocks = language.syntax.blocks
        self._tokens: list[str] = []
        self._line = self._first_line = 1
        self._level = self._brackets = 0
        self._outer_brackets: list[int] = []
        kinds = _Kinds(language)
        for token in language.tokens(text):
            if kind := kinds[token]:
                self._take(token, kind)
            else:
                self._tokens.append(token)
        self._finish()

    def _take(self, token: str, kind: int) -> None:
        if kind == _OPEN:
            self._brackets += 1
            self._tokens.append(token)
        elif kind == _CLOSE:
            self._brackets -= self._brackets > 0
            self._tokens.append(token)
        elif kind == _NEWLINE:
            self._next_line(token[1:])
        elif kind == _SEPARATOR:
            self._separate(token)
        elif kind == _FRESH_START:
            if self._brackets:  # One was left open: do not let it swallow the rest of the file.
                self._brackets = 0
                self._finish()
            self._tokens.append(token)
        else:
            if kind == _COMMENT:
                self.comments += token.split("\n")
            elif kind == _STRING:
                self._tokens.append('""')
            self._line += token.count("\n")

    def _next_line(self, indent: str) -> None:
        carries_on = self._blocks == "braces" and self._tokens and self._tokens[-1] in _CARRIES_ON
        if not self._brackets and not carries_on:
            self._finish()
            self._first_line += 1
            if self._blocks == "indent":
                self._level = len(indent.expandtabs())
        self._line += 1

    def _separate(self, token: str) -> None:
        if token == "{":
            self._finish()
            self._outer_brackets.append(self._brackets)
            self._brackets = 0
            self._level += 1
        elif token == "}" and self._outer_brackets:
            self._finish()
            self._brackets = self._outer_brackets.pop()
            self._level -= 1
        elif self._brackets:
            self._tokens.append(token)
        else:
            self._finish()

    def _finish(self) -> None:
        if self._tokens:
            level = self._level_by_keyword() if self._blocks == "end" else self._level
            if level is not None:
                self.statements.append(Clause(self._tokens, self._chunk, self._first_line, self._line, level))
            self._tokens = []
        self._first_line = self._line

    def _level_by_keyword(self) -> int | None:
        """The level of a MATLAB statement, or None for a mere `end`."""
        word = self._tokens[0]
        if word in _BLOCK_ENDS:
            self._level -= self._level > 0
            return None
        if word == "function":  # The one before it need not have an `end`.
            self._level = 0
        level = self._level - (word in _BLOCK_MIDDLES)
        self._level += word in _BLOCK_STARTS
        return level
