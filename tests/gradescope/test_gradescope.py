"""Lays out Gradescope's folders and runs the bundle's two scripts, with no Landlock."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.support import Course, grader, write

RUBRIC = """
    file: hw
    cases: 15
    limits: {cpu: 30}
    late: {deadline: "2024-03-05T23:59:59Z", timezone: Europe/London, per_day: 1}
    questions:
      double: {points: 2, args: {x: "float[2]"}}
      quadruple: {points: 3, args: {x: "float[2]"}, uses: [double]}
      surprise: {points: 4, hidden: true, args: {x: "float[2]"}}
      essay: {points: 5, manual: true}
"""
RIGHT = (
    "def double(x): return 2 * x\ndef quadruple(x): return double(double(x))\ndef surprise(x): return -x\n"
)
IN_TIME = "2024-03-05T15:59:00.365935-08:00"


class Container:
    def __init__(self, folder):
        self.root = folder / "autograder"
        self.results = self.root / "results" / "results.json"
        self.settings = os.environ | {
            "AUTOGRADER_ROOT": str(self.root),
            "AUTOGRADER_TOOLS": str(folder / "tools"),
            "GRADER_LANDLOCK": "off",
        }
        self.settings.pop("PYTHONPATH", None)

    def run(self, *command, **settings):
        return subprocess.run(
            command, cwd=self.root, env=self.settings | settings, capture_output=True, text=True
        )

    def submit(self, code, created_at=IN_TIME, **settings):
        """Each container starts with the modes that Gradescope gives, not those of the last run."""
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        write(
            self.root,
            {"submission/hw.py": code, "submission_metadata.json": json.dumps({"created_at": created_at})},
        )
        for path in (self.root, *self.root.iterdir()):
            path.chmod(0o755)
        self.last = self.run("./run_autograder", **settings)
        results = json.loads(self.results.read_text())
        return results | {"tests": {test["name"]: test for test in results.get("tests", [])}}


@pytest.fixture(scope="module")
def container():
    if os.geteuid():
        pytest.skip("Gradescope runs as root, and only root can give student code another user id")
    if subprocess.run("/usr/bin/python3 -c 'import ensurepip'", shell=True, capture_output=True).returncode:
        pytest.skip("setup.sh would install python3-venv on this machine")
    # Not pytest's own temporary folder, which other users cannot enter.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        course, container = Course(folder), Container(folder)
        course.set(RUBRIC, {"hw.py": RIGHT})
        ran = grader("gradescope", course.rubric, "--out", folder / "bundle.zip", "--jobs", 1)
        assert "Set the autograder's points to 9." in ran.out, ran.err
        with zipfile.ZipFile(folder / "bundle.zip") as bundle:
            bundle.extractall(container.root / "source")
        shutil.copy(container.root / "source" / "run_autograder", container.root)
        done = container.run("bash", "source/setup.sh", PIP_COMPILE="false")
        if "No matching distribution found for numpy" in done.stderr:
            pytest.skip("setup.sh needs a package index")
        assert done.stdout.endswith("The reference earns full marks.\n"), done.stderr
        yield container


def visible(results):
    return {name: test for name, test in results["tests"].items() if test["visibility"] == "visible"}


def test_a_right_submission(container):
    results = container.submit(RIGHT)
    assert (container.last.returncode, results["score"], results["output_format"]) == (0, 9, "text")
    assert {test["status"] for test in results["tests"].values()} == {"passed"}
    assert [results["tests"][name].get("score") for name in ("double", "surprise", "essay")] == [2, 4, None]
    assert not [test for test in visible(results).values() if "score" in test or "surprise" in str(test)]


def test_students_see_only_public_cases_and_grading_follows_through(container):
    code = RIGHT.replace("return 2 * x", "return x + (x if x.round(2).tolist() == x.tolist() else 1)")
    results = container.submit(code)
    tests = results["tests"]
    assert [tests[name]["score"] for name in ("double", "quadruple")] == [0, 3]
    assert tests["double"]["visibility"] == "after_published"
    public_call, secret_call = (
        tests[name]["output"].split("\n")[1] for name in ("double: public cases", "double")
    )
    assert public_call.startswith("double(") and secret_call.startswith("double(")
    assert secret_call not in str(visible(results))


def test_a_slips_line_is_told_with_the_marks_and_its_cure_never(container):
    results = container.submit(RIGHT.replace("return 2 * x", "return 3 * x"))
    assert "One change on line" in results["tests"]["double"]["output"]
    assert "One change" not in str(visible(results)) and "2 * x" not in str(results)


def test_student_code_cannot_reach_the_secrets_or_the_results(container):
    names = ["source/secret/assignment.pickle", "source/secret/0.suite", "results/results.json"]
    paths = [str(container.root / name) for name in [*names, "submission_metadata.json", "run_autograder"]]
    code = f"""
        import os

        def double(x):
            refused = 0
            for path in {paths}:
                for mode in ("rb", "ab"):
                    try:
                        open(path, mode).close()
                    except PermissionError:
                        refused += 1
            raise ValueError(f"refused {{refused}}, root {{os.getuid() == 0}}")
    """
    results = container.submit(code)
    assert all(map(os.path.exists, paths))
    assert results["score"] == 0
    for name in ("double", "double: public cases"):
        assert "refused 10, root False" in results["tests"][name]["output"]


def test_memory_is_capped(container):
    results = container.submit(RIGHT.replace("return -x", "return bytearray(500 << 20)"))
    assert "more than 384 MB" in results["tests"]["surprise"]["output"]
    assert results["score"] == 5


@pytest.mark.parametrize(("created_at", "score"), [("2024-03-07T00:00:01Z", 7), (None, 9)])
def test_lateness_comes_from_the_metadata(container, created_at, score):
    assert container.submit(RIGHT, created_at)["score"] == score
    assert ("time is not known" in container.last.stdout) == (created_at is None)


def test_running_out_of_time_keeps_the_marks_so_far_and_gives_no_zero(container):
    results = container.submit(
        RIGHT.replace("return -x", "__import__('time').sleep(99)"), AUTOGRADER_SECONDS="8"
    )
    assert results["score"] == 5
    assert "score" not in results["tests"]["surprise"]
    assert "leaves out 4 point(s)" in results["tests"]["NOT FINAL: a person must finish this mark"]["output"]


def test_there_is_a_valid_result_even_if_python_never_starts(container):
    results = container.submit(RIGHT, AUTOGRADER_TOOLS=str(container.root / "absent"))
    assert (results["score"], "not your mark" in results["output"]) == (0, True)


def test_the_bundle_installs_what_the_rubric_needs(course):
    rubric = """
        runtimes: [python3, r]
        cases: 5
        packages: {python3: [sklearn.tree], r: [rpart]}
        questions: {f: {points: 1, args: {x: float}}}
    """
    course.set(rubric, {"f.py": "import yaml\ndef f(x): return x"})
    assert grader("gradescope", course.rubric, "--out", course.root / "a.zip", "--jobs", 1).status == 0
    with zipfile.ZipFile(course.root / "a.zip") as bundle:
        assert {b"scikit-learn", b"PyYAML", b"py-rattler"} <= set(bundle.read("requirements.txt").split())
        for name in ("setup.sh", "run_autograder"):
            assert bundle.read(name).startswith(b"#!") and b"\r" not in bundle.read(name)
            assert bundle.getinfo(name).external_attr >> 16 & 0o100
