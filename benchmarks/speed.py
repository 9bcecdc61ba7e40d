"""Times `grader grade` on `boosting` beside its peers, and against the time of the students' own code."""

import argparse
import contextlib
import copy
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from benchmarks.classes import LIKE_THE_REFERENCE, QUESTIONS, UNUSUAL, write_class
from benchmarks.peers import Peers
from grader.course.assignment import open_assignment
from grader.course.parallel import cores
from grader.course.setup import Options, setup_for
from grader.course.suites import obtain_suites
from grader.evaluation.grading import Grading
from tests.support import BOOSTING, COMMAND, ROOT, read_students

# Prints the peak memory of the main process alone.
_MEASURED = """
import resource, sys
from grader.cli import main
status = main(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
sys.exit(status)
"""


def grade(submissions, jobs, again=False, slips=False):
    """Wall seconds and peak megabytes, on just that many cores. No peer looks for slips."""
    out = submissions.with_name(f"{submissions.name}-out")
    if not again:
        shutil.rmtree(out, ignore_errors=True)
    command = [COMMAND[0], "-c", _MEASURED, "grade", BOOSTING, submissions, "--out", out, "--jobs", str(jobs)]
    if not slips:
        command.append("--no-slips")
    allowed = sorted(os.sched_getaffinity(0))[:jobs]
    start = time.perf_counter()
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=True,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    return time.perf_counter() - start, int(done.stdout.split()[-1])


def own_calls(submissions, assignment):
    """Mean seconds that a student's functions take on the suite's inputs, in this warm process."""
    spent, zips = 0.0, sorted(submissions.glob("*.zip"))
    sys.path.insert(0, str(ROOT / "reference" / "boosting"))
    for path in zips:
        sys.path.insert(0, str(path))
        for question in QUESTIONS:
            calls = copy.deepcopy([list(case.args.values()) for case in assignment.suites[question].cases])
            with (
                zipfile.ZipFile(path) as archive,
                contextlib.redirect_stdout(io.StringIO()),
                contextlib.redirect_stderr(io.StringIO()),
            ):
                exec(archive.read(f"{question}.py"), module := {"__name__": question})
                start = time.perf_counter()
                for arguments in calls:
                    with contextlib.suppress(ZeroDivisionError):  # a resample that leaves no row out
                        module["run"](*arguments)
                spent += time.perf_counter() - start
        sys.path.pop(0)
    return spent / len(zips)


def beside_peers(peers, folder, label, options):
    zips, jobs = sorted(folder.glob("*.zip")), cores()
    ours = grade(folder, jobs)[0] / len(zips)
    full = sum(
        student["score"] == 10 for student in read_students(folder.with_name(f"{folder.name}-out")).values()
    )
    print(f"\n{label}: {len(zips)} submissions, {jobs} cores")
    print(f"  {'grader':24}{1 / ours:7.2f} a second            full marks: {full} of {len(zips)}")
    for peer, count in (
        ("gradescope-utils", len(zips)),
        ("Otter", options.sample),
        ("pytest with Hypothesis", options.sample),
    ):
        start = time.perf_counter()
        full = peers.grade(peer, zips[:count], jobs)
        theirs = (time.perf_counter() - start) / count
        print(f"  {peer:24}{1 / theirs:7.2f} a second  {theirs / ours:6.1f}x   full marks: {full} of {count}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", metavar="PYTHON", help="an interpreter that has the peers")
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--sample", type=int, default=30, help="submissions for the slow peers")
    options = parser.parse_args()
    size = options.size
    with (
        open_assignment(BOOSTING) as loaded,
        contextlib.closing(Grading(setup_for(loaded, Options()))) as grading,
    ):
        obtain_suites(grading, cores())
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        mixed, right = (
            write_class(root / "mixed", size),
            write_class(root / "right", size, 0, LIKE_THE_REFERENCE),
        )
        if options.peers:
            peers = Peers(options.peers, loaded.assignment, root / "peers")
            beside_peers(peers, mixed, "Mixed class", options)
            beside_peers(peers, right, "Right submissions", options)
        own, whole = own_calls(right, loaded.assignment) * 1000, grade(right, 1)[0] / size * 1000
        print(
            f"\nA right submission on one core: {whole:.0f} ms; own calls {own:.0f}, overhead {whole - own:.0f}"
        )
        unusual = grade(write_class(root / "unusual", size // 10, 0, UNUSUAL), 1)[0] / (size // 10) * 1000
        print(f"The whole distribution test adds {unusual - whole:.0f} ms")
        one, two = grade(mixed, 1)[0], grade(mixed, 2)[0]
        print(f"Mixed class: one core {one:.1f} s, two cores {two:.1f} s: {one / two:.2f}x")
        print(f"Regrading it unchanged: {grade(mixed, 2, again=True)[0]:.2f} s")
        print(f"Looking for its slips, on two cores: {grade(mixed, 2, again=True, slips=True)[0]:.1f} s")
        seconds, megabytes = grade(write_class(root / "large", 10 * size, seed=1), 2)
        print(
            f"{10 * size} submissions: {seconds:.1f} s, {seconds / two:.1f}x the time; main process {megabytes} MB"
        )


if __name__ == "__main__":
    main()
