"""A class and a program. `grader verify` on it takes a minute, and is run by benchmarks/commands.py."""

import yaml

from tests.support import ROOT, grade


def test_the_samples_earn_their_recorded_marks(tmp_path):
    students = grade(ROOT / "rubrics/trees.yaml", ROOT / "submissions/trees", tmp_path / "out", "--jobs", 1)
    recorded = yaml.safe_load((ROOT / "reference/trees/verify.yaml").read_text())["marks"]
    assert {name: student["score"] for name, student in students.items()} == recorded
    assert not any(student["review"] for student in students.values())
    assert "Graded with a right tree" in students["sample-too-deep"]["questions"]["train"]["feedback"]
    assert "must have the method" in students["sample-unfinished"]["questions"]["tree.deep"]["feedback"]
