"""Reads the marks file, and stops at anything that could be misread."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from grader.errors import GraderError
from grader.rubric.model import Rubric
from grader.sheet.attempts import read_note
from grader.sheet.columns import find_columns, is_header_again, parse_sheet
from grader.sheet.model import RUNTIME, Sheet, TypedRow
from grader.sheet.names import Names
from grader.sheet.saving import contents
from grader.sheet.values import BadCell, parse_runtime, parse_value, subjects
from grader.tables.cells import folded, loose_id
from grader.tables.table import CsvFile, Row

_MOST_FAULTS = 10


def read_sheet(path: Path, rubric: Rubric, student_ids: Collection[str]) -> Sheet:
    """A missing file is an empty sheet."""
    source = contents(path)
    if source is None:
        return Sheet()
    table = parse_sheet(source, str(path))
    reader = _Reader(table, rubric, student_ids, read_note(path).attempts)
    faults = []
    for row in table.body:
        try:
            reader.add(row)
        except BadCell as fault:
            faults.append(f"{path}, row {row.number}: {fault}.")
        if len(faults) == _MOST_FAULTS:
            break
    if faults:
        raise GraderError("\n".join(faults))
    return replace(reader.sheet, source=source)


def attempts_named(path: Path, student_ids: Collection[str]) -> dict[str, set[str]]:
    """By student, the attempts that the rows were made for. It needs no rubric, and passes over bad rows."""
    table = parse_sheet(contents(path) or b"", str(path))
    columns = find_columns(table.header.cells)
    students = Names("student", student_ids, loose_id)
    named: dict[str, set[str]] = {}
    for row in table.body:
        attempt = row[columns.get("attempt")].lower()
        if attempt:
            for student in students.matches(row[columns["student"]]):
                named.setdefault(student, set()).add(attempt)
    return named


class _Reader:
    def __init__(
        self, table: CsvFile, rubric: Rubric, students: Collection[str], attempts: dict[str, str]
    ) -> None:
        self.table = table
        self.rubric = rubric
        self.attempts = attempts
        self.columns = find_columns(table.header.cells)
        self.meanings = subjects(rubric)
        self.students = Names("student", students, loose_id)
        self.subjects = Names("question", self.meanings, folded)
        self.stray_columns = [
            column
            for column, heading in enumerate(table.header.cells)
            if column not in self.columns.values() and self.subjects.matches(heading)
        ]
        self.marked: dict[tuple[str, str, str], TypedRow] = {}
        self.sheet = Sheet()

    def add(self, row: Row) -> None:
        if is_header_again(row, self.table):
            return
        self._check_shape(row)
        if self._cell(row, "mark") or self._cell(row, "comment"):
            self._keep(row, self._line(row))
        if self._cell(row, "runtime"):
            student = self.students.find(self._cell(row, "student"))
            runtime = parse_runtime(self._cell(row, "runtime"))
            self._keep(row, TypedRow(row.number, student, "runtime", RUNTIME, runtime))

    def _keep(self, row: Row, line: TypedRow) -> None:
        line = replace(line, attempt=self._cell(row, "attempt").lower() or self.attempts.get(line.key, ""))
        if line.value is not None and line.kind != "review":
            first = self.marked.setdefault((line.student, line.subject, line.attempt), line)
            if first.value != line.value:
                what = "runtime" if line.kind == "runtime" else f"mark for {line.subject}"
                raise BadCell(f"row {first.row} gives {line.student} another {what}. Keep one")
        self.sheet.lines.setdefault(line.student, []).append(line)

    def _cell(self, row: Row, heading: str) -> str:
        return row[self.columns.get(heading)]

    def _line(self, row: Row) -> TypedRow:
        student = self.students.find(self._cell(row, "student"))
        question = self._cell(row, "question")
        kind, subject = self.meanings[self.subjects.find(question)] if question else ("comment", "comment")
        value = parse_value(self._cell(row, "mark"), kind, subject, self.rubric)
        return TypedRow(
            row.number, student, kind, subject, value, self._cell(row, "comment"), self._cell(row, "details")
        )

    def _check_shape(self, row: Row) -> None:
        mark = self.columns["mark"]
        split = self.table.separator == "," and self.columns.get("comment") == mark + 1
        if split and re.fullmatch(r"\d+,\d{1,2}", ",".join(row.raw[mark : mark + 2])):
            raise BadCell(
                f"{row[mark]},{row[mark + 1]} is split between two cells. Write {row[mark]}.{row[mark + 1]}"
            )
        if any(row.cells[len(self.table.header.raw) :]):
            raise BadCell(
                f"there are more cells than headings. Put quotation marks around a cell that holds "
                f"{self.table.separator!r}, and write a mark as 7.5"
            )
        for column in self.stray_columns:
            if row[column]:
                heading = self.table.header[column]
                raise BadCell(
                    f"the column {heading!r} is not read. Add a row with {heading!r} as its question"
                )
