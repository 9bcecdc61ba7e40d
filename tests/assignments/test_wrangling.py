"""A notebook and its R Markdown twin: variables on unseen data, functions on tables, a plot and a written answer."""

import pytest
import yaml

from grader.workers.catalogue import find_interpreter
from tests.support import ROOT, grade


@pytest.mark.skipif(not find_interpreter("r"), reason="R is missing: grader runtime install r")
def test_the_samples_earn_their_recorded_marks(tmp_path):
    out = tmp_path / "out"
    students = grade(ROOT / "rubrics/wrangling.yaml", ROOT / "submissions/wrangling", out, "--jobs", 1)
    recorded = yaml.safe_load((ROOT / "reference/wrangling/verify.yaml").read_text())["marks"]
    for name, student in students.items():  # the manual marks are still open
        assert sum(mark["score"] or 0 for mark in student["questions"].values()) == recorded.pop(name)
    assert not recorded
    assert not any(student["review"] for student in students.values())
    for name in ("sample-typed-in", "sample-r-typed-in"):
        assert "do not type it in" in students[name]["questions"]["by_station"]["feedback"]
    for name in ("sample-short-rides", "sample-r-missing-rows"):
        assert "Graded with a right clean" in students[name]["questions"]["member_share"]["feedback"]
    pages = {page.stem: page.read_text() for page in (out / "students").glob("*.html")}
    assert {name for name, page in pages.items() if "data:image/png" not in page} == {"sample-r-typed-in"}
    assert "never docked" in (out / "marking" / "comment.html").read_text()
