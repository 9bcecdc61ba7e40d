"""Tells which files are scripts, what they define, and how near their names come to a wanted one."""

import functools
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum

from grader.intake import limits
from grader.intake.live import is_zipped_live_script
from grader.intake.model import Unreadable
from grader.intake.recognise import NotCode, recognise
from grader.languages.catalogue import language_of_script
from grader.languages.language import Language

_NO_EXTENSION = re.compile(r"([^.]+)(?:\.txt|\.json)?", re.IGNORECASE)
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
    """As a worker is given it, which for a live script is only the code."""
    stem: str
    suffix: str
    """The one that its contents call for, in its usual spelling."""
    language: Language
    defined: Mapping[Language, set[str]]
    """The names of the functions in it, for each language that it has code in."""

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
        return len(self.defined[self.language].intersection(functions))

    def sets_any(self, variables: Collection[str]) -> bool:
        """Whether one of them seems to be assigned to, alone or as one of several results."""
        names = b"|".join(re.escape(name.encode()) for name in variables)
        assignment = rb"(?<![\w.])(?:%b)\b(?:[\w ,~]{0,200}[\])])?[ \t]{0,20}(?:=(?!=)|<-)" % names
        return bool(variables and re.search(assignment, self.data))


def find_scripts(
    files: Mapping[str, bytes], suffixes: Sequence[str], functions: Collection[str]
) -> tuple[list[CodeFile], dict[str, str]]:
    """The files of code, and why each other file that is named as one cannot be graded.

    The languages are those whose scripts have one of `suffixes`, and the first is preferred.
    """
    languages = [language for language in map(language_of_script, suffixes) if language]
    spelling = {suffix.lower(): suffix for suffix in reversed(suffixes)}
    any_suffix = "|".join(map(re.escape, spelling))
    pattern = re.compile(rf"(.+?)({any_suffix}){{1,3}}(?: ?\(\d+\))?(?:\.txt|\.json)?[ .]?", re.I | re.A)
    scripts = []
    unreadable = {}
    live_scripts = 0
    for path, data in files.items():
        name = path.rpartition("/")[2]
        named = pattern.fullmatch(name)
        match = named or _NO_EXTENSION.fullmatch(name)
        if not match:
            continue
        is_live = is_zipped_live_script(data)
        if not (named or is_live or mentions(data, functions)):
            continue
        live_scripts += is_live
        if is_live and live_scripts > limits.LIVE_SCRIPTS:
            unreadable[path] = f"lies beyond the limit of {limits.LIVE_SCRIPTS} live scripts"
            continue
        suffix = spelling[match[2].lower()] if named else languages[0].suffix
        try:
            code = recognise(suffix, data, languages, functions)
        except NotCode:
            continue
        except Unreadable as problem:
            if named or is_live:
                unreadable[path] = str(problem)
            continue
        script = CodeFile(path, code.data, match[1], code.suffix, code.language, code.defined)
        # With no extension to go by, it is a script only if it reads like one.
        if named or script.defines(functions):
            scripts.append(script)
    return _without_reports(scripts, functions), unreadable


def mentions(data: bytes, functions: Collection[str]) -> bool:
    """A quick look, which spares reading a data file as code."""
    plain = data.replace(b"\0", b"")
    return any(function.encode() in plain for function in functions)


def _without_reports(scripts: list[CodeFile], functions: Collection[str]) -> list[CodeFile]:
    """`hw.qmd` is no rival of `hw.py`, if it only uses the functions that `hw.py` defines."""
    with_work = {script.stem.casefold() for script in scripts if script.defines(functions)}
    return [
        script
        for script in scripts
        if script.suffix == script.language.suffix
        or script.defines(functions)
        or script.stem.casefold() not in with_work
    ]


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
