"""Grades every solution of the corpus in every habit and form of handing in: python -m benchmarks.habits"""

import tempfile
from pathlib import Path

from grader.course.parallel import cores
from tests.quality.habits import HABITS
from tests.quality.wrapped import BUGS, moved_bugs, right_marks


def main():
    with tempfile.TemporaryDirectory() as right, tempfile.TemporaryDirectory() as wrong:
        marks = right_marks(Path(right), HABITS, jobs=cores())
        pairs = [(habit, bug) for habit in HABITS for bug in BUGS]
        moved, _ = moved_bugs(Path(wrong), pairs, jobs=cores())
    short = [name for name, mark in marks.items() if mark != 10]
    print(f"{len(HABITS)} habits and forms")
    print(f"of {len(marks)} right submissions, those that lost marks: {short or 'none'}")
    print(f"of {len(pairs)} bugs, those whose mark moved: {list(moved) or 'none'}")


if __name__ == "__main__":
    main()
