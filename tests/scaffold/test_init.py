import json
import os
import subprocess
import sys
import zipfile

import jsonschema
import pytest
import yaml

from tests.support import ROOT, files_in, grade, grader, grader_process


def rubric_in(folder):
    return yaml.safe_load((folder / "rubrics" / "warmup.yaml").read_text())


def test_a_course_made_from_the_wheel_grades_at_once(tmp_path, run_kit):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "reference/" in name]
        wheel.extractall(tmp_path / "site")
    installed = {"cwd": tmp_path / "site", "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    course = tmp_path / "my course"
    rubric, kit = course / "rubrics" / "warmup.yaml", tmp_path / "warmup.pyz"
    assert grader_process("init", course, **installed).status == 0
    ran = grader("verify", rubric, "--seeds", 1, "--jobs", 1)
    assert ran.status == 0, ran.out
    students = grade(rubric, course / "submissions" / "warmup", course / "results", "--jobs", 1, slips=True)
    assert sorted(student["score"] for student in students.values()) == [7.6, 8.4, 10]
    assert grader_process("kit", rubric, "--out", kit, "--jobs", 1, **installed).status == 0
    assert run_kit(kit, course / "submissions" / "warmup" / "sample-right").status == 0


def test_each_course_has_its_own_seed_and_the_schema(tmp_path):
    for name in "ab":
        assert grader("init", tmp_path / name).status == 0
    assert rubric_in(tmp_path / "a")["seed"] != rubric_in(tmp_path / "b")["seed"]
    rubrics = tmp_path / "a" / "rubrics"
    schema = (rubrics / "warmup.yaml").read_text().splitlines()[0].partition("$schema=")[2]
    jsonschema.validate(rubric_in(tmp_path / "a"), json.loads((rubrics / schema).read_text()))


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "rubric.schema.json").write_text("mine")
    ran = grader("init", tmp_path)
    assert (ran.status, "already holds rubric.schema.json" in ran.err) == (2, True)
    assert files_in(tmp_path) == {"rubric.schema.json": b"mine"}
    assert not (tmp_path / "rubrics").exists()


@pytest.mark.parametrize(
    "make", [lambda path: path.write_text("mine"), lambda path: path.symlink_to("absent")]
)
def test_nothing_is_written_if_a_folders_name_is_taken(tmp_path, make):
    make(tmp_path / "submissions")
    ran = grader("init", tmp_path)
    assert ran.status == 2 and "already holds submissions" in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["submissions"]
