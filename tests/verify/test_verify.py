import pytest

from grader.workers.catalogue import find_interpreter
from tests.support import grader, write

RUBRIC = """
    cases: 20
    questions:
      cap:
        points: 1
        args: {x: "int in 0..LARGEST"}
        returns: int
        variants: [{solution: mistakes/uncapped, credit: 0.5}]
"""
REFERENCE = {
    "cap.py": "def cap(x):\n    if x > 7:\n        return 3\n    return x",
    "mistakes/uncapped.py": "def cap(x): return x",
}


def verify(course):
    return grader("verify", course.rubric, "--seeds", 2, "--jobs", 1)


def test_a_weak_rubric_shows_its_branch_its_survivors_and_its_variant(course):
    course.set(RUBRIC.replace("LARGEST", "5"), REFERENCE)
    ran = verify(course)
    assert ran.status == 1
    assert "FAULT cap: line 2 of the reference is never entered" in ran.out
    assert "- return 3\n        + return 4" in ran.out
    assert "FAULT cap: mistakes/uncapped earns 1 of the points, but its credit is 0.5" in ran.out


def test_a_strong_rubric_is_clean_until_a_sample_earns_other_marks(course):
    course.set(RUBRIC.replace("LARGEST", "12"), REFERENCE)
    course.submit("sample", {"cap.py": "def cap(x): return x"})
    write(course.root, {"reference/verify.yaml": "samples: ../submissions\nmarks: {sample: 0.5}"})
    assert verify(course).status == 0
    write(course.root, {"reference/verify.yaml": "samples: ../submissions\nmarks: {sample: 1}"})
    assert "FAULT sample earns 0.5, but verify.yaml records 1" in verify(course).out


def test_a_check_that_any_constant_passes_is_a_fault(course):
    course.set(
        "questions: {f: {points: 1, cases: 9, args: {x: float}, returns: float, check: checks.positive}}",
        {"f.py": "def f(x): return x * x + 1", "checks.py": "def positive(result): return result > 0"},
    )
    assert "FAULT f: a constant answer earns 1 of the points" in verify(course).out


CAPS = {
    "r": {
        "cap.R": """\
cap <- function(x) {
  if (x > 100) stop("decline")
  if (x > 7) {
    return(3)
  }
  x
}
"""
    },
    "octave": {
        "cap.m": """\
function x = cap(x)
  if x > 100, error('decline'); end
  if x > 7
    x = 3;
  end
end
"""
    },
}


@pytest.mark.parametrize(("runtime", "mutant"), [("r", "return(4)"), ("octave", "x = 4;")])
def test_a_reference_in_r_or_matlab_has_mutants(course, runtime, mutant):
    if not find_interpreter(runtime):
        pytest.skip(f"{runtime} is missing")
    rubric = (
        f"runtimes: [{runtime}]\nquestions: {{cap: {{points: 1, cases: 20, args: {{x: int in 0..LARGEST}}}}}}"
    )
    course.set(rubric.replace("LARGEST", "5"), CAPS[runtime])
    write(course.root, {"reference/verify.yaml": f"survivors: {{cap: {{'{mutant}': a reason}}}}"})
    ran = verify(course)
    assert "FAULT cap: a mutant of line 3 survives" in ran.out
    assert f"+ {mutant}\n        a reason" in ran.out
    assert "decline" not in ran.out
    course.set(rubric.replace("LARGEST", "12"), CAPS[runtime])
    ran = verify(course)
    assert ran.status == 0 and "cap: 7 of 7 mutants lose marks" in ran.out
