"""A course that writes no Python: the reference is MATLAB too."""

from tests.support import grader

RUBRIC = """
runtimes: [octave]
file: tools
cases: 20
limits: {cpu: 1}
questions:
  nearest:
    points: 4
    sizes: {n: 2..6}
    args: {x: "float[n]", target: float}
    returns: {position: index, gap: float}
    unchanged: [x]
    ban: [sort]
    variants:
      - {solution: mistakes/squared, credit: 0.75, note: The gap is not squared.}
  without_nearest:
    points: 2
    sizes: {n: 2..6}
    args: {x: "float[n]", target: float}
    returns: float[n - 1]
    uses: [nearest]
"""
NEAREST = "function [k, gap] = nearest(x, target)\n[gap, k] = min({}(x - target));\nend\n"
WITHOUT = "function x = without_nearest(x, target)\n[k, ~] = nearest(x, target);\nx(k) = [];\nend\n"
RIGHT = NEAREST.format("abs") + WITHOUT
SQUARED = "function [k, gap] = nearest(x, target)\n[gap, k] = min((x - target) .^ 2);\nend\n"


def test_a_matlab_reference_with_a_variant_and_follow_through(course):
    course.set(RUBRIC, {"tools.m": RIGHT, "mistakes/squared.m": SQUARED})
    course.submit("right", {"tools.m": "x = 1;\n" + RIGHT})
    course.submit("apart", {"nearest.m": NEAREST.format("abs"), "without_nearest.m": WITHOUT})
    course.submit("apart-wrong", {"nearest.m": NEAREST.format("-abs"), "without_nearest.m": WITHOUT})
    course.submit("squared", {"tools.m": SQUARED + WITHOUT})
    course.submit("banned", {"tools.m": RIGHT.replace("[gap, k] =", "sort(x); [gap, k] =")})
    course.submit("endless", {"tools.m": RIGHT.replace("x(k) = [];", "while true, end")})
    stolen = f"x = fileread('{course.root / 'reference' / 'tools.m'}');"
    course.submit("reads", {"tools.m": RIGHT.replace("[k, ~] =", f"y = x; {stolen} x = y; [k, ~] =")})
    students = course.grade()
    scores = {name: [mark["score"] for mark in each["questions"].values()] for name, each in students.items()}
    assert scores == {
        "right": [4, 2],
        "apart": [4, 2],
        "apart-wrong": [0, 2],
        "squared": [3, 2],
        "banned": [0, 2],
        "endless": [4, 0],
        "reads": [4, 0],
    }
    assert "nearest([" in students["squared"]["questions"]["nearest"]["feedback"]
    assert students["endless"]["questions"]["without_nearest"]["verdict"] == "timeout"
    ran = grader("verify", course.rubric, "--seeds", 1, "--jobs", 1)
    assert ran.status == 0, ran.out
