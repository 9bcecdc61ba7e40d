from tests.support import grader


def test_a_suite_that_a_constant_passes_stops_the_run(course):
    question = "{points: 1, args: {x: float}, returns: float, tolerance: {atol: 1}}"
    course.set(f"questions:\n  f: {question}", {"f.py": "import math\ndef f(x): return math.sin(x) / 10"})
    course.submit("sample", {"f.py": "def f(x): return 0.0"})
    ran = grader("grade", course.rubric, course.submissions, "--out", course.out, "--jobs", 1)
    assert ran.status != 0
    assert "constant" in ran.err
    assert not (course.out / "results.json").exists()
