"""The examples of docs/how-to.md, as one course."""

from tests.tasks.how_to import examples, rubric_of
from tests.tasks.support import graded

SOLUTIONS = {name: code for example in examples() for name, code in example.solutions.items()}
RUBRIC = "cases: 12\n" + rubric_of(examples())
SLIPS = {
    "neighbours.py": ("argmin", "argmax"),
    "layers.py": ("x.T @ dout", "x.T @ dout / len(x)"),
    "window.py": ("[-self.size :]", "[: self.size]"),
    "scale.py": ("x.std()", "x.std(ddof=1)"),
    "impute.py": ('"median"', '"max"'),
    "report.py": (".sum()", ".mean()"),
    "longest.py": ("set(words)", "words"),
}


def test_each_solution_earns_its_points_and_a_slip_costs_only_its_own(course):
    assert SOLUTIONS.keys() == SLIPS.keys()
    slipped = {name: code.replace(*SLIPS[name]) for name, code in SOLUTIONS.items()}
    students = graded(course, RUBRIC, SOLUTIONS, right=SOLUTIONS, slipped=slipped)
    right = students["right"]["questions"]
    assert [name for name, mark in right.items() if mark["verdict"] != "correct"] == []
    scores = {name: mark["score"] for name, mark in students["slipped"]["questions"].items()}
    assert {name: score for name, score in scores.items() if score} == {
        "backward": 1.5,
        "scale.range": 1,
        "best_region": 1,
    }
