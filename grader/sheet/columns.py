"""The columns of the marks file, under the headings that people give them."""

from grader.errors import GraderError
from grader.tables.cells import folded
from grader.tables.table import CsvFile, Row, parse_table

HEADINGS = {
    "student": ("student", "studentid", "id", "username"),
    "name": ("name",),
    "question": ("question", "questionid", "item"),
    "out of": ("outof", "max", "maxscore"),
    "mark": ("mark", "marks", "score", "points", "grade"),
    "comment": ("comment", "comments", "feedback"),
    "details": ("details",),
    "attempt": ("attempt",),
    "runtime": ("runtime",),
}
_REQUIRED = {"student", "question", "mark"}


def parse_sheet(data: bytes, name: str) -> CsvFile:
    """An empty file gives a table with only a header."""
    if not data.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        header = Row(1, list(HEADINGS), "\r\n")
        return CsvFile([header], header)
    table = parse_table(data, name, lambda cells: set(find_columns(cells)) >= _REQUIRED)
    if table is None:
        raise GraderError(f"{name} has no header. Begin it with the row: student,question,mark")
    headings = [folded(cell) for cell in table.header.cells]
    for heading, column in find_columns(table.header.cells).items():
        if headings.count(headings[column]) > 1:
            raise GraderError(
                f"{name}, row {table.header.number}: two columns are headed {heading}. Rename one."
            )
    return table


def find_columns(cells: list[str]) -> dict[str, int]:
    headings = [folded(cell) for cell in cells]
    return {
        name: headings.index(spelling)
        for name, spellings in HEADINGS.items()
        for spelling in reversed(spellings)
        if spelling in headings
    }


def is_header_again(row: Row, table: CsvFile) -> bool:
    return row.cells[:3] == table.header.cells[:3]
