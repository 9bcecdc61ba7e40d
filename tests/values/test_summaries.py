"""Tables that pandas and R each write in their own way."""

import numpy as np
import pandas as pd
import pytest

from grader.values.comparison import EXACT
from grader.values.files import as_text
from grader.values.kind import same
from grader.values.notation import Dialect
from grader.values.other import Anything
from grader.values.status import Status
from grader.values.table import Series, Table

COLUMNS = pd.DataFrame({"shop": ["a", "b"], "total": [1.0, 2.0]})
INDEXED = COLUMNS.set_index("shop")


@pytest.mark.parametrize(
    ("kind", "right", "given"),
    [(Table, COLUMNS, INDEXED), (Table, INDEXED, COLUMNS), (Series, INDEXED.total, COLUMNS)],
)
def test_groups_as_columns_or_as_labels(kind, right, given):
    right, given = Anything().adopt(right), Anything().adopt(given)
    for loose, expected in [(True, Status.RIGHT), (False, Status.OTHER_TYPE)]:
        fitted, status = kind(right).fit(given, Dialect(loose=loose))
        assert status is expected and same(fitted, right, EXACT)


def test_a_file_holds_what_any_reader_takes_for_truth_values_and_counts():
    table = Anything().adopt(pd.DataFrame({"sold": [True, False], "count": [6, np.nan], "price": [1.0, 2.0]}))
    assert as_text(table, "t.csv") == "sold,count,price\nTRUE,6,1.0\nFALSE,,2.0\n"
