"""Canvas hands feedback over under the name of the student's upload."""

import ast
import io
import json
import tarfile
import zipfile

import pytest

from grader.marks.results import Penalty
from tests.lms.samples import CANVAS_BOOK, RIGHT, download, exported, marked

PRINTED = "coding: utf-7\rx = 1\u2028y = 2\n%}\n```{r}\nz = `r 3`\n{{< include a >}}\n<b>é\0\x0c\\"


def feedback_for(tmp_path, *uploads, forget=None):
    """The zip's files, and what was printed."""
    files = {f"zoësample_51231_{9000 + number}_{name}": RIGHT for number, name in enumerate(uploads)}
    (student,) = marked(download(tmp_path, files)[0])
    student.questions[0].feedback = "Wrong value."
    student.questions[0].captured = PRINTED
    student.penalties.append(Penalty("late", 1, "A day late."))
    student.notes.append("Well done.")
    student.review.append("For the marker only.")
    student.lms.pop(forget, None)
    filled, printed = exported(tmp_path, [student], CANVAS_BOOK.format("", "", ""))
    assert filled == CANVAS_BOOK.format(7.5, "", "")
    if not (tmp_path / "upload-feedback.zip").exists():
        return {}, printed
    with zipfile.ZipFile(tmp_path / "upload-feedback.zip") as packed:
        return {name: packed.read(name) for name in packed.namelist()}, printed


def content_for(tmp_path, upload):
    (content,) = feedback_for(tmp_path, upload)[0].values()
    return content


def test_a_zip_holds_the_page(tmp_path):
    with zipfile.ZipFile(io.BytesIO(content_for(tmp_path, "HW.ZIP"))) as archive:
        assert archive.read("feedback.html") == b"for 51231"


@pytest.mark.parametrize(("upload", "mode"), [("hw.tar", "r:"), ("hw-1.tar.gz", "r:gz"), ("hw.tgz", "r:gz")])
def test_a_tar_holds_the_page(tmp_path, upload, mode):
    with tarfile.open(fileobj=io.BytesIO(content_for(tmp_path, upload)), mode=mode) as archive:
        assert archive.extractfile("feedback.html").read() == b"for 51231"


@pytest.mark.parametrize(("upload", "sign"), [("hw.py", "#"), ("hw.R", "#"), ("hw.m", "%")])
def test_a_script_is_all_comments(tmp_path, upload, sign):
    text = content_for(tmp_path, upload).decode()
    assert all(line == sign or line.startswith(f"{sign} ") for line in text.splitlines())
    for part in ("Total: 7.5 / 10", "Wrong value.", "late: -1", "A day late.", "Well done.", "<b>é"):
        assert part in text
    assert "marker only" not in text


def test_python_finds_no_statement(tmp_path):
    assert ast.parse(content_for(tmp_path, "hw.py")).body == []


def test_a_notebook_has_one_cell_of_literal_text(tmp_path):
    notebook = json.loads(content_for(tmp_path, "hw.ipynb"))
    (cell,) = notebook["cells"]
    assert (notebook["nbformat"], cell["cell_type"]) == (4, "markdown")
    assert all(line == "\n" or line.startswith("    ") for line in cell["source"][1:])
    assert "    Total: 7.5 / 10\n" in cell["source"]


@pytest.mark.parametrize("upload", ["hw.Rmd", "hw.qmd"])
def test_r_markdown_has_nothing_to_run(tmp_path, upload):
    content = content_for(tmp_path, upload)
    assert b"Wrong value." in content and b"`" not in content and b"{{<" not in content


def test_the_upload_that_holds_most_is_chosen(tmp_path):
    files, _ = feedback_for(tmp_path, "a.py", "hw.html", "report.pdf")
    assert files == {"zoësample_51231_9001_feedback.html": b"for 51231"}


def test_an_upload_that_cannot_hold_feedback_gets_none(tmp_path):
    files, printed = feedback_for(tmp_path, "report.pdf")
    assert not files and "No feedback file for 51231" in printed


def test_results_that_do_not_name_the_upload_still_give_marks(tmp_path):
    files, printed = feedback_for(tmp_path, "hw.zip", forget="upload")
    assert not files and "Run `grader grade` again" in printed
