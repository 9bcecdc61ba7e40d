"""What holds in every draw of the reference, and so must hold in every draw of the student's.

A law may hold only by luck: three numbers from a million are nearly always distinct. So breaking one counts
when chance cannot explain it. But if a law would fail once the entries of different draws were mixed, the
reference enforces it, and a single draw that breaks it is wrong.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.oracles.distribution.draws import TIE, Draws, Matrix, side_by_side
from grader.oracles.distribution.statistics import FOR_LAWS, LOOKS
from grader.suite.model import Case

LAWS = "laws"
"""Of a suite: for each law that holds, whether the reference enforces it."""
FIXED = "fixed"
"""Of a case: for each law that fixes a value, the value."""
DRAWN = "drawn"
"""Of a case: how many draws the reference made."""

_ROUNDING = 1e-4
_OFTEN = 0.2

Key = tuple[str, str]
"""Which entries, in words, and the law's name."""


@dataclass(frozen=True)
class _Law:
    """It is given an array of draws by groups by entries, where a group is, say, a row of a matrix."""

    sentence: str
    holds: Callable[[Matrix], Any] | None = None
    """Whether each entry, or each pair of neighbours, respects it."""
    fixes: Callable[[Matrix], Matrix] | None = None
    """Or: what is the same in every draw on one input."""
    can_be_enforced: bool = False
    least_entries: int = 2


def _tie(entries: Matrix) -> Any:
    return TIE * np.nan_to_num(np.abs(entries)).max(axis=2, keepdims=True)


def _are_distinct(entries: Matrix) -> Any:
    return np.diff(np.sort(entries, axis=2), axis=2) != 0


def _rise(entries: Matrix) -> Any:
    return ~(np.diff(entries, axis=2) < -_tie(entries))


def _sum(entries: Matrix) -> Matrix:
    total: Matrix = np.nansum(entries, axis=2, keepdims=True)
    return total


_LAWS = {
    "entries": _Law("are always the same ones, in some order", None, lambda e: np.sort(e, axis=2), True),
    "distinct": _Law("are always distinct", _are_distinct, None, True),
    "sum": _Law("always have the same sum", None, _sum, True),
    "length": _Law("always have the same sum of squares", None, lambda e: np.sqrt(_sum(e**2)), True),
    "rising": _Law("never fall from one to the next", _rise),
    "falling": _Law("never rise from one to the next", lambda e: _rise(-e)),
    "positive": _Law("are never negative", lambda e: ~(e < -TIE), least_entries=1),
    "share": _Law("are never above 1", lambda e: ~(e > 1 + _ROUNDING), least_entries=1),
    "whole": _Law(
        "are always whole numbers", lambda e: ~(np.abs(e - np.round(e)) > _ROUNDING), least_entries=1
    ),
}


def _views(draws: Draws, names: list[str]) -> dict[str, Matrix]:
    views = {}
    for name, table in zip(names, draws, strict=True):
        subject = name if len(names) > 1 else "a right draw"
        views[f"the entries of {subject}"] = side_by_side([table])[:, None, :]
        if table.ndim == 3:
            views[f"the entries in each row of {subject}"] = table
            views[f"the entries in each column of {subject}"] = table.transpose(0, 2, 1)
    if len(names) > 1:
        views["the entries of the outputs together"] = side_by_side(draws)[:, None, :]
    return views


def _broken(law: _Law, entries: Matrix, fixed: Matrix | None, rounding: float) -> Any:
    """Which draws break the law."""
    with np.errstate(all="ignore"):
        if law.holds:
            return ~law.holds(entries).all(axis=(1, 2))
        assert law.fixes and fixed is not None
        found = law.fixes(entries)
        if found.shape[1:] != fixed.shape:
            return np.ones(len(entries), bool)
        scale = np.nansum(np.abs(entries), axis=2, keepdims=True)
        is_whole = np.all(entries == np.round(entries))
        gaps = np.abs(np.nan_to_num(found) - np.nan_to_num(fixed))
        return (gaps > (TIE if is_whole else rounding) * scale).any(axis=(1, 2))


class LawFinder:
    """Sees the reference's draws on one case after another, and keeps the laws that none breaks."""

    def __init__(self, names: list[str]) -> None:
        self._names = names
        self._broken: set[Key] = set()
        self._enforced: dict[Key, bool] = {}
        self._cases: list[Case] = []

    def observe(self, case: Case, draws: Draws) -> None:
        case.facts[FIXED] = {}
        case.facts[DRAWN] = len(draws[0])
        self._cases.append(case)
        for view, entries in _views(draws, self._names).items():
            for name, law in _LAWS.items():
                if (view, name) not in self._broken and entries.shape[2] >= law.least_entries:
                    self._try(case, (view, name), entries)

    def _try(self, case: Case, key: Key, entries: Matrix) -> None:
        law = _LAWS[key[1]]
        fixed = law.fixes(entries[:1])[0] if law.fixes else None
        if _broken(law, entries, fixed, TIE).any():
            self._broken.add(key)
            return
        case.facts[FIXED][key] = fixed
        enforced = self._enforced.get(key, False)
        if law.can_be_enforced and not enforced:
            mixed = np.random.default_rng(0).permuted(entries, axis=0)
            enforced = bool(_broken(law, mixed, fixed, _ROUNDING).mean() > _OFTEN)
        self._enforced[key] = enforced

    def finish(self) -> dict[Key, bool]:
        for case in self._cases:
            case.facts[FIXED] = {
                key: each for key, each in case.facts[FIXED].items() if key not in self._broken
            }
        return {key: enforced for key, enforced in self._enforced.items() if key not in self._broken}


@dataclass
class Violation:
    """A law that a student's draws break."""

    key: Key
    case: Case
    """The first on which they did."""
    entries: Matrix
    """Those of the first draw that did."""
    count: int = 0
    log_chance: float = 0.0
    """Of all those draws being the student's and none the reference's, if both drew alike."""

    @property
    def sentence(self) -> str:
        return f"{self.key[0]} {_LAWS[self.key[1]].sentence}"


class LawCheck:
    """Sees one student's draws on one case after another."""

    def __init__(self, names: list[str], laws: dict[Key, bool], rtol: float) -> None:
        self._names = names
        self._laws = laws
        self._rounding = max(rtol, _ROUNDING)
        self._violations: dict[Key, Violation] = {}
        self.seen = 0

    def observe(self, case: Case, draws: Draws) -> None:
        count = len(draws[0])
        self.seen += count
        views = _views(draws, self._names)
        for key, fixed in case.facts[FIXED].items():
            if key[0] not in views:
                continue
            entries = views[key[0]]
            breaking = _broken(_LAWS[key[1]], entries, fixed, self._rounding)
            broken = int(breaking.sum())
            if broken:
                first = Violation(key, case, entries[breaking.argmax()])
                violation = self._violations.setdefault(key, first)
                violation.count += broken
                violation.log_chance += broken * math.log(count / (count + case.facts[DRAWN]))

    def proven(self) -> Iterator[Violation]:
        candidates = len(_LAWS) * (3 * len(self._names) + 1) * LOOKS
        for key, violation in self._violations.items():
            if self._laws[key] or violation.log_chance < math.log(FOR_LAWS / candidates):
                yield violation
