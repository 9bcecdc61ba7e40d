"""The boosting kit, as a student runs it."""

import re
import subprocess
import sys
import venv
import zipfile

import pytest

from grader.course.assignment import open_assignment
from grader.kit.package import PUBLIC, unpack
from tests.support import BOOSTING, ROOT, files_in, grade, grader, write

CLASS = ROOT / "submissions" / "boosting"
RIGHT = files_in(ROOT / "submissions" / "sources" / "boosting" / "sample-loops")


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    path = tmp_path_factory.mktemp("kit") / "hw5.pyz"
    assert grader("kit", BOOSTING, "--out", path, "--jobs", 1).status == 0
    return path


def test_it_agrees_with_grading_on_the_whole_class(kit, run_kit, tmp_path):
    students = grade(BOOSTING, CLASS, tmp_path / "out", "--jobs", 1)
    assert len(students) > 10
    for name, student in students.items():
        ran = run_kit(kit, CLASS / f"{name}.zip")
        wrong = [q["id"] for q in student["questions"].values() if q["verdict"] != "correct"]
        assert re.findall(r"^✗ (\w+)", ran.out, re.M) == wrong, name
        assert re.findall(r"^- (\S+)", ran.out, re.M) == [p["rule"] for p in student["penalties"]], name
        assert ran.status == bool(wrong or student["penalties"]), name


def test_it_holds_nothing_of_the_reference(kit):
    with zipfile.ZipFile(kit) as archive, open_assignment(BOOSTING) as loaded:
        names, package = archive.namelist(), unpack(archive.read, PUBLIC)
        everything = b"".join(map(archive.read, names))
    secret = loaded.assignment
    sources = [data for name, data in secret.reference.items() if name not in secret.provided]
    sources += [data for files in secret.variants.values() for data in files.values()]
    handed_out = b"".join(secret.provided.values())
    lines = {line.strip() for data in sources for line in data.splitlines() if len(line.strip()) > 30}
    assert len(lines) > 10
    assert not [line for line in lines if line in everything and line not in handed_out]
    for word in (*secret.variants, str(secret.rubric.seed), str(ROOT), sys.prefix):
        assert word.encode() not in everything
    assert package.assignment.rubric.seed is None
    assert not [name for name in names if name.endswith((".pyc", ".so")) or "generate/" in name]
    assert {"charset_normalizer/LICENSE", "platformdirs/LICENSE"} <= set(names)


def test_one_question_of_the_current_folder_on_a_plain_console_without_fork(kit, run_kit, tmp_path):
    work = tmp_path / "Zoë's work"
    write(
        work,
        RIGHT | {"adapred.py": "def run(*_):\n    raise ValueError('Zoë ✗')\n", "hw5.pyz": kit.read_bytes()},
    )
    before = files_in(work)
    ran = run_kit(work / "hw5.pyz", "--question", "adapred", PYTHONIOENCODING="ascii", GRADER_START="fresh")
    assert ran.status == 1
    assert ran.out.startswith("x adapred  0 / 1")
    assert r"Zo\xeb \u2717" in ran.out
    assert "adaboost" not in ran.out
    assert sorted(path.name for path in work.iterdir()) == sorted(before)


def test_it_writes_the_flat_zip_and_never_replaces_one(kit, run_kit, tmp_path):
    files = {f"hw5/{name}": data for name, data in RIGHT.items() if name != "adapred.py"}
    files |= {"hw5/AdaPred.py": b"from votes import run\n", "hw5/votes.py": RIGHT["adapred.py"]}
    write(tmp_path, files | {"hw5/diary.txt": "private", "hw5/linreg.py": "# a copy of ours"})
    ran = run_kit(kit, "--zip", "sample.zoe", cwd=tmp_path)
    assert ran.status == 0, ran.out
    assert "Left out: hw5/diary.txt" in ran.out
    with zipfile.ZipFile(tmp_path / "sample.zoe.zip") as archive:
        assert sorted(archive.namelist()) == sorted([*RIGHT, "votes.py"])
    (tmp_path / "mine.zip").write_bytes(b"my work")
    ran = run_kit(kit, "hw5", "--zip", "mine.zip", cwd=tmp_path)
    assert (ran.status, (tmp_path / "mine.zip").read_bytes()) == (2, b"my work")
    assert "already exists" in ran.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["absent.zip"], "absent.zip does not exist"),
        ([CLASS / "sample-loops.zip", "--zip", ""], "Give --zip a name"),
        (["-q", "adabost"], "adaboost"),
        (
            [CLASS / "sample-loops.zip", "--runtime", "python2.7", "--interpreter", "absent"],
            "Python 2.7 with NumPy",
        ),
    ],
)
def test_what_it_cannot_do_ends_with_a_cure(kit, run_kit, words, message):
    ran = run_kit(kit, *words)
    assert ran.status == 2
    assert message in ran.err
    assert "grader runtime" not in ran.err


def test_without_numpy_it_says_how_to_get_it(kit, tmp_path):
    venv.create(tmp_path, symlinks=True)
    done = subprocess.run([tmp_path / "bin" / "python", kit], capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.endswith("-m pip install numpy\n")


def test_out_cannot_replace_the_rubric(course):
    course.set("questions: {f: {points: 1, args: {x: int}}}", {"f.py": "def f(x): return x"})
    before = course.rubric.read_text()
    for command in ("kit", "gradescope"):
        assert grader(command, course.rubric, "--out", course.rubric).status == 2
    assert course.rubric.read_text() == before
