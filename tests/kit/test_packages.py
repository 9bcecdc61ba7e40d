"""A kit tells a student of a package that grading will not have."""

import pytest

from tests.support import write

RUBRIC = """
    file: hw
    cases: 5
    runtimes: [python3, r]
    packages: {python3: [promised.part]}
    questions: {f: {points: 1, args: {x: float}, returns: float}}
"""
PYTHON = {
    "hw.py": """
        '''
        import in_a_string
        '''
        import os, numpy as np, helpers  # import in_a_comment
        from lib.tools import nothing

        def unused():
            import yaml, promised, seaborn as sns, os.path, first_absent.part as part
            from google.colab import files
            from . import sibling

        def f(x): return 2 * x
    """,
    "helpers.py": "def unused(): from second_absent import a, b",
    "lib/tools.py": "nothing = None",
    "draft.py": "import never_run",
}
R = {
    "hw.R": """
        library(splines)  # library(inacomment)
        unused <- function(name) {
          library(name, character.only = TRUE)
          require("first.absent")
          stats::sd(secondabsent::g("library(inastring)"))
        }
        f <- function(x) 2 * x
    """
}


@pytest.mark.parametrize(
    ("files", "absent"), [(PYTHON, "first_absent, second_absent"), (R, "first.absent, secondabsent")]
)
def test_it_is_a_note_and_costs_nothing(make_kit, run_kit, files, absent):
    kit = make_kit(RUBRIC, {"hw.py": "def f(x): return 2 * x"})
    write(kit.parent / "work", files)
    ran = run_kit(kit, "work")
    assert f"Your code uses {absent}, which the course's computer does not have." in ran.out
    assert ran.status == 0
