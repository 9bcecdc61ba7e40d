"""One student's marks in a terminal. A kit uses this, so it needs no library."""

import os
import sys
import textwrap

from grader.marks.feedback import exhibit_as_text
from grader.marks.hidden import for_staff
from grader.marks.results import QuestionMark, StudentResult
from grader.reports.console import say
from grader.reports.inputs import inputs_in_temporary_folder
from grader.text import printable

_GREEN, _RED, _YELLOW = 32, 31, 33


def announce_building(questions: list[str]) -> None:
    say(f"Building the cases for {', '.join(questions)}; they are kept for next time.", error=True)


def found_fault(student: StudentResult) -> bool:
    return bool(student.penalties) or any(
        mark.verdict not in ("correct", "manual") for mark in student.questions
    )


def print_student(student: StudentResult, review: bool = True) -> None:
    width = max((len(mark.id) for mark in student.questions), default=0)
    for mark in map(for_staff, student.questions):  # a kit has no hidden question to mark
        headline, _, rest = printable(mark.feedback).partition("\n")
        say(
            f"{_sign(mark)} {mark.id:{width}}  {points(mark.score)} / {points(mark.max_score)}   {headline}".rstrip()
        )
        lines = [
            rest,
            printable(mark.mend.diff) if mark.mend else "",
            *inputs_in_temporary_folder(mark),
            printable(mark.captured),
            exhibit_as_text(mark.exhibit),
        ]
        more = "\n".join(filter(None, lines))
        if more:
            say(textwrap.indent(more, "    "))
    for penalty in student.penalties:
        say(f"{_coloured('-', _RED)} {penalty.rule}  -{points(penalty.points)}   {_line(penalty.reason)}")
    for remark in dict.fromkeys([*student.notes, *(student.review if review else [])]):
        say(f"{_coloured('!', _YELLOW)} {_line(remark)}")
    so_far = " so far" if student.score is None else ""
    say(f"\nTotal{so_far}: {points(student.points_so_far)} / {points(student.max_score)}")


def points(value: float | None) -> str:
    return "?" if value is None else f"{value:.10g}"


def _line(text: str) -> str:
    return printable(" ".join(text.split()))


def _sign(mark: QuestionMark) -> str:
    if mark.score is None:
        return _coloured("?", _YELLOW)
    signs = "✓✗" if (sys.stdout.encoding or "").lower().replace("-", "") == "utf8" else "+x"
    return _coloured(signs[0], _GREEN) if mark.verdict == "correct" else _coloured(signs[1], _RED)


def _coloured(text: str, colour: int) -> str:
    capable = (
        sys.stdout.isatty()
        and not os.environ.get("NO_COLOR")
        and (os.name != "nt" or "WT_SESSION" in os.environ)
    )
    return f"\x1b[{colour}m{text}\x1b[0m" if capable else text
