"""A table or a series in aligned columns, for a person to read."""

from typing import Any

from grader.values.frame import Frame, SeriesFrame

_MOST_ROWS = 12
_MOST_COLUMNS = 8
_WIDEST = 24


def grid(frame: Frame) -> list[str]:
    shown = frame.with_rows(list(range(min(frame.rows, _MOST_ROWS))))
    titles = [*frame.index_names, *frame.names[:_MOST_COLUMNS]]
    if type(frame) is SeriesFrame:
        titles[-1] = None  # its name does not count
    columns = []
    for title, column in zip(titles, [*shown.index, *shown.columns[:_MOST_COLUMNS]], strict=True):
        cells = ["" if title is None else _cell(title), *map(_cell, column.as_list())]
        width = max(map(len, cells))
        columns.append(
            [cell.rjust(width) if column.sort == "number" else cell.ljust(width) for cell in cells]
        )
    lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
    if frame.rows > _MOST_ROWS:
        lines.append(f"... and {frame.rows - _MOST_ROWS} more rows")
    if len(frame.names) > _MOST_COLUMNS:
        lines.append(f"... and {len(frame.names) - _MOST_COLUMNS} more columns")
    return [line for line in lines if line] or ["(empty)"]


def _cell(entry: Any) -> str:
    if entry is None:
        return "NA"
    text = f"{entry:.7g}" if isinstance(entry, float) else " ".join(str(entry)[: _WIDEST * 2].split())
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 3]}..."
