"""Tells which files are scripts, what they define, and how near their names come to a wanted one."""

import functools
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum
from functools import cached_property

from grader.languages.catalogue import LANGUAGES, language_of_script

_COPY_MARK = re.compile(r"\(\d+\)|\bcopy(?: of| \d+)?\b", re.IGNORECASE)


class Likeness(IntEnum):
    NONE = 0
    SIMILAR = 1
    CONTAINS = 2
    RESPELLED = 3
    EXACT = 4


@dataclass(frozen=True)
class CodeFile:
    path: str
    data: bytes
    stem: str
    suffix: str
    """As the rubric's runtime spells it."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path[: -len(self.name)]

    @property
    def right_extension(self) -> bool:
        return self.name.lower() == (self.stem + self.suffix).lower()

    def defines(self, functions: Collection[str]) -> int:
        return len(self._defined.intersection(functions))

    @cached_property
    def _defined(self) -> set[str]:
        own = language_of_script(self.suffix)
        code = self.data.replace(b"\0", b"")  # Enough to find ASCII names in UTF-16.
        languages = [own] if own else LANGUAGES
        return {name.decode() for language in languages for name in language.definition.findall(code)}


def find_scripts(
    files: Mapping[str, bytes], suffixes: Sequence[str], functions: Collection[str]
) -> list[CodeFile]:
    spelling = {suffix.lower(): suffix for suffix in reversed(suffixes)}
    any_suffix = "|".join(map(re.escape, spelling))
    pattern = re.compile(rf"(.+?)({any_suffix}){{1,3}}(?: ?\(\d+\))?(?:\.txt|\.json)?[ .]?", re.I | re.A)
    scripts = []
    for path, data in files.items():
        name = path.rpartition("/")[2]
        if match := pattern.fullmatch(name):
            scripts.append(CodeFile(path, data, match[1], spelling[match[2].lower()]))
        elif match := re.fullmatch(r"([^.]+)(?:\.txt)?", name, re.IGNORECASE):
            # With no extension to go by, it is a script only if it reads like one.
            readings = (CodeFile(path, data, match[1], s) for s in suffixes if language_of_script(s))
            scripts += [script for script in readings if script.defines(functions)][:1]
    return scripts


@functools.lru_cache(maxsize=4096)
def likeness(stem: str, wanted: str) -> tuple[Likeness, float]:
    """How near a name comes to the wanted one, with a finer measure to break ties."""
    if stem == wanted:
        return Likeness.EXACT, 1
    given, goal = _squashed(_COPY_MARK.sub("", stem))[:80], _squashed(wanted)
    if given == goal:
        return Likeness.RESPELLED, 1
    # `part2` is close to `part1` in spelling only.
    if not set(re.findall(r"\d+", wanted)) <= set(re.findall(r"\d+", _COPY_MARK.sub("", stem))):
        return Likeness.NONE, 0
    matcher = SequenceMatcher(None, given, goal)
    if goal in given:
        return Likeness.CONTAINS, matcher.ratio()
    if matcher.ratio() >= 0.7 or matcher.find_longest_match().size >= max(4, 0.6 * len(goal)):
        return Likeness.SIMILAR, matcher.ratio()
    return Likeness.NONE, 0


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
