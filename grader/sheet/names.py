"""Finds what a typed name refers to."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Collection

from grader.sheet.values import BadCell
from grader.tables.cells import safe_cell


class Names:
    """A name that is not exact counts only if it can mean just one thing."""

    def __init__(self, what: str, names: Collection[str], loosely: Callable[[str], str]) -> None:
        self.what = what
        self.names = names
        self.loosely = loosely
        self.exact = {name: name for name in names} | {safe_cell(name): name for name in names}
        self.near = defaultdict(list)
        for name in names:
            self.near[loosely(name)].append(name)

    def matches(self, text: str) -> list[str]:
        return [self.exact[text]] if text in self.exact else self.near.get(self.loosely(text), [])

    def find(self, text: str) -> str:
        found = self.matches(text)
        if len(found) == 1:
            return found[0]
        if found:
            raise BadCell(f"{text!r} could be {' or '.join(map(repr, found))}. Spell it exactly")
        if not text:
            raise BadCell(f"the {self.what} is blank. Fill it in")
        close = difflib.get_close_matches(text[:100], self.names, 1)
        cure = f"Did you mean {close[0]!r}" if close else "Is it spelled as in grades.csv"
        raise BadCell(f"unknown {self.what} {text[:100]!r}. {cure}? Correct or delete the row")
