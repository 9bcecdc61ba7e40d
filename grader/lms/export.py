"""Fills in the instructor's own gradebook file, and packs the feedback for the LMS."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.intake.unpack import some
from grader.lms.destination import Destination
from grader.lms.feedback import WRITERS, Feedback, kind_of, zipped
from grader.lms.gradebook import choose_column, decimal_mark, maximum_of, open_gradebook
from grader.lms.match import Pair, label, pair_up
from grader.lms.model import Column, NoFeedback, Platform, platform_named
from grader.marks.findings import INPUTS_FOLDER
from grader.marks.results import Results, StudentResult
from grader.tables.cells import one_line, parse_number, show_number
from grader.tables.table import CsvFile

_EXCUSED = {"ex", "excused", "exempt"}


def export(
    results: Results, students_folder: Path, gradebook: Path, out: Path, column: str | None = None
) -> list[str]:
    """Returns the lines to print. Nothing is written if there is an error."""
    inputs = {"the gradebook that is being read": gradebook}
    if results.marks_file:
        inputs["the marks file"] = students_folder.parent / results.marks_file
    destination = Destination(out, inputs)
    table, book, platform = open_gradebook(gradebook, column)
    target = choose_column(table, book.columns, column, [results.title, results.assignment])
    pairs, unpaired = pair_up(results.students, book, platform)
    if not pairs:
        reasons = "".join(f"\n  {one_line(line)}" for line in unpaired[:5])
        raise GraderError(
            f"None of the students could be matched to a row of {gradebook}. "
            f"Download the gradebook of the same assignment from the same LMS.{reasons}"
        )
    due = [(s, p) for s, p in pairs if s.score is not None and p.row[target.index].lower() not in _EXCUSED]
    remarks = [*_scaling(pairs[0][0], target), *_remarks(pairs, target), *unpaired]
    if any(student.score is None for student, _ in pairs):
        remarks.append("Give the open marks in the marks file, then run `grader grade` and export again.")
    _fill(table, target, due, decimal_mark(book))

    platform = platform or platform_named(pairs[0][0].lms.get("platform"))
    recipients, left_out = _recipients(due, platform)
    files = {}
    pages = []
    for name, student in recipients.items():
        page = _read_page(students_folder / student.page)
        scripts = _read_inputs(student, students_folder / INPUTS_FOLDER)
        write = WRITERS[kind_of(name) or ".html"]
        files[name] = write(Feedback(results.title or results.assignment, student, page, scripts))
        pages.append(page)
    remarks += left_out
    remarks += destination.write(table.to_bytes(), zipped(files) if files else None, pages)

    lines = [f"Wrote {len(due)} of {len(book.people)} marks to {out}, under {target.title!r}."]
    if files:
        lines.append(f"Wrote {len(files)} feedback pages to {destination.feedback}.")
    lines += remarks
    if platform:
        lines.append(platform.upload)
    return [one_line(line) for line in lines]


def _mark(student: StudentResult, column: Column) -> float:
    score, maximum = student.score or 0, maximum_of(column)
    if maximum is None or maximum == student.max_score or not student.max_score:
        return score
    return min(maximum, round(score * maximum / student.max_score, 2))


def _fill(table: CsvFile, column: Column, pairs: Sequence[Pair], decimal: str) -> None:
    for student, person in pairs:
        mark = _mark(student, column)
        if parse_number(person.row[column.index]) != mark:
            table.set(person.row, column.index, show_number(mark).replace(".", decimal))


def _scaling(student: StudentResult, column: Column) -> Iterator[str]:
    ours, theirs = show_number(student.max_score), maximum_of(column)
    if theirs is None:
        yield f"The file gives the column no maximum. The marks are out of {ours}."
    elif theirs != student.max_score:
        yield f"The marks were scaled: the rubric is out of {ours}, the column out of {show_number(theirs)}."


def _remarks(pairs: Sequence[Pair], column: Column) -> Iterator[str]:
    for student, person in pairs:
        who, old = label(student.id, person.name), person.row[column.index]
        if old.lower() in _EXCUSED:
            yield f"Left as excused: {who}"
        elif student.score is None:
            waiting = some(question.id for question in student.questions if question.score is None)
            yield f"Left {f'as it was ({old})' if old else 'blank'}: {who} still needs a mark for {waiting}"
        else:
            if parse_number(old) not in (None, _mark(student, column)):
                yield f"Changed: {who} from {old} to {show_number(_mark(student, column))}"
            if student.needs_review:
                yield f"Filled in, but still flagged for review: {who}"
            if person.remark:
                yield f"{who}: {person.remark}"


def _recipients(
    pairs: Sequence[Pair], platform: Platform | None
) -> tuple[dict[str, StudentResult], list[str]]:
    """Whose feedback goes under each name in the zip, and lines on those who can have none."""
    if platform is None or platform.feedback_name is None:
        return {}, []
    recipients = {}
    left_out = defaultdict(list)
    for student, person in pairs:
        try:
            # The members of a team all give one name, so it gets one file.
            recipients[platform.feedback_name(student, person)] = student
        except NoFeedback as reason:
            left_out[str(reason)].append(student.id)
    lines = []
    for why, students in left_out.items():
        who = some(dict.fromkeys(students), most=20)
        lines.append(f"No feedback file for {who}: {why}.")
    return recipients, lines


def _read_page(path: Path) -> bytes:
    if not path.is_file():
        raise GraderError(f"The feedback page {path} is missing. Run `grader grade` again.")
    return path.read_bytes()


def _read_inputs(student: StudentResult, folder: Path) -> dict[str, bytes]:
    """The scripts that hold this student's counterexamples, and nobody else's."""
    scripts = {}
    for mark in student.questions:
        for failure in mark.failure.with_further() if mark.failure else []:
            if not failure.file:
                continue
            path = folder / failure.file
            if not path.is_file():
                raise GraderError(f"The counterexample {path} is missing. Run `grader grade` again.")
            scripts[failure.file] = path.read_bytes()
    return scripts
