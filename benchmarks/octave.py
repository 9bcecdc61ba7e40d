"""CPU time to grade a right MATLAB file on `classifiers`: python -m benchmarks.octave [OCTAVE ...]"""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from grader.confinement import process
from grader.course.assignment import open_assignment
from grader.course.setup import Options, setup_for
from grader.course.suites import obtain_suites
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.languages.matlab.outline import function_texts
from grader.lms.download import open_download
from grader.marks.score import score

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "submissions" / "classifiers" / "k00000001.m"
REPEATS = 7


def cpu_seconds():
    return sum(os.times()[:4])  # with the workers that have ended


def grading_seconds(grading, folder):
    planner, times = Planner(grading), []
    for number in range(REPEATS):  # each differs, so that nothing is remembered from the one before
        (folder / f"k{number}.m").write_text(f"{SAMPLE.read_text()}% {number}\n")
    with open_download(folder) as download:
        for entry in download.entries:
            start = cpu_seconds()
            findings = findings_of(grading, planner.plan(entry.read()))
            times.append(cpu_seconds() - start)
            assert score(findings, grading.assignment.rubric).points_so_far == 90
    return median(times)


def own_seconds(grading, folder):
    """The same calls of the file's own text, in an Octave that has made them before."""
    octave, assignment, calls = grading.runtimes["octave"], grading.assignment, []
    for name, suite in assignment.suites.items():
        task = grading.judges(name, octave)[0].task
        outputs = ", ".join(task.question.returns)
        for case in suite.cases:
            values = ", ".join(map(octave.language.literal, task.arguments(case).values()))
            calls.append((f"c{len(calls)} = {{{values}}};", f"[{outputs}] = {name}(c{len(calls)}{{:}});"))
    for name, data in assignment.provided.items():
        (folder / name).write_bytes(data)
    for name, text in function_texts(SAMPLE.read_text()).items():
        (folder / f"{name}.m").write_text(text)
    settings, statements = map("\n".join, zip(*calls, strict=True))
    loop = f"for k = 1:{REPEATS}\nstart = cputime;\n{statements}\ndisp(cputime - start)\nend\n"
    (folder / "timed.m").write_text(f"{settings}\n{loop}")
    command = [octave.interpreter, "--norc", "--quiet", "timed.m"]
    printed = subprocess.run(
        command, cwd=folder, env=process.environment(**octave.settings), capture_output=True
    )
    return median(map(float, printed.stdout.split())), len(calls)


def main(interpreter):
    with open_assignment(ROOT / "rubrics" / "classifiers.yaml") as loaded:
        setup = setup_for(loaded, Options(interpreter=interpreter), secrets=())
    with contextlib.closing(Grading(setup)) as grading:
        obtain_suites(grading, 1)
        with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
            graded, (own, calls) = grading_seconds(grading, Path(first)), own_seconds(grading, Path(second))
        version = grading.runtimes["octave"].installation.version
    print(
        f"{version}: {graded:.2f} CPU s to grade; its own {calls} calls {own:.3f} s; ratio {graded / own:.1f}"
    )


if __name__ == "__main__":
    for path in sys.argv[1:] or [None]:
        main(path)
