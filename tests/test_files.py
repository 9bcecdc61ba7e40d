"""Bytes as text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.files import decode, encoding_of


def test_empty_input_is_empty_utf_8():
    assert (encoding_of(b""), decode(b"")) == ("utf_8", "")


@pytest.mark.parametrize(
    "text",
    ["é", "ÿ", "€", "éa", "Zoë", "Très", "Åsa;2,5", "ñandú", "Größe", "“a” – b…", "x = 1  # 5 µm ± 2°\n"],
)
def test_short_windows_text_is_read_as_written(text):
    data = text.encode("cp1252")
    assert (encoding_of(data), decode(data)) == ("cp1252", text)


@pytest.mark.parametrize("text", ["\x81", "é\x8d", "Zoë \x90\x9d"])
def test_bytes_that_windows_leaves_undefined_are_latin_1(text):
    data = text.encode("latin_1")
    assert (encoding_of(data), decode(data)) == ("latin_1", text)


def test_every_latin_1_letter_is_read_alone_and_at_either_end_of_a_word():
    for letter in map(chr, range(0xA0, 0x100)):
        for text in (letter, f"{letter}ab", f"ab{letter}"):
            assert decode(text.encode("latin_1")) == text


def test_one_accent_at_the_end_of_a_long_file_counts():
    text = "x = 1\n" * 50_000 + "# é"
    assert [decode(text.encode(encoding)) for encoding in ("utf_8", "cp1252")] == [text, text]


def test_a_declared_encoding_does_not_outrank_the_bytes():
    text = "# -*- coding: latin-1 -*-\nname = 'Zoë'\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16_le", "utf_16_be"])
@pytest.mark.parametrize("text", ["", "é", "样本 = 1\n"])
def test_a_byte_order_mark_decides_and_is_dropped(encoding, text):
    assert decode(f"\ufeff{text}".encode(encoding)) == text


def test_line_ends_become_plain():
    assert decode(b"a\r\nb\rc\n") == "a\nb\nc\n"


@given(st.text())
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert encoding_of(text.encode()) == "utf_8"


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), st.binary())
def test_any_bytes_get_an_encoding_that_reads_them_all(start, rest):
    data = start + rest
    encoding = encoding_of(data)
    again = data.decode(encoding).encode(encoding)
    assert len(again) == len(data)
