"""What the first release wrote must open, regrade and export in every later version."""

import csv
import json
import os
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from pydantic import TypeAdapter

from grader.course import format1
from grader.course.assignment import open_assignment
from grader.course.folder import ResultsFolder, read_results
from grader.files import digest
from grader.marks.findings import Tally
from grader.marks.score import score
from grader.oracles.distribution.building import DRAWS, TRIALS
from grader.suite import store
from tests.support import ROOT, files_in, grade, grader

SCORES = {
    "sample-late": [4, 2, 2, 2, 3.5],
    "sample-right": [4, 2, 2, 2, 5],
    "sample-wrong": [2, 0.5, 0, 0, None],
}
WRITTEN_AT = 1_710_000_000


@pytest.fixture(autouse=True)
def old_course(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests" / "data" / "format-1", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("results.zip") as archive:
        archive.extractall()
    for path in Path("results").rglob("*"):
        os.utime(path, (WRITTEN_AT, WRITTEN_AT))


def regrade(rubric="stats.yaml", *options):
    return grade(rubric, "download", Path("results"), "--jobs", 1, *options)


def exported():
    ran = grader("export", "results", "--gradebook", "gradebook.csv", "--out", "upload.csv")
    assert ran.status == 0, ran.err
    with open("upload.csv", encoding="utf-8", newline="") as file:
        return {row[2]: row[3] for row in list(csv.reader(file))[1:]}


def assert_holds(stored, opened):
    """A later version may add fields, but drops and changes none."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(value, opened[key])
    elif isinstance(stored, list):
        for value, other in zip(stored, opened, strict=True):
            assert_holds(value, other)
    else:
        assert opened == stored


def as_json(value):
    return TypeAdapter(type(value)).dump_python(value, mode="json")


def assignment():
    with open_assignment(Path("stats.yaml")) as loaded:
        return loaded.assignment


def open_suite(question):
    stored = store.read(Path(f"results/suite/{question}.suite").read_bytes())
    assert stored.format == 1
    return format1.opened(stored, assignment().rubric.questions[question])


def findings_file(student):
    return Path(f"results/findings/{digest(student)}.json")


def open_findings(student):
    return ResultsFolder(Path("results")).findings(student, assignment().rubric)


def test_the_results_open_whole():
    assert_holds(
        json.loads(Path("results/results.json").read_bytes()), as_json(read_results(Path("results")))
    )


@pytest.mark.parametrize("student", SCORES)
def test_the_findings_open_whole(student):
    stored = json.loads(findings_file(student).read_bytes())["findings"]
    findings = open_findings(student)
    keys = {name: finding.key for name, finding in findings.questions.items()}
    assert stored.pop("keys") == keys | {"": findings.rules.key}
    assert stored.pop("runtime") == findings.runtime
    opened = as_json(findings)
    for name, runs in stored.pop("questions").items():
        for run, opened_run in zip(runs, opened["questions"][name]["runs"], strict=True):
            assert run.pop("outputs").keys() == opened_run["tallies"].keys()
            assert len(run.pop("variants")) == len(opened_run["variants"])
            assert_holds(run, opened_run)
    assert_holds(stored, opened | opened["rules"])


def test_the_letters_of_the_findings_become_tallies():
    questions = open_findings("sample-wrong").questions
    (spread,), (divisor,) = questions["spread"].runs, questions["divisor"].runs
    assert spread.tallies == {"result": Tally(wrong=8, wrong_on_edges=4)}
    assert spread.variants == {0: {"result": Tally()}}
    assert divisor.tallies == {"result": Tally(wrong=7, wrong_on_edges=1)}
    path = findings_file("sample-wrong")
    path.write_text(path.read_text().replace("EEEEEEEe", ".sSdDxYN"))
    assert open_findings("sample-wrong").questions["divisor"].runs[0].tallies == {"result": Tally(2, 1, 4)}


def test_the_findings_give_the_marks_that_they_gave():
    rubric = assignment().rubric
    marks = {}
    for student in SCORES:
        marks[student] = [mark.score for mark in score(open_findings(student), rubric).questions]
    # These are before anything was typed, which SCORES are not.
    assert marks == {
        "sample-late": [4, 2, 2, 2, None],
        "sample-right": [4, 2, 2, 2, None],
        "sample-wrong": [2, 0, 0, 0, None],
    }


@pytest.mark.parametrize(
    ("old", "new"), [('"format":1', '"format":99'), ('"outputs"', '"lost"'), ('"..."', "3"), ("}}}", "")]
)
def test_findings_that_cannot_be_read_count_as_absent(old, new):
    path = findings_file("sample-right")
    assert open_findings("sample-right")
    path.write_text(path.read_text().replace(".............", "...").replace(old, new))
    assert open_findings("sample-right") is None


def test_the_suites_open_whole():
    spread, centre, roll, divisor = map(open_suite, ["spread", "centre", "roll", "divisor"])
    assert [len(suite.cases) for suite in (spread, centre, roll, divisor)] == [13, 8, 5, 8]
    for case in spread.cases:
        assert case.expected[0] == pytest.approx(np.var(case.args["x"], ddof=1))
        assert case.variants[0][0] == pytest.approx(np.var(case.args["x"]))
    for case in centre.cases:
        assert case.expected[0] == pytest.approx(case.args["x"] - case.args["x"].mean())
    assert (divisor.cases[-1].args, divisor.cases[-1].edge) == ({"n": 40}, True)
    assert [trial.facts[DRAWS].shape for trial in roll.groups[TRIALS]] == [(10_000, 1)] * 5


def test_the_results_export_as_they_are():
    assert exported() == {"sample-right": "15", "sample-late": "11", "sample-wrong": ""}


@pytest.mark.parametrize("keep_the_folder", [True, False])
def test_a_regrade_keeps_every_mark_and_comment(keep_the_folder):
    typed, suites = Path("results-marks.csv").read_bytes(), files_in(Path("results/suite"))
    if not keep_the_folder:
        shutil.rmtree("results")
    students = regrade()
    assert {name: [q["score"] for q in s["questions"].values()] for name, s in students.items()} == SCORES
    late = students["sample-late"]
    assert {penalty["rule"]: penalty["points"] for penalty in late["penalties"]} == {
        "misnamed": 0.5,
        "late": 2,
    }
    assert [student["needs_review"] for student in students.values()] == [False, False, True]
    for student, comment in [
        ("sample-late", "Right, but brief."),
        ("sample-right", "Très clair."),
        ("sample-wrong", "Half of the idea."),
        ("sample-wrong", "Come to the office hour."),
    ]:
        assert comment in Path(f"results/students/{student}.html").read_text("utf-8")
    assert Path("results-marks.csv").read_bytes() == typed
    assert not Path("results/kept").exists()
    if keep_the_folder:
        now = files_in(Path("results/suite"))
        # Format 1 kept too little of a random question's draws to judge them as a whole.
        assert [name for name in now | suites if now[name] != suites[name]] == ["roll.suite"]
    formats = {json.loads(findings_file(student).read_bytes())["format"] for student in SCORES}
    assert formats == {2}, "the work is examined again"
    assert exported() == {"sample-right": "15", "sample-late": "11", "sample-wrong": ""}


def test_a_row_typed_by_hand_is_still_tied_to_its_attempt():
    work = next(Path("download").glob("*sample-wrong*stats.py"))
    work.write_text(work.read_text() + "# handed in again\n")
    assert any("centre" in flag and "earlier attempt" in flag for flag in regrade()["sample-wrong"]["review"])


def test_edits_are_kept_and_a_student_who_left_is_removed():
    page, table = Path("results/students/sample-late.html"), Path("results/grades.csv")
    for path in (page, table):
        path.write_bytes(path.read_bytes().replace(b"Sample Late", b"Edited"))
    for path in Path("download").glob("*sample-wrong*"):
        path.unlink()
    rows = Path("results-marks.csv").read_bytes().splitlines(keepends=True)
    Path("results-marks.csv").write_bytes(b"".join(row for row in rows if b"sample-wrong" not in row))
    regrade()
    kept = {path.name: path.read_bytes() for path in Path("results/kept").rglob("*.*")}
    assert sorted(kept) == ["grades.csv", "sample-late.html"]
    assert all(b"Edited" in data for data in kept.values())
    assert sorted(files_in(Path("results/students"))) == ["sample-late.html", "sample-right.html"]


@pytest.mark.parametrize(
    "options", [["--out", "results"], ["--out", "other", "--marks", "results-marks.csv"]]
)
def test_they_are_refused_to_another_assignment_and_follow_a_renamed_one(options):
    Path("stats.yaml").rename("hw2.yaml")
    ran = grader("grade", "hw2.yaml", "download", *options)
    assert ran.status == 2 and "belongs to the assignment stats, not to hw2" in ran.err
    assert regrade("hw2.yaml", "--same-assignment")["sample-right"]["score"] == 15


def test_a_marks_file_without_its_folder_is_refused_for_other_work():
    shutil.rmtree("results")
    for work in Path("download").glob("*.py"):
        work.write_text("def spread(x): return 0\n")
    ran = grader("grade", "stats.yaml", "download", "--out", "results")
    assert ran.status == 2 and "none of its rows was made for these submissions" in ran.err


def test_an_interrupted_runs_folder_goes_on_only_with_its_own_questions():
    Path("results/results.json").unlink()
    Path("other.yaml").write_text(
        "reference: reference\nquestions: {f: {points: 1, call: stats.divisor, args: {n: int}}}"
    )
    ran = grader("grade", "other.yaml", "download", "--out", "results", "--marks", "other.csv")
    assert ran.status == 2 and "whose questions include centre" in ran.err
    assert regrade()["sample-right"]["score"] == 15
