import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.tables.table import parse_table

cells = st.text("ab1é\"',;\t\n =", max_size=6)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.lists(st.lists(cells, min_size=2, max_size=2), min_size=1, max_size=4),
    cells,
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_table_agrees_with_the_csv_module_and_keeps_its_bytes(body, new, separator, quoting, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([["clé", "value"], *body])
    data = text.getvalue().encode(encoding)
    table = parse_table(data, "sample.csv", lambda row: row == ["clé", "value"])
    assert [row.cells for row in table.rows[1:]] == [[cell.strip() for cell in row] for row in body]
    assert table.to_bytes() == data
    table.set(table.rows[1], 1, new)
    written = csv.reader(io.StringIO(table.to_bytes().decode(encoding), newline=""), delimiter=separator)
    assert list(written)[1:] == [[body[0][0], new], *body[1:]]
