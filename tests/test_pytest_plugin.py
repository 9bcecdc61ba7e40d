import os
import runpy
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support import ROOT, write

RUBRIC = """
    file: hw
    cases: 10
    limits: {cpu: 600, total_cpu: 600}
    submission: {flat: {penalty: 0.5}}
    questions:
      double: {points: 2, args: {x: float}}
      negate: {points: 1, args: {x: float}}
      essay: {points: 5, manual: true}
"""
RIGHT = "def double(x): return 2 * x\ndef negate(x): return -x\n"


OURS = ["--rubric", "hw.yaml", "--submission", "work"]
OWN_OPTIONS = """
    def pytest_addoption(parser):
        parser.addoption("--submission", default="none")
        parser.addoption("--rubric", default="none")
"""
SEES_OWN_OPTIONS = """
    def test_options(request):
        print("sees", request.config.getoption("submission"), request.config.getoption("--rubric"))
"""


def run_pytest(course, *words, path=()):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *words]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [*path, ROOT]))}
    return subprocess.run(
        command, cwd=course.root, env=environment, capture_output=True, text=True, timeout=300
    )


@pytest.fixture(autouse=True)
def assignment(course):
    course.set(RUBRIC, {"hw.py": RIGHT})


def test_each_question_is_a_test_with_our_feedback(course):
    write(course.root, {"work/inner/hw.py": RIGHT.replace("-x", "x"), "work/test_own.py": "raise SystemExit"})
    done = run_pytest(course, "--rubric", "hw.yaml", "--submission", "work", "--junitxml", "junit.xml")
    assert done.returncode == 1
    cases = {case.get("name"): case for case in ElementTree.parse(course.root / "junit.xml").iter("testcase")}
    outcomes = {name: [part.tag for part in case if part.tag != "properties"] for name, case in cases.items()}
    assert outcomes == {
        "double": [],
        "negate": ["failure"],
        "essay": ["skipped"],
        "submission-rules": ["failure"],
    }
    assert cases["negate"].find("failure").text.startswith("0 / 1   wrong on")
    assert cases["submission-rules"].find("failure").text.startswith("flat  -0.5")


@pytest.mark.parametrize("selection", [["-k", "double or rules"], ["hw.yaml::double"]])
def test_only_the_selected_questions_run(course, selection):
    write(course.root, {"work/hw.py": RIGHT.replace("return -x", "__import__('time').sleep(500)")})
    done = run_pytest(course, "--rubric=hw.yaml", "--submission=work", *selection)
    assert done.returncode == 0, done.stdout
    assert " passed" in done.stdout


def test_a_bad_option_gives_a_message(course):
    done = run_pytest(course, "--rubric=hw.yaml", "--submission=absent")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert done.stderr.startswith("ERROR: absent does not exist")


def test_other_runs_load_nothing_heavy(course):
    test = """
        import sys

        def test_modules():
            assert sorted(m for m in sys.modules if m.startswith(("grader", "numpy"))) == ["grader", "grader.pytest_plugin"]
    """
    write(course.root, {"test_other.py": test})
    assert run_pytest(course).returncode == 0


@pytest.mark.parametrize(
    ("place", "words", "seen"),
    [
        ("conftest.py", [], "none none"),
        ("conftest.py", ["--submission", "work"], "work none"),
        ("conftest.py", OURS, "work hw.yaml"),
        ("tests/conftest.py", ["--submission=a", "--rubric=b"], "a b"),
        ("tests/conftest.py", ["--submission", ".", "--rubric", "hw.yaml"], ". hw.yaml"),
        ("part/conftest.py", [], "none none"),  # loaded only during collection
        ("part/conftest.py", ["--submission", "part", "--rubric", "strict"], "part strict"),
        ("theirs.py", ["-p", "theirs", *OURS], "work hw.yaml"),  # loaded before ours
    ],
)
def test_a_project_keeps_its_own_options(course, place, words, seen):
    write(course.root, {place: OWN_OPTIONS, "part/test_other.py": SEES_OWN_OPTIONS})
    done = run_pytest(course, "-s", "-W", "error", *words)
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"sees {seen}" in done.stdout and "1 passed" in done.stdout


def test_a_projects_option_may_be_of_another_kind(course):
    conftest = 'def pytest_addoption(parser): parser.addoption("--submission", action="store_true")'
    test = "def test_flag(request): assert request.config.option.submission is True"
    write(course.root, {"conftest.py": conftest, "test_other.py": test})
    assert run_pytest(course, "--submission").returncode == 0
    assert run_pytest(course, "--submission", "test_other.py").returncode == 0


def test_the_command_works_in_a_project_that_has_one_of_the_options(course):
    conftest = 'def pytest_addoption(parser): parser.addoption("--submission")'
    write(course.root, {"conftest.py": conftest, "work/hw.py": RIGHT})
    assert "3 passed, 1 skipped" in run_pytest(course, *OURS).stdout
    listed = run_pytest(course, "--help")
    assert listed.returncode == 0 and "each question of this rubric" in listed.stdout


@pytest.mark.parametrize("rubric", ["hw.yaml", "mistyped.yaml"])
def test_a_students_conftest_is_never_run(course, rubric):
    spy = f"open({str(course.root / 'ran')!r}, 'w')"
    write(course.root, {"work/hw.py": RIGHT, "work/conftest.py": spy, "work/tests/conftest.py": spy})
    done = run_pytest(course, "--rubric", rubric, "--submission", "work")
    assert (done.returncode == 0) == (rubric == "hw.yaml")
    assert not (course.root / "ran").exists()


def test_the_options_may_come_from_settings_and_work_with_xdist(course):
    write(course.root, {"work/hw.py": RIGHT, "pytest.ini": "[pytest]\naddopts = --rubric=hw.yaml"})
    assert "3 passed, 1 skipped" in run_pytest(course, "--submission=work", "-n", "1").stdout
    assert "Give both" in run_pytest(course).stderr


def test_an_old_pytest_runs_other_tests_and_a_rubric(course, tmp_path_factory):
    old = tmp_path_factory.mktemp("old")
    subprocess.run(
        [sys.executable, "-m", "pip", "-q", "install", "--target", old, "pytest==7.4.4"], check=True
    )
    write(course.root, {"test_other.py": "def test_sum(): assert 1 + 1 == 2", "work/hw.py": RIGHT})
    done = run_pytest(course, "-p", "no:xdist", "-p", "no:xdist.looponfail", path=[old])
    assert done.returncode == 0, done.stderr
    assert "pytest-7.4.4" in done.stdout and "grader-" in done.stdout
    done = run_pytest(course, "-p", "no:xdist", "-p", "no:xdist.looponfail", *OURS, path=[old])
    assert "3 passed, 1 skipped" in done.stdout


def test_a_counterexample_that_is_too_large_to_paste_comes_with_its_file(course, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(course.root))
    rubric = 'file: hw\ncases: 3\nquestions: {double: {points: 1, args: {x: "float[30, 20]"}}}'
    course.set(rubric, {"hw.py": RIGHT})
    write(course.root, {"work/hw.py": "def double(x): return 3 * x"})
    done = run_pytest(course, *OURS)
    (script,) = course.root.glob("counterexample-*/inputs_*.py")
    assert f"That file is {script}" in done.stdout
    assert runpy.run_path(str(script))["x"].shape == (30, 20)
