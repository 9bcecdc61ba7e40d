"""Adds a row to the marks file for each thing that needs a person. No row is ever changed or removed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.marks.entries import MOST_DETAILS, as_details, is_among
from grader.marks.feedback import exhibit_as_text
from grader.marks.hidden import for_staff
from grader.marks.results import QuestionMark, StudentResult
from grader.sheet.attempts import remember
from grader.sheet.columns import HEADINGS, find_columns, parse_sheet
from grader.sheet.model import Sheet, label_of
from grader.sheet.names import Names
from grader.sheet.saving import contents, fingerprint, save
from grader.tables.cells import folded, loose_id, safe_cell, show_number
from grader.tables.table import CsvFile

Cells = dict[str, str]


def prefill(path: Path, sheet: Sheet, students: Sequence[StudentResult]) -> str:
    """`students` have been through `apply`. The file is read afresh, since it may have been saved meanwhile.

    Gives the fingerprint of the file that their marks stand for: what was applied, and our blank rows.
    """
    current = contents(path)
    table = parse_sheet(current or b"", str(path))
    rows = _missing(table, sheet, students)
    applied = sheet.source
    if rows:
        extended = _extended(table, rows)
        if _save(path, current, extended) and current == sheet.source:
            applied = extended
    remember(path, sheet, students)
    return fingerprint(applied)


def _missing(table: CsvFile, sheet: Sheet, students: Sequence[StudentResult]) -> list[Cells]:
    present = _rows_by_student(table, students)
    rows = []
    for student in students:
        for row in _needed(sheet, student):
            if not any(_covers(old, row, sheet, student) for old in present[student.id]):
                rows.append(row)
    return rows


def _needed(sheet: Sheet, student: StudentResult) -> Iterator[Cells]:
    def row(question: str, details: str, out_of: str = "") -> Cells:
        who = {"student": student.id, "name": student.name, "attempt": label_of(student.attempt)}
        return {**who, "question": question, "out of": out_of, "details": details}

    outdated = sheet.outdated(student.id, student.attempt)
    for question in student.questions:
        if question.score is None or question.id in outdated:
            yield row(question.id, _details(question), show_number(question.max_score))
    review = "(review)" if any(question.id == "review" for question in student.questions) else "review"
    for flag in dict.fromkeys(student.review):
        yield row(review, flag)


def _details(mark: QuestionMark) -> str:
    """What to mark. The page comes first, since a long text is cut short."""
    if mark.verdict == "ungraded":
        return for_staff(mark).feedback
    needs_page = mark.exhibit or len(mark.captured) > MOST_DETAILS
    pointer = f"See {mark.shown_at} in the results." if mark.shown_at and needs_page else ""
    return "\n".join(filter(None, [pointer, mark.captured, exhibit_as_text(mark.exhibit)]))


def _rows_by_student(table: CsvFile, students: Sequence[StudentResult]) -> dict[str, list[Cells]]:
    columns = find_columns(table.header.cells)
    names = Names("student", [student.id for student in students], loose_id)
    rows = defaultdict(list)
    for row in table.body:
        for student in names.matches(row[columns["student"]]):
            rows[student].append({heading: row[columns.get(heading)] for heading in HEADINGS})
    return rows


def _covers(old: Cells, new: Cells, sheet: Sheet, student: StudentResult) -> bool:
    if folded(old["question"]) != folded(new["question"]):
        return False
    if not old["attempt"]:
        # Typed by hand: it stands if it was filled in after the sheet was read.
        known = any(
            x.subject == new["question"] and x.value is not None for x in sheet.lines.get(student.id, [])
        )
        return bool(old["mark"]) and not known
    return old["attempt"].lower() == new["attempt"] and bool(
        new["out of"] or is_among(new["details"], [old["details"]])
    )


def _extended(table: CsvFile, rows: Sequence[Cells]) -> bytes:
    for heading in HEADINGS:
        if heading not in find_columns(table.header.cells) and any(_needs(row, heading) for row in rows):
            width = max(len(row.raw) for row in table.rows[table.header.number - 1 :])
            for old in table.body:
                table.set(old, width, "")
            table.set(table.header, width, heading)
    headings = {column: heading for heading, column in find_columns(table.header.cells).items()}
    for row in rows:
        cells = {h: as_details(text) if h == "details" else safe_cell(text) for h, text in row.items()}
        table.append([cells.get(headings.get(column, ""), "") for column in range(len(table.header.raw))])
    try:
        return table.to_bytes()
    except UnicodeEncodeError:
        # Their encoding lacks a letter of somebody's name. Spreadsheets know UTF-8 by its mark.
        table.encoding, table.bom = "utf_8", "\ufeff"
        return table.to_bytes()


def _needs(row: Cells, heading: str) -> bool:
    """A flag may send its reader to a column that is blank so far."""
    return bool(row.get(heading)) or f"{heading} column" in row["details"]


def _save(path: Path, old: bytes | None, new: bytes) -> bool:
    try:
        return save(path, old, new)
    except OSError as error:
        cure = "Close it if it is open in a spreadsheet, check that you may write there, and grade again."
        raise GraderError(f"{path} cannot be updated: {error.strerror}. {cure}") from error
