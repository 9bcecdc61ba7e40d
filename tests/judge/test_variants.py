"""Which results count as a known mistake."""

RUBRIC = """
seed: 1
questions:
  f:
    points: 4
    args: {k: 1..36}
    returns: float
    variants: [{solution: unguarded, credit: 0.5, note: Guard the logarithm.}]
"""
# From 21 up the mistake breaks down, except that rounding saves it at 30.
REFERENCE = {
    "f.py": "def f(k): return float(min(k, 20))",
    "unguarded.py": "def f(k): return 18.7 if k == 30 else float('inf') if k > 20 else float(k)",
}


def test_a_mistake_that_breaks_down_may_differ_where_rounding_saved_it(course):
    course.set(RUBRIC, REFERENCE)
    marks = course.marks(
        "f.py",
        "f",
        unsaved="def f(k): return float('inf') if k > 20 else float(k)",
        and_another="def f(k): return float('inf') if k > 20 else float(k + (k == 7))",
    )
    assert {name: mark["score"] for name, mark in marks.items()} == {"unsaved": 2, "and_another": 0}
