"""Times each kind of question in docs/how-to.md through `grade`, `check` and the kit, small and large."""

import dataclasses
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support import COMMAND, ROOT, write
from tests.tasks.how_to import examples, rubric_of

STUDENTS = 40
LARGER = {
    "A class": ("{n: 3..20, m: 1..5, d: 1..4}", "{n: 500..1000, m: 50..100, d: 10..20}"),
    "A function on tables": ("rows: 3..12", "rows: 5000..10000"),
    "A notebook's variables": ("rows: 5..20", "rows: 10000..20000"),
}


def seconds(*command):
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    return time.perf_counter() - start


def measure(example, work):
    rubric = work / "hw.yaml"
    rubric.write_text("reference: reference\n" + rubric_of([example]))
    write(work / "reference", example.solutions)
    for number in range(STUDENTS):
        # Copies of one file would be graded once.
        files = {name: f"{code}\nSAMPLE = {number}\n" for name, code in example.solutions.items()}
        write(work / "class" / f"sample-{number}", files)
    one = work / "class" / "sample-0"
    building = seconds(*COMMAND, "check", rubric, one)
    grading = seconds(*COMMAND, "grade", rubric, work / "class", "--out", work / "out")
    checking = seconds(*COMMAND, "check", rubric, one)
    seconds(*COMMAND, "kit", rubric, "--out", work / "kit.pyz")
    kit = seconds(sys.executable, work / "kit.pyz", one)
    print(f"| {example.title} | {building:.1f} | {grading:.1f} | {checking:.1f} | {kit:.1f} |", flush=True)


def with_larger_ones():
    for example in examples():
        yield example
        if example.title in LARGER:
            small, large = LARGER[example.title]
            assert small in example.questions
            questions = example.questions.replace(small, large)
            yield dataclasses.replace(example, title=f"{example.title}, large", questions=questions)


def main():
    print(f"| | First `check` | `grade` {STUDENTS} | `check` | The kit |")
    for example in with_larger_ones():
        if sys.argv[1:] and not any(word in example.title for word in sys.argv[1:]):
            continue
        with tempfile.TemporaryDirectory() as folder:
            os.environ["GRADER_CACHE"] = str(Path(folder) / "cache")
            measure(example, Path(folder))


if __name__ == "__main__":
    main()
