"""pandas objects as the content of a table or a series (see `table.py`), and back. It also runs under 2.7."""

import datetime
import importlib

import numpy as np

from grader.values.wire import Tagged, Unknown

MYPY = False
if MYPY:
    from typing import Any


def simplify(value):
    # type: (Any) -> Any
    pandas = importlib.import_module("pandas")
    if isinstance(value, pandas.DataFrame):
        columns = [_column(value.iloc[:, number]) for number in range(value.shape[1])]
        content = {"names": [label(name) for name in value.columns], "columns": columns}
        return Tagged("table", dict(content, **_rows(value.index)))
    if isinstance(value, pandas.Series):
        content = {"names": [label(value.name)], "columns": [_column(value)]}
        return Tagged("series", dict(content, **_rows(value.index)))
    if hasattr(value, "__array__"):  # an index, or the array inside a column
        return np.asarray(value)
    if value is getattr(pandas, "NA", None) or value is pandas.NaT:
        return None
    if isinstance(value, (pandas.Period, pandas.Interval, pandas.Timedelta)):
        return label(value)
    return Unknown(type(value).__name__)


def revive(tagged):
    # type: (Tagged) -> Any
    pandas = importlib.import_module("pandas")
    content = tagged.content
    columns = [_series(column) for column in content["columns"]]
    if tagged.name == "series":
        made = columns[0].rename(content["names"][0])
    else:
        made = pandas.DataFrame(dict(enumerate(columns)), index=range(content["rows"]))
        made.columns = _titles(content["names"])
    levels = [_series(level) for level in content["index"]]
    if len(levels) == 1:
        made.index = pandas.Index(levels[0], name=content["index_names"][0])
    elif levels:
        made.index = pandas.MultiIndex.from_arrays(levels, names=content["index_names"])
    return made


def changed(made, revived):
    # type: (Any, Any) -> str
    """What a pandas object has lost by crossing, if anything."""
    if type(made) is not type(revived):
        return "an object of type %s" % type(made).__name__
    subject = "a %s" % type(made).__name__
    if not _same_entries(made.index, revived.index):
        return "%s whose index is of type %s" % (subject, made.index.dtype)
    if made.ndim == 1:
        return "" if _same_entries(made, revived) else "%s of type %s" % (subject, made.dtype)
    if made.columns.tolist() != revived.columns.tolist():
        return "%s whose column names are of type %s" % (subject, made.columns.dtype)
    for number, name in enumerate(made.columns):
        column = made.iloc[:, number]
        if not _same_entries(column, revived.iloc[:, number]):
            return "%s whose column %r is of type %s" % (subject, name, column.dtype)
    return ""


def _same_entries(made, revived):
    # type: (Any, Any) -> bool
    return bool(_present(made) == _present(revived))


def _present(entries):
    # type: (Any) -> list[Any]
    """Each entry that is not missing, as something that tells a Decimal from an equal float."""
    pandas = importlib.import_module("pandas")
    found = []
    for entry in entries.tolist():
        for part in entry if isinstance(entry, tuple) else [entry]:
            plain = part.item() if isinstance(part, np.generic) else part
            if pandas.isnull(plain) is not True:
                found.append((type(plain), repr(plain)))
    return found


def _titles(names):
    # type: (list[Any]) -> Any
    pandas = importlib.import_module("pandas")
    if not names:
        return pandas.RangeIndex(0)
    has_levels = all(isinstance(name, tuple) for name in names)
    if has_levels and len(set(map(len, names))) == 1:
        return pandas.MultiIndex.from_tuples(names)
    return names


def _rows(index):
    # type: (Any) -> dict[str, Any]
    """Rows that are only numbered from 0 have no labels."""
    pandas = importlib.import_module("pandas")
    is_numbering = isinstance(index, pandas.RangeIndex) and index.equals(pandas.RangeIndex(len(index)))
    if is_numbering and index.name is None:
        return {"rows": len(index), "index": [], "index_names": []}
    levels = [_column(pandas.Series(index.get_level_values(level))) for level in range(index.nlevels)]
    return {"rows": len(index), "index": levels, "index_names": [label(name) for name in index.names]}


def _column(series):
    # type: (Any) -> dict[str, Any]
    dtype = series.dtype
    if isinstance(dtype, np.dtype) and dtype.kind in "biufc":
        return {"sort": "number", "entries": np.asarray(series), "levels": [], "dtype": ""}
    pairs = zip(_plain_entries(series), series.isnull().tolist())  # noqa: B905 - 2.7 has no `strict`
    entries = [None if missing else entry for entry, missing in pairs]
    column = {"sort": "other", "entries": entries, "levels": [], "dtype": str(dtype)}
    if str(dtype) == "category":
        column["sort"] = "ordered" if series.cat.ordered else "category"
        column["levels"] = [label(level) for level in series.cat.categories]
    elif dtype.kind == "M" or set(map(type, series.dropna().tolist())) == {datetime.date}:
        column["sort"] = "date"
    return column


def _plain_entries(series):
    # type: (Any) -> Any
    if isinstance(series.dtype, np.dtype) and series.dtype.kind == "M":
        times = np.asarray(series)
        days = times.astype("datetime64[D]")
        if np.all((days == times) | np.isnat(times)):  # whole days, which NumPy spells far sooner
            return np.datetime_as_string(days).tolist()
    return [entry if type(entry) is str else label(entry) for entry in series.tolist()]


def label(entry):
    # type: (Any) -> Any
    """Dates, periods and intervals cross as text, which is the same in every language."""
    if isinstance(entry, tuple):
        return tuple(label(part) for part in entry)
    if hasattr(entry, "isoformat") and hasattr(entry, "year"):
        text = entry.isoformat().replace("T", " ")
        return text[: -len(" 00:00:00")] if text.endswith(" 00:00:00") else text
    return str(entry) if type(entry).__module__.startswith("pandas") else entry


def _series(column):
    # type: (dict[str, Any]) -> Any
    pandas = importlib.import_module("pandas")
    entries, sort = column["entries"], column["sort"]
    if sort in ("category", "ordered"):
        return pandas.Series(pandas.Categorical(entries, column["levels"], sort == "ordered"))
    if sort == "date" and column["dtype"] == "object":
        days = [None if entry is None else pandas.Timestamp(entry).date() for entry in entries]
        return pandas.Series(days, dtype=object)
    if sort == "date":
        dtype = column["dtype"] or "datetime64[ns]"
        if "," not in dtype:  # it has no time zone, so NumPy can read it, and far sooner
            return pandas.Series(np.array(entries, dtype=dtype))
        times = [pandas.NaT if entry is None else pandas.Timestamp(entry) for entry in entries]
        return pandas.Series(times, dtype=dtype)
    if sort == "number" or not column["dtype"]:
        return pandas.Series(entries)
    if column["dtype"] == "str" and int(pandas.__version__.split(".")[0]) < 3:
        return pandas.Series(entries, dtype=object)  # there, `str` would spell out a missing entry
    return pandas.Series(entries, dtype=column["dtype"])
