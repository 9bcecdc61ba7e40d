import pytest

from grader.errors import RubricError
from grader.generate.datafile import DataFile


def rows_of(text, encoding="utf-8"):
    file = DataFile("d.csv", text.encode(encoding))
    return [list(row) for row in zip(*(file.column(index) for index in range(file.width)), strict=True)]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1.5,2\n3,4\n", [[1.5, 2], [3, 4]]),
        ("a,b\n1.5,2\n3,4", [[1.5, 2], [3, 4]]),
        ("House prices\n\na,b\n1.5,2\n\n3,4\n,\n", [[1.5, 2], [3, 4]]),
        ("House prices\n1.5,2\n3,4\n", [[1.5, 2], [3, 4]]),
        ("a;b;c\r\n1,5;2,5;0,5\r\n3;4;5\r\n", [[1.5, 2.5, 0.5], [3, 4, 5]]),
        ("a\tb\n1,5\t2\n3\t\u22124\n", [[1.5, 2], [3, -4]]),
        ('price,area\n"152,300",1.5\n"98,000",2\n', [[152300, 1.5], [98000, 2]]),
        ('price,rooms\n"152,300",1\n"1,098,000",2\n', [[152300, 1], [1098000, 2]]),
        ('price,rooms\n"1,152.5",1\n7,2\n', [[1152.5, 1], [7, 2]]),
        ('mass,rooms\n"152,300",1\n"0,5",2\n', [[152.3, 1], [0.5, 2]]),
        ("price;area\n152.300;1,5\n98.000;2\n", [[152300, 1.5], [98000, 2]]),
        ("mass;rooms\n152,300;1\n98,000;2\n", [[152.3, 1], [98, 2]]),
        ("a,b\n1.250,1e-3\n2.500,-.5\n", [[1.25, 0.001], [2.5, -0.5]]),
        ("0,1,2\n0.5,1.5,1\n0.25,2.5,0\n", [[0.5, 1.5, 1], [0.25, 2.5, 0]]),
        (",0,1\n0,5,7\n1,6,8\n", [[0, 5, 7], [1, 6, 8]]),
        ("id,2019,2020\n1,5,7\n2,6,8\n", [[1, 5, 7], [2, 6, 8]]),
        ("0,1\n1,0\n1,1\n", [[0, 1], [1, 0], [1, 1]]),
        ("1,2,3\n4,5,6\n7,8,9\n", [[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
        ("a,b,c\n0,1,2\n0.5,1.5,1\n0.25,2.5,0\n", [[0, 1, 2], [0.5, 1.5, 1], [0.25, 2.5, 0]]),
        ("x\n0\n0.5\n1.5\n", [[0], [0.5], [1.5]]),
    ],
)
def test_numbers_are_read_as_they_were_meant(text, rows):
    assert rows_of(text) == rows
    assert rows_of(text, "utf-16") == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('price,rooms\n7,1\n"152,300",2\n', "row 3: 152,300 could be 152300 or 152.300"),
        ("0,1,2\n5,3,1\n4,4,0\n", r"row 1 \(0,1,2\) could be the columns' titles or data"),
        ("2019,2020\n5,3\n4,4\n", "row 1"),
        ("1,2\n0.5,0.25\n1.5,0.75\n", "row 1"),
        ("price,rooms\n152,300,2\n98,000,1\n", "row 2 has more cells"),
        ("x\n1,5\n2,5\n", "row 2 has more cells"),
        ("a,b\n1,2\n3,\n5,6\n", "row 3, column 2 holds an empty cell"),
        ("a,b\n1.5,2\nn/a,4\n5,6\n", "row 3, column 1 holds 'n/a'"),
        ("a,b\nc,d\n", "does not hold columns of numbers"),
        ("", "does not hold columns of numbers"),
    ],
)
def test_what_cannot_be_read_in_one_way_is_named(text, message):
    with pytest.raises(RubricError, match=message):
        rows_of(text)


def test_only_the_columns_that_are_used_need_numbers():
    file = DataFile("d.csv", b'name,mass\n"Oak, red",1.5\nAsh,2\n')
    assert (file.titles, file.column(1).tolist()) == (["name", "mass"], [1.5, 2])
