"""The types that, among arguments, only a table's column can have: `date` and `category`."""

import dataclasses
import datetime
from dataclasses import dataclass
from typing import Any

from grader.errors import RubricError
from grader.values.filler import Filler
from grader.values.kind import Fitted, Kind
from grader.values.notation import Dialect
from grader.values.other import Either, Nothing
from grader.values.sizes import Sizes
from grader.values.text import String

_NEARBY_DAYS = 100


@dataclass(frozen=True)
class Date(Kind):
    """`date`, or `date in 2020..2024` for those years. An entry is ISO text."""

    words = ("date",)

    first_year: int = 2021
    last_year: int = 2024

    def within(self, low: str, high: str) -> Kind:
        if not (low.isdigit() and high.isdigit() and 1700 <= int(low) <= int(high) <= 2200):
            raise RubricError("a date's range is of years from 1700 to 2200, as in date in 2020..2024")
        return dataclasses.replace(self, first_year=int(low), last_year=int(high))

    def fit(self, value: Any, dialect: Dialect) -> Fitted:
        return String().fit(value, dialect)

    def dates(self, count: int, filler: Filler) -> list[str]:
        """In half of the cases they lie close together, so that months and days recur."""
        first = datetime.date(self.first_year, 1, 1).toordinal()
        last = datetime.date(self.last_year, 12, 31).toordinal()
        if filler.special:  # the ends of months and years
            days = filler.pick([first, first + 30, first + 31, first + 59, last], count)
        else:
            span = filler.pick_one([_NEARBY_DAYS, last - first])
            start = int(filler.rng.integers(first, last - span + 1))
            days = filler.rng.integers(start, start + span + 1, count).tolist()
        return [datetime.date.fromordinal(day).isoformat() for day in days]

    def generate(self, filler: Filler, sizes: Sizes) -> Any:
        return self.dates(1, filler)[0]


@dataclass(frozen=True)
class Category(Kind):
    """With `values`: a pandas Categorical or an R factor, with those levels."""

    words = ("category",)


def entry_kind(kind: Kind) -> Kind:
    """Of a column, whose type may end in `| None`."""
    if isinstance(kind, Either):
        others = [option for option in kind.options if not isinstance(option, Nothing)]
        return others[0] if len(others) == 1 else kind
    return kind
