"""Text, numbers and times in a spreadsheet's cells."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta, timezone

from grader.text import printable

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\n]")
_NUMBER = re.compile(r"[+-]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,2})?", re.IGNORECASE)

_FILLER = re.compile(r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|o'clock|\bat\b|,|(?<=\d)T(?=\d)", re.I)
_DATES = ["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y", "%d-%b-%Y", "%d.%m.%Y"]
_EITHER_WAY = ["%d/%m/%Y", "%m/%d/%Y"]
_CLOCKS = ["%H:%M", "%I:%M %p", "%H:%M:%S", "%I:%M:%S %p", "%H:%M%z", "%H:%M:%S%z", "%H:%M %z", "%H:%M:%S %z"]
# Abbreviations with several common meanings (CST, IST) are not here.
_ZONES = {"UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "AEST": 10, "AEDT": 11}
_ZONES |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}


def safe_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula, and no terminal for a command."""
    text = printable(text.replace("\r\n", "\n"))
    return "'" + text if _FORMULA.match(text) else text


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def folded(text: str) -> str:
    """For comparing labels, whatever their case, spacing and punctuation."""
    # Normalising is quadratic in a run of combining marks, and a cell may hold what a student typed.
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text[:1000]).casefold())


def loose_id(text: str) -> str:
    """For comparing ids, whatever their case, and after a spreadsheet has taken them for numbers."""
    text = unicodedata.normalize("NFC", text).strip().lstrip("'").casefold()
    whole = text.removesuffix(".0")
    return (whole.lstrip("0") or "0") if whole.isdigit() else text


def parse_number(text: str) -> float | None:
    text = text.replace("\u2212", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def show_number(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")


def parse_time(text: str) -> datetime | None:
    """A date and a time of day. None also if the day could be the month, as in 05/03/2024."""
    words = _FILLER.sub(" ", text).split()
    hours = _ZONES.get(words[-1]) if words else None
    text = " ".join(words if hours is None else words[:-1])
    found = re.fullmatch(r"(.{6,20}) (\d\d?:.{2,20})", text)
    if not found:
        return None
    days, clocks = _readings(found[1], _DATES + _EITHER_WAY), _readings(found[2], _CLOCKS)
    if len(days) != 1 or not clocks:
        return None
    time = datetime.combine(days.pop(), clocks.pop().timetz())
    if not 1970 <= time.year < 3000:
        return None
    return time if hours is None else time.replace(tzinfo=timezone(timedelta(hours=hours)))


def _readings(text: str, forms: list[str]) -> set[datetime]:
    readings = set()
    for form in forms:
        with suppress(ValueError):
            readings.add(datetime.strptime(text, form))
    return readings
