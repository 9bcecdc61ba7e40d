"""`text`, and values as the text of files."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.values.comparison import EXACT, Comparison
from grader.values.declarations import parse
from grader.values.files import as_text, from_text
from grader.values.frame import Column, Frame
from grader.values.kind import decode, encode, same
from grader.values.words import Text, Words


@pytest.mark.parametrize(
    ("given_text", "right", "alike"),
    [
        ("a  b\r\n\n", "a\nb", True),
        ("x = 0.3333333333, y=2", "x=0.33333333 ,y = 2.0", True),
        ("1e-3 -0.0 +4", "0.001 0 4", True),
        ("ab", "a b", False),
        ("Total", "total", False),
        ("10000001", "10000000", False),
        ("-1", "1", False),
        ("x1", "x1.0000001", False),
        ("a b", "a b c", False),
    ],
)
def test_words_and_numbers(given_text, right, alike):
    assert same(Words(given_text), Words(right), Comparison()) is alike
    assert bool(Text.difference(Words(given_text), Words(right), Comparison())) is not alike


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_equals_itself_with_other_spacing(text):
    respaced = Words(" \n".join(text.split(" ")))
    assert same(respaced, decode(encode(Words(text))), EXACT)


@given(
    st.lists(
        st.tuples(st.floats(allow_infinity=False), st.sampled_from(["a", "b, c", 'say "d"', None])),
        min_size=1,
    )
)
def test_a_table_is_read_back_from_its_file(rows):
    numbers, words = zip(*rows, strict=True)
    table = Frame(["x", "y"], [Column.of(np.array(numbers)), Column.of(list(words))], len(rows))
    assert same(from_text(as_text(table, "t.csv"), parse("table")), table, EXACT)


@given(st.text(), st.sampled_from(["table", "series", "float", "int[2, 2]", "list[int]", "dict", "text"]))
def test_whatever_a_program_writes_can_be_read(text, declared):
    encode(from_text(text, parse(declared)))
