"""Opens a gradebook of any LMS, and finds the column for the marks."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.lms import plain
from grader.lms.model import Column, Gradebook, Platform, platforms
from grader.tables.cells import folded, one_line, parse_number
from grader.tables.table import CsvFile, parse_table, read_bytes


def open_gradebook(path: Path, column: str | None) -> tuple[CsvFile, Gradebook, Platform | None]:
    """Any other CSV will do if `column` is one of its headings."""
    data = read_bytes(path)
    for platform in platforms():
        if table := parse_table(data, str(path), platform.is_header):
            return table, platform.read_gradebook(table), platform

    def has_column(cells: list[str]) -> bool:
        return len(cells) > 1 and folded(column or "") in map(folded, cells)

    if column and (table := parse_table(data, str(path), has_column)):
        return table, plain.read_gradebook(table), None
    known = ", ".join(platform.name for platform in platforms())
    cure = (
        f"it has no column {column!r}"
        if column
        else "for another CSV, name the column for the marks with --column"
    )
    raise GraderError(f"{path} is not a gradebook as {known} export them; {cure}.")


def choose_column(
    table: CsvFile, columns: Sequence[Column], asked: str | None, titles: Sequence[str]
) -> Column:
    """Without `asked`: the only one, or the only one with one of the assignment's `titles`."""
    if not columns:
        raise GraderError(
            "The gradebook has no column for marks. Create it in the LMS and download the file again."
        )
    if asked is None:
        wanted = set(map(folded, titles)) - {""}
        found = [c for c in columns if len(columns) == 1 or folded(c.title) in wanted]
    else:
        found = [c for c in columns if asked in (c.id, c.title, table.header[c.index])]
        found = found or [c for c in columns if folded(asked) == folded(c.title)]
    if len(found) != 1:
        choices = "".join(f"\n  {one_line(c.title)}" + (f" (id {c.id})" if c.id else "") for c in columns)
        cause = (
            "Several columns could take the marks"
            if found or asked is None
            else f"There is no column {asked!r}"
        )
        raise GraderError(f"{cause}. Give one of these titles or ids with --column:{choices}")
    if found[0].problem:
        raise GraderError(f"The column {found[0].title!r} {found[0].problem}.")
    return found[0]


def maximum_of(column: Column) -> float | None:
    """None if it is not stated, or is 0."""
    text = re.sub(r"\s|,(?=\d{3}(?:\.|$))|\.(?=\d{3},)", "", column.maximum)
    return parse_number(text) or None


def decimal_mark(book: Gradebook) -> str:
    """A comma if the file's own numbers have one."""
    numbers = [column.maximum for column in book.columns]
    numbers += [person.row[column.index] for column in book.columns for person in book.people]
    return "," if any(re.fullmatch(r"[\d.]+,(?:\d\d?|\d{4,})", number) for number in numbers) else "."
