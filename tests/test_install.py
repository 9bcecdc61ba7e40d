"""The same job from a wheel and from a git URL, outside the checkout, and as an ordinary user."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.support import ROOT, Course, read_students

PIP = [sys.executable, "-m", "pip", "-q"]
NOBODY = 65534


@pytest.fixture
def course():
    """In a folder that another user can enter."""
    with tempfile.TemporaryDirectory() as name:
        course = Course(Path(name))
        course.set(
            "questions: {f: {points: 1, cases: 5, args: {x: float}}}", {"f.py": "def f(x): return 2 * x"}
        )
        course.submit("right", {"f.py": "def f(x): return x + x"})
        course.submit("spy", {"f.py": f"exec(open({str(course.root / 'reference' / 'f.py')!r}).read())"})
        yield course


def grade_with(command, course, packages, **options):
    environment = {
        "PYTHONPATH": os.pathsep.join(map(str, packages)),
        "HOME": str(course.root),
        "PATH": os.defpath,
    }
    words = ["grade", course.rubric, course.submissions, "--out", course.out]
    subprocess.run([*command, *words], cwd=course.root, env=environment, check=True, **options)
    students = read_students(course.out)
    assert (students["right"]["score"], students["spy"]["score"]) == (1, 0)
    assert "PermissionError" in students["spy"]["questions"]["f"]["feedback"]


def test_the_wheel_holds_the_package_alone_and_grades_for_an_ordinary_user(course):
    subprocess.run([*PIP, "wheel", "--no-deps", "-w", course.root, ROOT], check=True)
    with zipfile.ZipFile(next(course.root.glob("*.whl"))) as wheel:
        assert all(name.startswith("grader") and "reference/" not in name for name in wheel.namelist())
        wheel.extractall(site := course.root / "site-packages")
    if os.geteuid():
        return grade_with([sys.executable, "-m", "grader"], course, [site])
    # Root's own Python may lie where nobody else can read it.
    name = f"python{sys.version_info.major}.{sys.version_info.minor}"
    python = shutil.which(name, path="/usr/local/bin:/usr/bin")
    if not python:
        pytest.skip(f"an ordinary user needs a {name} of the system's")
    unneeded = shutil.ignore_patterns(
        "scipy*", "pandas", "sklearn", "playwright", "mypy*", "rattler", "tests"
    )
    shutil.copytree(sysconfig.get_path("purelib"), site, dirs_exist_ok=True, ignore=unneeded)
    for path in (course.root, course.rubric, course.submissions):
        os.chown(path, NOBODY, NOBODY)
    grade_with([python, "-m", "grader"], course, [site], user=NOBODY, group=NOBODY, extra_groups=[])


def test_an_install_from_a_git_url_grades(course):
    site = course.root / "site-packages"
    subprocess.run([*PIP, "install", "--no-deps", "--target", site, f"git+{ROOT.as_uri()}"], check=True)
    grade_with([site / "bin" / "grader"], course, [site])
