import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake import limits
from grader.intake.outputs import without_outputs
from grader.intake.unpack import read_submission
from tests.intake.documents import notebook
from tests.intake.zips import write_tree, zipped

TEXT = st.lists(st.sampled_from(['"outputs": [', "\\", '"', "]", "}", "{", "é", "\n"])).map("".join)
JSON = st.recursive(TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=8)


@given(TEXT, st.lists(JSON, max_size=3))
def test_only_the_outputs_go(code, outputs):
    slim = without_outputs(notebook(code, code, outputs=outputs).encode())
    assert json.loads(slim) == json.loads(notebook(code, code))


@pytest.fixture
def read(tmp_path):
    return lambda files: read_submission(write_tree(tmp_path, {"sample.zip": zipped(files)}) / "sample.zip")


def with_plot(megabytes):
    return notebook("x = 1", outputs=[{"data": {"image/png": "A" * megabytes * limits.MEGABYTE}}])


def test_a_notebook_past_the_limit_is_read_without_its_outputs(read):
    submission = read({"a.ipynb": with_plot(26), "b.ipynb": with_plot(2)})
    assert submission.files == {"a.ipynb": notebook("x = 1").encode(), "b.ipynb": with_plot(2).encode()}
    assert not submission.review


def test_so_are_notebooks_that_are_too_large_only_together(read, monkeypatch):
    monkeypatch.setattr(limits, "TOTAL_BYTES", 3 * limits.MEGABYTE)
    assert set(read({"a.ipynb": with_plot(2), "b.ipynb": with_plot(2)}).files) == {"a.ipynb", "b.ipynb"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_plot(4), "the limit for notebooks with their outputs is 3 MB"),
        (with_plot(2)[:-1000], "ends in the middle of an output"),
        (notebook("x", outputs=[[]] * 400_000), "over 1,000 brackets"),
        (notebook("x" * 2 * limits.MEGABYTE), "the limit for one file"),
    ],
    ids=["bytes", "cut short", "brackets", "code"],
)
def test_the_limits_of_dropping_outputs(read, monkeypatch, text, cause):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MEGABYTE)
    monkeypatch.setattr(limits, "NOTEBOOK_BYTES", 3 * limits.MEGABYTE)
    monkeypatch.setattr(limits, "OUTPUT_BRACKETS", 1000)
    assert cause in read({"a.ipynb": text.replace("\n    ", "")}).refused
