"""A command deletes or replaces only what grader itself wrote."""

import os
import shutil
import zipfile

import pytest

from tests.support import files_in, grader, write, write_zip

RUBRIC = """
    seed: 1
    cases: 3
    questions:
      f: {points: 1, args: {x: float}}
      report: {points: 5, manual: true}
"""
RIGHT = "def f(x): return 2 * x"
TYPED = "student,question,mark\nsample-a,report,4\n"


@pytest.fixture(autouse=True)
def assignment(course):
    course.set(RUBRIC, {"f.py": RIGHT})
    for student in ("sample-a", "sample-b"):
        course.submit(student, {"f.py": RIGHT})


def run_grade(course, *options):
    return grader("grade", course.rubric, course.submissions, "--out", course.out, "--jobs", 1, *options)


def test_a_persons_files_stay_among_the_results(course):
    course.grade()
    names = ["students/notes.pdf", "students/extra.html", "similar/pair-notes.html", "findings/notes.json"]
    names += ["suite/test.suite", ".video.partial", "students/.video.partial", f"mine/.{'a' * 32}.partial"]
    mine = {name: name.encode() for name in names}
    mine["suite/backup.suite"] = (course.out / "suite/f.suite").read_bytes()
    mine["students/sample-b-appeal.html"] = (course.out / "students/sample-b.html").read_bytes()
    crashed = f"students/.{'a' * 32}.partial"
    write(course.out, mine | {crashed: "half"})
    (course.submissions / "sample-b.zip").unlink()
    course.grade()
    assert {name: (course.out / name).read_bytes() for name in mine} == mine
    assert not any((course.out / name).exists() for name in (crashed, "students/sample-b.html", "kept"))


@pytest.mark.parametrize("name", ["grades.csv", "results.json", "index.html", "students/sample-a.html"])
def test_each_edit_to_a_file_of_ours_is_kept(course, name):
    course.grade()
    path, kept = course.out / name, course.out / "kept" / name
    original = path.read_bytes()
    edits = {kept: b"first", kept.with_stem(f"{kept.stem} (2)"): b"second"}
    for place, word in edits.items():
        path.write_bytes(original.replace(b"sample-a", word))
        assert f"It is kept as {place}" in run_grade(course).err
        assert path.read_bytes() == original
    for place, word in edits.items():
        assert place.read_bytes() == original.replace(b"sample-a", word)
    assert "kept" not in run_grade(course).err


def test_the_edited_page_of_a_student_who_left_stays(course):
    course.grade()
    page = course.out / "students/sample-b.html"
    page.write_bytes(page.read_bytes().replace(b"</body>", b"See me.</body>"))
    (course.submissions / "sample-b.zip").unlink()
    course.grade()
    assert b"See me." in page.read_bytes()


def test_links_and_what_they_lead_to_survive(course):
    course.grade()
    write(course.root, {"mine.txt": "mine", "web/about.html": "mine"})
    names = ["grades.csv", "index.html", "suite/f.suite"]
    for name in names:
        (course.out / name).unlink()
        (course.out / name).symlink_to(course.root / "mine.txt")
    shutil.rmtree(course.out / "students")
    (course.out / "students").symlink_to(course.root / "web")
    course.grade()
    assert all((course.out / "kept" / name).read_text() == "mine" for name in names)
    assert (course.root / "mine.txt").read_text() == "mine"
    assert sorted(files_in(course.root / "web")) == ["about.html", "sample-a.html", "sample-b.html"]


@pytest.mark.parametrize("name", [".lock", ".grader.json", "grades.csv", "similar/notes.txt"])
def test_a_folder_that_uses_one_of_our_names_is_refused(course, name):
    write(course.out, {name: "mine"})
    assert run_grade(course).status == 2
    assert [path.read_text() for path in course.out.rglob("*") if path.is_file()] == ["mine"]


@pytest.mark.parametrize("name", ["marks.csv", "students/marks.csv", "findings/marks.csv"])
def test_a_marks_file_among_the_results_is_applied_and_stays(course, name):
    course.grade()
    write(course.out, {name: TYPED})
    for _ in range(2):
        assert course.grade("--jobs", 1, "--marks", course.out / name)["sample-a"]["score"] == 5


@pytest.mark.parametrize(
    "name", ["", "grades.csv", "results.json", "index.html", ".lock", "students", "students/sample-a.html"]
)
def test_the_marks_file_cannot_take_a_name_of_ours(course, name):
    ran = run_grade(course, "--marks", course.out / name)
    assert ran.status == 2 and "cannot be the marks file" in ran.err
    assert not course.out.exists()


def test_a_file_of_another_kind_is_not_made_the_marks_file(course):
    write(course.root, {"book.csv": "id,name,score\nsample-a,Sample,3\n"})
    os.mkfifo(course.root / "pipe")
    before = files_in(course.root)
    for name in ("book.csv", "hw.yaml", "pipe", "reference"):
        assert run_grade(course, "--marks", course.root / name).status == 2
    assert files_in(course.root) == before and (course.root / "pipe").is_fifo()


@pytest.mark.parametrize(("command", "name"), [("kit", "hw.pyz"), ("gradescope", "download.zip")])
def test_only_an_unedited_kit_or_bundle_is_replaced(course, command, name):
    out = course.root / name

    def publish():
        return grader(command, course.rubric, "--out", out, "--jobs", 1)

    def assert_refused(message):
        before = out.read_bytes()
        ran = publish()
        assert ran.status == 2 and message in ran.err
        assert out.read_bytes() == before
        out.unlink()

    write_zip(out, {"__main__.py": "print(1)", "sample-a/f.py": RIGHT})
    assert_refused("grader did not write it")
    out.write_text("not a zip")
    assert_refused("grader did not write it")

    assert publish().status == 0
    first = out.read_bytes()
    course.set(RUBRIC.replace("points: 1", "points: 2"))
    assert publish().status == 0
    assert out.read_bytes() != first

    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("constraints.txt", "numpy==2.0")
    assert_refused("changed since grader wrote it (constraints.txt)")


@pytest.mark.parametrize("name", ["r/analysis.R", "r/conda-meta/history", "r/installed", "r.lock", "r"])
def test_no_runtime_is_installed_over_a_persons_files(course, monkeypatch, name):
    runtimes = course.root / "runtimes"
    write(runtimes, {name: "mine"})
    monkeypatch.setenv("GRADER_RUNTIMES", str(runtimes))
    monkeypatch.chdir(course.root)
    ran = grader("runtime", "install", "r")
    assert ran.status == 2 and "not a runtime that grader installed" in ran.err
    assert [path.read_text() for path in runtimes.rglob("*") if path.is_file()] == ["mine"]
