"""Drives the real command on courses that tests lay out."""

import contextlib
import io
import json
import subprocess
import sys
import textwrap
import zipfile
from dataclasses import dataclass
from pathlib import Path

from grader.cli import main

ROOT = Path(__file__).parent.parent
BOOSTING = ROOT / "rubrics" / "boosting.yaml"
CORPUS = ROOT / "tests" / "quality" / "corpus"
COMMAND = [sys.executable, "-m", "grader"]


@dataclass
class Ran:
    status: int
    out: str
    err: str


def grader(*words):
    """Runs the command in this process, which spares its imports."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words])
    return Ran(status, out.getvalue(), err.getvalue())


def grader_process(*words, **options):
    done = subprocess.run([*COMMAND, *map(str, words)], capture_output=True, text=True, **options)
    return Ran(done.returncode, done.stdout, done.stderr)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        )


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(
                name, content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n")
            )


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def read_students(out):
    """Each student's record by id, with its questions by id too."""
    students = json.loads((out / "results.json").read_text())["students"]
    return {s["id"]: s | {"questions": {q["id"]: q for q in s["questions"]}} for s in students}


def grade(rubric, submissions, out, *options, slips=False):
    """Searching each wrong answer takes time, so only the tests that concern slips do it."""
    skipping = [] if slips else ["--no-slips"]
    ran = grader("grade", rubric, submissions, "--out", out, *options, *skipping)
    assert ran.status == 0, ran.err
    return read_students(out)


class Course:
    slips = False

    def __init__(self, root):
        self.root = root
        self.rubric, self.submissions, self.out = root / "hw.yaml", root / "submissions", root / "out"

    def set(self, rubric, reference=None):
        """The rubric needs no `reference` line."""
        self.rubric.write_text(textwrap.dedent(rubric).lstrip("\n") + "\nreference: reference\n")
        write(self.root / "reference", reference or {})

    def submit(self, student, files):
        write_zip(self.submissions / f"{student}.zip", files)

    def grade(self, *options):
        return grade(self.rubric, self.submissions, self.out, *(options or ("--jobs", 1)), slips=self.slips)

    def marks(self, file, question, **solutions):
        """Grades one file from each student, and gives each one's mark for the question."""
        for student, code in solutions.items():
            self.submit(student, {file: code})
        return {student: record["questions"][question] for student, record in self.grade().items()}
