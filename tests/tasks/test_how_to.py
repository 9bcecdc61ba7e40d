"""The examples of docs/how-to.md, as one course."""

from tests.tasks.how_to import examples, rubric_of
from tests.tasks.support import graded

SLIPS = {
    "neighbours.py": ("argmin", "argmax"),
    "layers.py": ("x.T @ dout", "x.T @ dout / len(x)"),
    "window.py": ("[-self.size :]", "[: self.size]"),
    "scale.py": ("x.std()", "x.std(ddof=1)"),
    "impute.py": ('"median"', '"max"'),
    "report.py": (".sum()", ".mean()"),
    "longest.py": ("set(words)", "words"),
    "gate.py": ("self.linear(x))", "self.linear(x) * 2)"),
    "decay.py": ("falls", "rises"),
}


def test_each_solution_earns_its_points_and_a_slip_costs_only_its_own(course):
    solutions = {name: code for example in examples() for name, code in example.solutions.items()}
    slipped = {name: code.replace(*SLIPS[name]) for name, code in solutions.items()}
    students = graded(
        course, "cases: 12\n" + rubric_of(examples()), solutions, right=solutions, slipped=slipped
    )

    right = students["right"]["questions"]
    assert [name for name, mark in right.items() if mark["verdict"] != "correct"] == ["decay"]
    scores = {name: mark["score"] for name, mark in students["slipped"]["questions"].items() if mark["score"]}
    assert scores == {"backward": 1.5, "scale.range": 1, "best_region": 1}
    page = (course.out / "marking" / "decay.html").read_text("utf-8")
    assert "The loss falls" in page and "The loss rises" in page and page.count("<img") == 2
