"""A CSV file that can be edited without changing a byte of the rest, which the csv module cannot do."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from grader.errors import GraderError
from grader.files import encoding_of
from grader.tables.cells import folded, parse_number

MOST_BYTES = 50 * 2**20
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
_BOM = "\ufeff"
_QUOTED = re.compile(r' *"([^"]*(?:""[^"]*)*)" *')


@dataclass
class Row:
    number: int
    """As a spreadsheet shows it."""
    raw: list[str]
    end: str

    def __getitem__(self, column: int | None) -> str:
        if column is None or column >= len(self.raw):
            return ""
        quoted = _QUOTED.fullmatch(self.raw[column])
        return (quoted[1].replace('""', '"') if quoted else self.raw[column]).strip()

    @property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.raw))]


@dataclass
class CsvFile:
    rows: list[Row]
    header: Row
    separator: str = ","
    encoding: str = "utf_8"
    bom: str = _BOM

    @property
    def body(self) -> list[Row]:
        return [row for row in self.rows[self.header.number :] if any(row.cells)]

    @cached_property
    def columns(self) -> dict[str, int]:
        """The first column under each `folded` heading, as the file was read."""
        return {folded(heading): column for column, heading in reversed(list(enumerate(self.header.cells)))}

    def cell(self, row: Row, heading: str) -> str:
        return row[self.columns.get(heading)]

    def set(self, row: Row, column: int, text: str) -> None:
        """Quoted if the cell was, or must be."""
        row.raw += [""] * (column + 1 - len(row.raw))
        # Text is guarded against every separator, since a spreadsheet may split on its own locale's.
        special = self.separator if parse_number(text) is not None else f'"\r\n{_SEPARATORS}'
        quoted = row.raw[column].startswith('"') or any(character in text for character in special)
        row.raw[column] = '"' + text.replace('"', '""') + '"' if quoted else text

    def append(self, cells: Sequence[str]) -> None:
        end = self.header.end or "\r\n"
        self.rows[-1].end = self.rows[-1].end or end
        self.rows.append(Row(len(self.rows) + 1, [], end))
        for column, text in enumerate(cells):
            self.set(self.rows[-1], column, text)

    def to_bytes(self) -> bytes:
        text = "".join(self.separator.join(row.raw) + row.end for row in self.rows)
        return (self.bom + text).encode(self.encoding)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise GraderError(f"{path} cannot be read: {error.strerror}. Give the path of a CSV file.") from error
    if len(data) > MOST_BYTES:
        raise GraderError(f"{path} is over {MOST_BYTES >> 20} MB, too large for a table of marks.")
    return data


def parse_table(data: bytes, name: str, is_header: Callable[[list[str]], bool]) -> CsvFile | None:
    """The separator is the one that makes a header of one of the first rows. None if there is none."""
    encoding = _encoding(data)
    text = data.decode(encoding)
    if "\0" in text:
        raise GraderError(f"{name} is not a CSV file. In your spreadsheet program, save it as CSV UTF-8.")
    bom = _BOM if text.startswith(_BOM) else ""
    for separator in _SEPARATORS:
        start = islice(_rows(text, len(bom), separator), _TITLE_ROWS)
        if header := next((row for row in start if is_header(row.cells)), None):
            rows = list(_rows(text, len(bom), separator))
            _check_quotes(rows[header.number :], name)
            return CsvFile(rows, rows[header.number - 1], separator, encoding, bom)
    return None


def _encoding(data: bytes) -> str:
    encoding = encoding_of(data)
    if encoding == "utf_16":  # Writing it back needs the byte order.
        return "utf_16_be" if data.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    return encoding


def _rows(text: str, position: int, separator: str) -> Iterator[Row]:
    cell = re.compile(rf'((?: *"[^"]*(?:""[^"]*)*")?[^{separator}\r\n]*)([{separator}]|\r*\n|\r|\Z)')
    raw: list[str] = []
    number = 0
    for match in cell.finditer(text, position):
        if not match[0] and not raw:
            return
        raw.append(match[1])
        if match[2] != separator:
            number += 1
            yield Row(number, raw, match[2])
            raw = []


def _check_quotes(rows: Sequence[Row], name: str) -> None:
    """A stray quotation mark would swallow the rows below it."""
    for row in rows:
        for raw in row.raw:
            opened = raw.lstrip(" ").startswith('"') and not _QUOTED.fullmatch(raw)
            if opened and (raw.count('"') % 2 or "\n" in raw or "\r" in raw):
                raise GraderError(
                    f"{name}, row {row.number}: a quotation mark is not closed. Close or remove it."
                )
