"""What the `question` and `mark` cells of a row mean."""

import re
from dataclasses import fields
from datetime import datetime, timedelta
from typing import NoReturn

from grader.marks.results import total
from grader.rubric.model import Rubric, SubmissionRules
from grader.sheet.model import Kind
from grader.tables.cells import folded, parse_number, parse_time, show_number
from grader.workers.catalogue import NAMES

_KINDS: tuple[Kind, ...] = ("total", "extension", "submitted", "review", "comment")
_RULES = ["late", *(rule.name.replace("_", "-") for rule in fields(SubmissionRules))]
_YES = {"seen", "ok", "yes", "y", "x", "done", "true", "1", "✓", "✔"}
_NO = {"no", "n", "false", "0"}
_DURATION = re.compile(r"([\d.,]+) ?(d|days?|h|hours?)?", re.IGNORECASE)
_TIME_FORM = "a time such as 2024-03-05T23:59 (year first; the T stops a spreadsheet from rewriting it)"
_MOST_DAYS = 366


class BadCell(Exception):
    pass


def subjects(rubric: Rubric) -> dict[str, tuple[Kind, str]]:
    """What the `question` cell may hold. A question's own name comes before any other meaning."""
    known: dict[str, tuple[Kind, str]] = {kind: (kind, kind) for kind in _KINDS}
    for rule in _RULES:
        known[rule] = known[f"penalty {rule}"] = ("penalty", f"penalty {rule}")
    for kind in _KINDS:
        if kind in rubric.questions:
            known[f"({kind})"] = (kind, f"({kind})")
    wholes = {name.rpartition(".")[0] for name in rubric.questions} - {"", *known}
    known |= {name: ("question", name) for name in sorted(wholes)}
    known |= {name: ("question", name) for name in rubric.questions}
    return known


def parse_value(
    text: str, kind: Kind, subject: str, rubric: Rubric
) -> float | datetime | timedelta | bool | None:
    if not text:
        return None
    if kind in ("extension", "submitted") and rubric.late is None:
        raise BadCell(f"the rubric has no deadline for `{kind}` to bear on. Add a `late` section to it")
    if kind == "question":
        return _points(
            text, total(rubric.questions[name].points for name in rubric.with_groups([subject])), subject
        )
    if kind == "review":
        return _seen(text)
    if kind == "extension" and rubric.late:
        return _extension(text, rubric.late.deadline)
    if kind == "submitted":
        return parse_time(text) or _reject(text, _TIME_FORM)
    if kind == "comment":
        raise BadCell("a mark needs a question. Name one, or `total`")
    if kind == "penalty" and folded(text) in ("waive", "waived"):
        return 0.0
    return _points(text, total(question.points for question in rubric.questions.values()), subject)


def parse_runtime(text: str) -> str:
    for name in NAMES:
        if folded(text) == folded(name):
            return name
    cure = f"Give one of {', '.join(NAMES)}, or leave it blank. If the column holds notes, rename it"
    raise BadCell(f"there is no runtime named {text[:40]!r}. {cure}")


def _points(text: str, most: float, subject: str) -> float:
    given, slash, out_of = (part.strip() for part in text.partition("/"))
    points = parse_number(given)
    if points is None or (slash and parse_number(out_of) != most):
        return _reject(text, f"a number from 0 to {show_number(most)}")
    if not 0 <= points <= most:
        raise BadCell(f"{text} is out of range for {subject}. Give a number from 0 to {show_number(most)}")
    return points + 0.0


def _seen(text: str) -> bool | None:
    if text.casefold() not in _YES | _NO:
        _reject(text, "the word `seen`, or leave it blank; a mark goes in a row that names its question")
    return text.casefold() in _YES or None


def _extension(text: str, deadline: datetime) -> datetime | timedelta:
    duration = _DURATION.fullmatch(text)
    amount = parse_number(duration[1]) if duration else None
    if duration and amount is not None:
        days = amount / 24 if (duration[2] or "").lower().startswith("h") else amount
        if days <= _MOST_DAYS:
            return timedelta(days=days)
    if day := parse_time(f"{text} 00:00"):
        return day.date() - deadline.date()
    return parse_time(text) or _reject(text, f"a number of days up to {_MOST_DAYS}, or {_TIME_FORM}")


def _reject(text: str, wanted: str) -> NoReturn:
    raise BadCell(f"cannot use {text[:40]!r}. Give {wanted}")
