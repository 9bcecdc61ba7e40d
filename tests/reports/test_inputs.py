"""A counterexample that is too large to paste comes with a file, wherever a student meets it."""

import base64
import io
import json
import re
import runpy
import shutil
import tarfile
import textwrap
import zipfile
from pathlib import Path

import pytest

from grader.course.check import check
from grader.course.setup import Options
from grader.gradescope.scoresheet import Scoresheet
from tests.lms.samples import CANVAS_BOOK
from tests.support import Course, grader, write

RUBRIC = """
    file: hw
    cases: 4
    questions:
      total:
        points: 1
        inputs: inputs.%s
        args: {X: "float[_, _]", scale: float}
        returns: float
"""
INPUTS = """
    def large(rng): return {"X": rng.normal(size=(30, 20)), "scale": rng.normal()}
    def huge(rng): return {"X": rng.normal(size=(300, 200)), "scale": rng.normal()}
"""
RIGHT = "def total(X, scale): return scale * X.sum()\n"
# Its error tells exactly what it was given.
WRONG = """\
import hashlib

def total(X, scale):
    given = repr((X.shape, X.dtype, X.tobytes(), scale))
    raise ValueError("given-" + hashlib.sha256(given.encode()).hexdigest())
"""
UPLOAD = "wrongsample_51233_9087763_"


def graded(folder, size):
    course = Course(folder)
    course.set(RUBRIC % size, {"hw.py": RIGHT, "inputs.py": INPUTS})
    write(course.submissions, {f"{UPLOAD}hw.py": WRONG, "zoësample_51231_9087761_hw.py": RIGHT})
    write(folder, {"work/hw.py": WRONG, "book.csv": CANVAS_BOOK.format("", "", "")})
    course.grade()
    return course


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return graded(tmp_path_factory.mktemp("large"), "large")


@pytest.fixture(scope="module")
def huge(tmp_path_factory):
    """Its file is too large for a page to hold."""
    return graded(tmp_path_factory.mktemp("huge"), "huge")


@pytest.fixture
def assert_reproduces(tmp_path):
    def run(script, feedback):
        """Runs the file and then the call, as the student would, and meets the error that the feedback shows."""
        (call,) = set(re.findall(r"total\(X, scale\)(?!:)", feedback))
        path = tmp_path / "again.py"
        path.write_text(f"{WRONG}\n{script}\n{call}\n")
        with pytest.raises(ValueError, match="given-") as caught:
            runpy.run_path(str(path))
        assert str(caught.value) in feedback

    return run


def page_of(course, student="51233"):
    return (course.out / "students" / f"{student}.html").read_text("utf-8")


def link_in(page):
    (address,) = re.findall(r'<a href="([^"]+)" download="inputs_\w+\.py">', page)
    return address


def embedded_in(page):
    return base64.b64decode(link_in(page).removeprefix("data:application/octet-stream;base64,")).decode()


def file_named_in(output):
    (path,) = re.findall(r"That file is (.+)", output)
    assert f"The file {Path(path).name} sets them." in output
    return Path(path).read_text()


def exported(course, folder, upload):
    """What Canvas gets for the student, if the uploads had this name."""
    out = shutil.copytree(course.out, folder / "out")
    results = out / "results.json"
    results.write_bytes(results.read_bytes().replace(b'"upload": "hw.py"', f'"upload": "{upload}"'.encode()))
    ran = grader("export", out, "--gradebook", course.root / "book.csv", "--out", folder / "upload.csv")
    assert ran.status == 0, ran.err
    with zipfile.ZipFile(folder / "upload-feedback.zip") as archive:
        (name,) = [name for name in archive.namelist() if name.startswith(UPLOAD)]
        (other,) = set(archive.namelist()) - {name}
        assert name.endswith(Path(upload).suffix)
        assert b"inputs_" not in archive.read(other)
        return archive.read(name)


def test_the_page_holds_the_file(large, assert_reproduces):
    page = page_of(large)
    assert_reproduces(embedded_in(page), page)
    (stored,) = (large.out / "students" / "inputs").iterdir()
    assert stored.read_text() == embedded_in(page)
    assert "inputs_" not in page_of(large, "51231")


def test_the_page_links_to_a_file_that_it_cannot_hold(huge, assert_reproduces):
    page = page_of(huge)
    assert_reproduces((huge.out / "students" / link_in(page)).read_text(), page)
    for path in [huge.out / "results.json", *(huge.out / "findings").glob("*.json")]:
        assert b"np.array" not in path.read_bytes(), "the file is stored once"


