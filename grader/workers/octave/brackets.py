"""A statement as its bracketed groups, and edits to its text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.languages.matlab.lexer import Token
from grader.languages.matlab.notation import quote

Part = list[int]
"""An argument or element, as the positions of its tokens. An inner group shows as its two brackets."""


@dataclass
class Bracketed:
    opener: int
    bracket: str
    callee: str
    """The name that stands before its parenthesis."""
    within: str
    """The nearest callee around it."""
    parts: list[Part] = field(default_factory=lambda: [[]])
    closer: int = 0


class Draft:
    """A statement whose tokens can each be given another text."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.texts = [token.text for token in tokens]
        self.groups = _groups(tokens)
        """Inner ones first; the last is the whole statement."""

    def wrap(self, first: int, last: int, before: str, after: str) -> None:
        self.texts[first] = before + self.texts[first]
        self.texts[last] += after

    def give_up(self, first: int, last: int, feature: str) -> None:
        """Make an expression, if it is ever reached, report a feature that Octave lacks."""
        self.texts[first : last + 1] = [f"grader_gap({quote(feature)})", *[""] * (last - first)]

    def joined(self, first: int, last: int) -> str:
        """The text of these tokens, on one line."""
        return "".join(" " * self.tokens[at].spaced + self.texts[at] for at in range(first, last + 1)).strip()

    def split(self, part: Part, separators: Sequence[str]) -> list[Part]:
        pieces: list[Part] = [[]]
        for at in part:
            if self.tokens[at].text in separators or self.tokens[at].kind in ("keyword", "parameters"):
                pieces.append([])
            else:
                pieces[-1].append(at)
        return pieces

    def word(self, part: Part) -> str:
        """The content of a part that is one quoted text."""
        quoted = len(part) == 1 and self.tokens[part[0]].kind in ("string", "characters")
        return self.tokens[part[0]].text[1:-1] if quoted else ""


def _groups(tokens: Sequence[Token]) -> list[Bracketed]:
    done, pending = [], [Bracketed(-1, "", "", "")]
    for at, token in enumerate(tokens):
        group = pending[-1]
        if token.kind in ("close", "parameters"):
            group.closer = at
            done.append(pending.pop())
            pending[-1].parts[-1].append(at)
            continue
        if token.text in (",", ";"):
            group.parts.append([])
            continue
        if group.bracket in ("[", "{") and _starts_element(tokens, at):
            group.parts.append([])
        group.parts[-1].append(at)
        if token.kind == "open":
            part = group.parts[-1]
            called = token.text == "(" and len(part) > 1 and tokens[at - 1].kind == "name"
            pending.append(
                Bracketed(at, token.text, tokens[at - 1].text * called, group.callee or group.within)
            )
    return done + pending


def _starts_element(tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    sign = token.text in ("+", "-") and not tokens[at + 1].spaced
    return token.spaced and tokens[at - 1].ends_value and (token.starts_value or token.kind == "open" or sign)
