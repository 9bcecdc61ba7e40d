"""Finds the fenced blocks of a Markdown text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.languages.language import Language
from grader.languages.notebooks.form import language_named, require_few

_OPENING = re.compile(r"(?P<indent>[ \t>]*)(?P<fence>```+)(?P<info>[^`].*)")
_SHOWN = re.compile(r"\{?\.?(?P<name>\w+)")


@dataclass
class Block:
    line: int
    """That of its opening fence."""
    indent: str
    fence: str
    info: str
    """What follows that fence."""
    lines: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"block at line {self.line}"

    @property
    def language(self) -> Language | None:
        """As in ```python or ```{.python}."""
        named = _SHOWN.match(self.info)
        return language_named(named["name"]) if named else None


def blocks(text: str, runnable: re.Pattern[str]) -> Iterator[Block]:
    """Those whose `info` is `runnable`, or names a language. As in knitr, a runnable one ends an open block."""
    block: Block | None = None
    count = 0
    for number, line in enumerate(text.split("\n"), 1):
        opening = _OPENING.fullmatch(line)
        following = None
        if opening:
            following = Block(number, opening["indent"], opening["fence"], opening["info"].strip())
            if not runnable.fullmatch(following.info) and (block or not following.language):
                following = None
        fence = following.fence if following else line.strip(" \t>")
        if block and not (fence.startswith(block.fence) and not fence.strip("`")):
            block.lines.append(line.removeprefix(block.indent))
            continue
        if block:
            yield block
        block = following
        count += bool(block)
        require_few(count)
    if block:
        yield block
