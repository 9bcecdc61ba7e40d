"""Gradescope's results.json. What comes from the grading cases is shown only once marks are published."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.files import write_whole
from grader.marks.feedback import exhibit_as_text
from grader.marks.results import QuestionMark, StudentResult, total
from grader.reports.terminal import points
from grader.text import printable

Test = dict[str, Any]

_MOST_ATTACHED = 500_000
_TOO_LARGE = (
    "is too large to show here. Run the kit, which writes a file for each public case that it shows, "
    "or ask the staff: `grader check` on your submission writes one for the case that cost the mark."
)
_ABOUT = "The public checks carry no points. Your mark comes from other cases, and appears when marks are published."
_NO_MARK = (
    "The autograder stopped before it could mark your work. This 0 is not your mark: please tell the staff."
)


class Scoresheet:
    """Valid from the start, and replaced whole at each change."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._public: list[Test] = []
        self._marks: StudentResult | None = None
        self._write()

    def set_public(self, result: StudentResult) -> None:
        self._public = list(_public_tests(result))
        self._write()

    def set_marks(self, result: StudentResult) -> None:
        self._marks = result
        self._write()

    def _write(self) -> None:
        marks = self._marks
        results = {
            "score": marks.points_so_far if marks else 0,
            "output": _ABOUT if marks else _NO_MARK,
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "stdout_visibility": "hidden",
            "tests": [*self._public, *(_marked_tests(marks) if marks else [])],
            "extra_data": {"review": marks.review if marks else [_NO_MARK]},
        }
        write_whole(self._path, json.dumps(results, indent=1).encode())


def _public_tests(result: StudentResult) -> Iterator[Test]:
    for mark in result.questions:
        if mark.exhibit:
            is_found = mark.exhibit.state == "found"
            yield _test(
                f"{mark.id}: what the marker is shown", exhibit_as_text(mark.exhibit), is_found, "visible"
            )
        elif mark.verdict != "manual":
            yield _test(
                f"{mark.id}: public cases", _feedback(mark) or "Right.", mark.verdict == "correct", "visible"
            )
    remarks = [*(f"{p.reason} (-{points(p.points)})" for p in result.penalties), *dict.fromkeys(result.notes)]
    if remarks:
        yield _test("Your submission", "\n".join(remarks), not result.penalties, "visible")


def _marked_tests(result: StudentResult) -> Iterator[Test]:
    if ungraded := [mark for mark in result.questions if mark.verdict == "ungraded"]:
        text = (
            f"The total is not final. It leaves out {points(total(m.max_score for m in ungraded))} point(s) that a "
            f"person must mark: {', '.join(mark.id for mark in ungraded)}."
        )
        yield _test("NOT FINAL: a person must finish this mark", text, False)
    yield from map(_question_test, result.questions)
    for penalty in result.penalties:
        yield _test(f"Penalty: {penalty.rule}", penalty.reason, False) | {
            "score": -penalty.points,
            "max_score": 0,
        }


def _question_test(mark: QuestionMark) -> Test:
    text = "\n".join(filter(None, [_feedback(mark), mark.captured, exhibit_as_text(mark.exhibit)]))
    test = _test(mark.id, text, mark.verdict in ("correct", "manual"))
    # Gradescope has no blank score, and a 0 would be a mark that nobody gave.
    return test if mark.score is None else test | {"score": mark.score, "max_score": mark.max_score}


def _feedback(mark: QuestionMark) -> str:
    """Gradescope takes no files, so a script that holds a counterexample follows as text."""
    parts = [mark.feedback]
    for failure in mark.failure.with_further() if mark.failure else []:
        if failure.file_text and len(failure.file_text) <= _MOST_ATTACHED:
            parts.append(f"{failure.file}:\n{failure.file_text}")
        elif failure.file:
            parts.append(f"{failure.file} {_TOO_LARGE}")
    return "\n\n".join(parts)


def _test(name: str, output: str, passed: bool, visibility: str = "after_published") -> Test:
    status = "passed" if passed else "failed"
    return {"name": name, "output": printable(output), "status": status, "visibility": visibility}
