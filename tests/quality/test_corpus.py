"""The corpus was written by a model from the handout alone. benchmarks/quality.py runs it under 20 seeds."""

from statistics import median

from tests.quality.measure import measure
from tests.support import BOOSTING, grader


def test_marks_are_right_and_do_not_depend_on_the_seed():
    under_two_seeds = [measure(seed) for seed in (0, 1)]
    for measured in under_two_seeds:
        check_marks(measured)
    first, second = ({name: mark.score for name, mark in each.bugs.items()} for each in under_two_seeds)
    assert first == second


def check_marks(measured):
    assert len(measured.right) >= 12 and len(measured.bugs) >= 40
    assert {name: (r.score, r.review) for name, r in measured.right.items()} == dict.fromkeys(
        measured.right, (10, [])
    )
    assert [name for name, mark in measured.bugs.items() if mark.score == mark.max_score] == []
    assert median(mark.failure.numbers for mark in measured.bugs.values()) <= 16


def test_the_rubric_verifies():
    ran = grader("verify", BOOSTING, "--seeds", 2, "--jobs", 1)
    assert ran.status == 0, ran.out
    assert "Equivalent: a mean has the sign of the sum." in ran.out