def test_the_file_outlasts_a_regrade_comes_back_if_lost_and_goes_with_the_mistake(tmp_path):
    course = graded(tmp_path, "large")
    (stored,) = (course.out / "students" / "inputs").iterdir()
    script = stored.read_text()
    course.grade()
    assert stored.read_text() == script
    stored.unlink()
    ran = grader("export", course.out, "--gradebook", tmp_path / "book.csv", "--out", tmp_path / "upload.csv")
    assert (ran.status, f"{stored.name} is missing" in ran.err) == (2, True)
    course.grade()
    assert stored.read_text() == embedded_in(page_of(course)) == script
    write(course.submissions, {f"{UPLOAD}hw.py": RIGHT})
    course.grade()
    assert not stored.exists()


def test_check_says_where_it_wrote_the_file(large, assert_reproduces, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    ran = grader("check", large.rubric, large.root / "work")
    assert_reproduces(file_named_in(ran.out), ran.out)


def test_a_kit_says_where_it_wrote_the_file(large, run_kit, assert_reproduces, tmp_path):
    assert grader("kit", large.rubric, "--out", tmp_path / "hw.pyz", "--jobs", 1).status == 0
    ran = run_kit(tmp_path / "hw.pyz", large.root / "work", TMPDIR=str(tmp_path))
    assert_reproduces(file_named_in(ran.out), ran.out)


def on_gradescope(course, folder):
    """The output of the public test, and of the marked one."""
    result = check(course.rubric, course.root / "work", Options())
    sheet = Scoresheet(folder / "results.json")
    sheet.set_public(result)
    sheet.set_marks(result)
    public, marked = json.loads((folder / "results.json").read_text())["tests"]
    return public["output"], marked["output"]


def test_gradescope_shows_the_file_as_text(large, assert_reproduces, tmp_path):
    for output in on_gradescope(large, tmp_path):
        feedback, script = re.split(r"\n\ninputs_\w+\.py:\n", output)
        assert_reproduces(script, feedback)


def test_gradescope_says_how_to_get_a_file_that_it_cannot_show(huge, tmp_path):
    for output in on_gradescope(huge, tmp_path):
        assert "Run the kit" in output and "`grader check`" in output
        assert len(output) < 2000


def test_feedback_that_is_text_ends_with_the_file(large, assert_reproduces, tmp_path):
    comments = exported(large, tmp_path, "hw.py").decode()
    feedback, script = re.split(r"The file inputs_\w+\.py:\n", re.sub(r"(?m)^#", "", comments))
    assert_reproduces(textwrap.dedent(script), feedback)


def test_a_page_that_is_exported_alone_takes_in_the_file(huge, assert_reproduces, tmp_path):
    page = exported(huge, tmp_path, "hw.html").decode()
    assert_reproduces(embedded_in(page), page)


def test_an_exported_zip_holds_the_file_where_the_page_links_to_it(huge, assert_reproduces, tmp_path):
    with zipfile.ZipFile(io.BytesIO(exported(huge, tmp_path, "hw.zip"))) as archive:
        page = archive.read("feedback.html").decode()
        assert_reproduces(archive.read(link_in(page)).decode(), page)


def test_an_exported_tar_holds_the_file_where_the_page_links_to_it(huge, assert_reproduces, tmp_path):
    with tarfile.open(fileobj=io.BytesIO(exported(huge, tmp_path, "hw.tar"))) as archive:
        page = archive.extractfile("feedback.html").read().decode()
        assert_reproduces(archive.extractfile(link_in(page)).read().decode(), page)


def test_the_file_imports_a_provided_function_that_is_an_argument(course, monkeypatch):
    rubric = """
        cases: 3
        provide: [sample_kernels.py]
        questions: {f: {points: 1, args: {X: "float[30, 20]", k: {function: [sample_kernels.linear]}}}}
    """
    course.set(
        rubric, {"f.py": "def f(X, k): return k(X)", "sample_kernels.py": "def linear(X): return X.sum()"}
    )
    course.marks("f.py", "f", sample="def f(X, k): return 1 + k(X)")
    (script,) = (course.out / "students" / "inputs").iterdir()
    monkeypatch.syspath_prepend(course.root / "reference")
    assert runpy.run_path(str(script))["k"].__name__ == "linear"
