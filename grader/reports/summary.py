"""A class's progress and marks in a terminal."""

import contextlib
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from grader.marks.results import Results, StudentResult
from grader.reports.console import say
from grader.reports.terminal import points
from grader.text import printable


@contextlib.contextmanager
def progress(total: int, title: str = "Grading") -> Iterator[Callable[[], None]]:
    """Gives a function to call as each submission is done."""
    if not total or not sys.stderr.isatty():
        yield lambda: None
        return
    # No refresh thread: the process is about to fork.
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)


def print_class(results: Results, previous: Results | None, examined: int, out: Path, marks: Path) -> None:
    students = results.students
    lines = [*_table(students), ""]
    lines += [f"Not placed: {item}" for item in results.unplaced]
    lines += [f"Warning: {warning}" for warning in results.warnings]
    lines += _moved(previous, results) if previous else []
    lines.append(
        f"{len(students)} submissions; {examined} examined now, {len(students) - examined} unchanged."
    )
    flagged, unfinished = sum(s.needs_review for s in students), sum(s.score is None for s in students)
    if flagged or unfinished:
        lines.append(
            f"{flagged} to review, {unfinished} with marks still open. Enter your own marks in {marks}."
        )
    lines.append(f"Open {out / 'index.html'}. Only {out / 'students'} is meant for students.")
    say("\n".join(printable(line.replace("\n", " ")) for line in lines))


def print_kept(moved: Mapping[Path, Path]) -> None:
    lines = [
        f"{path} was edited, or is not grader's. It is kept as {place}." for path, place in moved.items()
    ]
    if lines:
        lines.append("Marks and comments count only if they are typed in the marks file.")
        say("\n".join(map(printable, lines)), error=True)


def print_marks_written(out: Path, searching: int) -> None:
    said = (
        f"The marks are in {out}. Now looking for slips in {searching} of the submissions; no mark will move."
    )
    say(printable(said), error=True)


def print_saved_meanwhile(marks: Path) -> None:
    say(printable(f"{marks} was saved during this run. Run the same command again to apply it."))


def _table(students: list[StudentResult]) -> list[str]:
    names = [mark.id for mark in students[0].questions]
    legend = []
    if sum(len(name) + 2 for name in names) + 50 > max(100, shutil.get_terminal_size().columns):
        legend = ["", ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))]
        names = [f"({number})" for number in range(1, len(names) + 1)]
    rows = [["student", *names, "penalty", "total", ""], *map(_row, students)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)] for row in rows)
    return ["  ".join(cells).rstrip() for cells in aligned] + legend


def _row(student: StudentResult) -> list[str]:
    penalty = sum(each.points for each in student.penalties)
    marks = [points(mark.score) for mark in student.questions]
    review = "review" if student.needs_review else ""
    return [printable(student.id), *marks, points(-penalty) if penalty else "", _total(student), review]


def _total(student: StudentResult) -> str:
    return points(student.points_so_far) + (" + ?" if student.score is None else "")


def _moved(previous: Results, results: Results) -> list[str]:
    before = {student.id: student for student in previous.students}
    lines = []
    for student in results.students:
        if not (old := before.pop(student.id, None)):
            lines.append(f"New: {student.id} {_total(student)}")
            continue
        earlier = {mark.id: mark.score for mark in old.questions}
        changed = ", ".join(mark.id for mark in student.questions if earlier.get(mark.id) != mark.score)
        if changed or _total(old) != _total(student):
            lines.append(
                f"Moved: {student.id} {_total(old)} -> {_total(student)}{changed and f' ({changed})'}"
            )
    return lines + [f"Gone: {name}" for name in before] or ["No mark moved."]
