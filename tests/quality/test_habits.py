"""However work is handed in, a right solution keeps its marks and a bug loses what it would have lost.

These use few cases, and try each bug in a third of the habits. benchmarks/habits.py tries everything in full.
"""

import pytest

from tests.quality.habits import HABITS
from tests.quality.wrapped import BUGS, STYLES, moved_bugs, right_marks

CASES = 12


@pytest.mark.parametrize("part", range(2))
def test_every_right_solution_in_every_habit(tmp_path, part):
    marks = right_marks(tmp_path, HABITS, STYLES[part::2], CASES)
    assert len(marks) == len(HABITS) * len(STYLES[part::2])
    assert {name: mark for name, mark in marks.items() if mark != 10} == {}


def test_no_habit_moves_the_mark_of_a_bug(tmp_path):
    pairs = [(habit, bug) for number, bug in enumerate(BUGS) for habit in list(HABITS)[number % 3 :: 3]]
    moved, bare = moved_bugs(tmp_path, pairs, CASES)
    assert moved == {}
    assert [bug.stem for bug, mark in bare.items() if mark["score"] == mark["max_score"]] == []
