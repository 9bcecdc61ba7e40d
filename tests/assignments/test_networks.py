"""A package of layers, a class with bans and a PyTorch module. `grader verify` on it is too slow for here."""

import subprocess
import sys
import zipfile

import yaml

from tests.support import ROOT, grade, grader

RUBRIC = ROOT / "rubrics/networks.yaml"
SAMPLES = ROOT / "submissions/networks"


def test_the_samples_earn_their_recorded_marks(tmp_path):
    students = grade(RUBRIC, SAMPLES, tmp_path / "out", "--jobs", 1)
    recorded = yaml.safe_load((ROOT / "reference/networks/verify.yaml").read_text())["marks"]
    assert {name: student["score"] for name, student in students.items()} == recorded
    assert not any(student["review"] for student in students.values())
    first_try = students["sample-first-try"]["questions"]
    assert "comprehension" in first_try["nearest"]["feedback"]
    assert "x = torch.tensor([[" in first_try["residual"]["feedback"]
    assert first_try["batchnorm.testing"]["score"] == 1


def test_the_kit_passes_right_work_and_holds_no_solution(tmp_path):
    kit = tmp_path / "networks.pyz"
    assert grader("kit", RUBRIC, "--out", kit, "--jobs", 1).status == 0
    with zipfile.ZipFile(kit) as archive:
        assert not any(b"self.outer(" in archive.read(name) for name in archive.namelist())
    done = subprocess.run(
        [sys.executable, kit, SAMPLES / "sample-nested.zip"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "residual" in done.stdout
