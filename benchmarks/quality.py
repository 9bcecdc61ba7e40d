"""Grades the `boosting` corpus under many suite seeds: python -m benchmarks.quality [SEEDS]"""

import sys
from collections import Counter, defaultdict
from statistics import median

from grader.course.parallel import cores
from tests.quality.measure import measure


def main(seeds):
    wronged = Counter()
    missed = Counter()
    marks = defaultdict(Counter)
    sizes = defaultdict(list)
    for seed in range(seeds):
        measured = measure(seed, cores())
        for name, result in measured.right.items():
            if result.score != result.max_score:
                wronged[name] += 1
        for name, mark in measured.bugs.items():
            marks[name][mark.score] += 1
            if mark.score == mark.max_score:
                missed[name] += 1
            if mark.failure:
                sizes[mark.id].append(mark.failure.numbers)
    unsteady = {name: dict(counts) for name, counts in marks.items() if len(counts) > 1}
    every_size = [size for of_question in sizes.values() for size in of_question]
    print(f"{seeds} seeds, {len(measured.right)} right solutions, {len(measured.bugs)} bugs")
    print(f"right solutions that lost marks: {dict(wronged) or 'none'}")
    print(f"bugs that kept full marks: {dict(missed) or 'none'}")
    print(f"bugs whose mark depends on the seed: {unsteady or 'none'}")
    print(f"median numbers in a counterexample: {median(every_size):g}")
    for question, of_question in sizes.items():
        print(f"    {question}: {median(of_question):g}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
