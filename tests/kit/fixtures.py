"""Fixtures for the tests that make a kit and run it as a student would."""

import os
import subprocess
import venv
from pathlib import Path

import numpy
import pytest

from tests.support import Ran, grader


@pytest.fixture(scope="session")
def student_python(tmp_path_factory):
    """A fresh virtual environment that holds only NumPy."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, symlinks=True)
    libraries = next(folder.glob("lib/*/site-packages"))
    for part in Path(numpy.__file__).parent.parent.glob("numpy*"):
        (libraries / part.name).symlink_to(part)
    return folder / "bin" / "python"


@pytest.fixture(scope="session")
def run_kit(student_python):
    def run(kit, *words, cwd=None, **settings):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run(
            [student_python, kit, *words],
            cwd=cwd or kit.parent,
            env=environment | {"PYTHONIOENCODING": "utf-8"} | settings,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in done.stderr
        return Ran(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def make_kit(course):
    def make(rubric, reference):
        course.set(rubric, reference)
        ran = grader("kit", course.rubric, "--out", course.root / "hw.pyz", "--jobs", 1)
        assert ran.status == 0, ran.err
        return course.root / "hw.pyz"

    return make
