"""The example of docs/generators.md, in each language."""

import re

import pytest

from tests.support import ROOT

BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / "generators.md").read_text("utf-8"), re.S))
SOLUTION = "def any_largest(x): return int(x.argmax())"


@pytest.mark.parametrize(("language", "suffix"), [("python", "py"), ("r", "R"), ("matlab", "m")])
def test_it_judges_python_students_in_its_own_conventions(course, language, suffix):
    course.set(BLOCKS["yaml"], {"hw.py": SOLUTION, f"staff.{suffix}": BLOCKS[language]})
    marks = course.marks(
        "hw.py",
        "any_largest",
        last="def any_largest(x): return len(x) - 1 - int(x[::-1].argmax())",
        least="def any_largest(x): return int(x.argmin())",
        beyond="def any_largest(x): return len(x)",
    )
    assert [marks[student]["score"] for student in ("last", "least", "beyond")] == [1, 0, 0]
    assert "is not the largest" in marks["least"]["feedback"]
    assert "there is no such place" in marks["beyond"]["feedback"]
