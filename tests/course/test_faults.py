"""Interruptions, dead processes, a full disk, a busy machine, and a cluster."""

import contextlib
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import COMMAND, grade, grader, grader_process, read_students

RUBRIC = "questions: {f: {points: 1, cases: 5, args: {x: float}, returns: float}}"
RIGHT = "def f(x): return 2 * x"
STUDENTS = 12


@pytest.fixture
def course(course):
    course.set(RUBRIC, {"f.py": RIGHT})
    for number in range(STUDENTS):
        course.submit(f"s{number:02}", {"f.py": f"import time\ntime.sleep(0.2)\n{RIGHT} + {number % 2}"})
    return course


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def status(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return ["Z", "0"]


def name_of(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/comm").read_text().strip()
    return ""


def children(parent):
    return [int(pid) for pid in os.listdir("/proc") if pid.isdigit() and status(pid)[1] == str(parent)]


def descendants(parent):
    return [pid for child in children(parent) for pid in (child, *descendants(child))]


def done(course):
    return len(list(course.out.glob("findings/*.json")))


@contextlib.contextmanager
def under_way(course, *options):
    scratch = course.root / "scratch"
    scratch.mkdir()
    command = [*COMMAND, "grade", course.rubric, course.submissions, "--out", course.out, *map(str, options)]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            wait_for(lambda: done(course) >= 2)
            yield run
        finally:
            run.kill()


def assert_right_marks(students):
    assert [student["score"] for student in students.values()] == [1, 0] * (STUDENTS // 2)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_nothing_running_and_the_next_goes_on(course, stop, jobs):
    marks = course.root / "out-marks.csv"
    marks.write_text("student,question,mark\ns00,f,1\n")
    with under_way(course, "--jobs", jobs) as run:
        family = descendants(run.pid)
        run.send_signal(stop)
        assert "Traceback" not in run.communicate()[1]
    wait_for(lambda: all(status(pid)[0] == "Z" for pid in family))
    kept = done(course)
    assert kept < STUDENTS and not (course.out / "results.json").exists()
    scratch = course.root / "scratch"
    if stop == signal.SIGINT:
        assert run.returncode == 130 and not list(scratch.glob("grader-*"))
    words = ["grade", course.rubric, course.submissions, "--out", course.out, "--jobs", 1]
    ran = grader_process(*words, env=os.environ | {"TMPDIR": str(scratch)})
    assert not list(scratch.glob("grader-*"))
    assert f"{STUDENTS - kept} examined now" in ran.out
    assert_right_marks(read_students(course.out))
    assert "s00,f,1" in marks.read_text()


def test_a_worker_that_replaced_itself_from_a_thread_dies_with_the_grader(course):
    course.set(RUBRIC + "\nlimits: {cpu: 600, total_cpu: 600}")
    replace = "threading.Thread(target=os.execv, args=('/bin/sleep', ['sleep', '600'])).start()"
    course.submit("s02", {"f.py": f"import os, threading, time\n{replace}\ntime.sleep(600)"})

    def sleepers(run):
        return [pid for pid in descendants(run.pid) if name_of(pid) == "sleep"]

    # Unconfined, since only then can Python code replace itself at all.
    with under_way(course, "--jobs", 1, "--unconfined") as run:
        (sleeper,) = wait_for(lambda: sleepers(run))
    wait_for(lambda: status(sleeper)[0] == "Z")


def test_a_grading_process_that_is_killed_stops_the_run_with_the_cause(course):
    with under_way(course, "--jobs", 2) as run:
        os.kill(wait_for(lambda: [pid for pid in children(run.pid) if children(pid)])[0], signal.SIGKILL)
        assert "A grading process was killed" in run.communicate()[1]
    assert run.returncode == 2 and not list((course.root / "scratch").glob("grader-*"))


def test_a_dead_fork_server_costs_nobody_a_mark(course):
    with under_way(course, "--jobs", 1) as run:
        os.kill(wait_for(lambda: [pid for pid in children(run.pid) if children(pid)])[0], signal.SIGKILL)
        assert run.wait() == 0
    assert_right_marks(read_students(course.out))


def test_a_worker_killed_from_outside_costs_nobody_a_mark(course):
    with under_way(course, "--jobs", 1) as run:
        for _ in range(2):  # one of two students in a row is right
            before = done(course)
            with contextlib.suppress(ProcessLookupError):
                os.kill(wait_for(lambda: descendants(run.pid)[1:])[0], signal.SIGKILL)
            wait_for(lambda: done(course) > before)  # noqa: B023
        assert run.wait() == 0
    assert_right_marks(read_students(course.out))


def test_a_second_run_on_the_same_folder_is_turned_away(course):
    with under_way(course, "--jobs", 1) as run:
        run.send_signal(signal.SIGSTOP)
        ran = grader("grade", course.rubric, course.submissions, "--out", course.out)
        run.send_signal(signal.SIGCONT)
        assert ran.status == 2 and "Another run" in ran.err
        assert run.wait() == 0
    assert_right_marks(read_students(course.out))


def test_a_write_that_fails_leaves_the_old_results_whole(course):
    course.grade("--jobs", 2)
    before = (course.out / "results.json").read_bytes()
    course.rubric.write_text(course.rubric.read_text().replace("points: 1", "points: 2"))
    words = ["grade", course.rubric, course.submissions, "--out", course.out]
    ran = grader_process(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
    assert ran.status == 2 and "disk" in ran.err and "Traceback" not in ran.err
    assert (course.out / "results.json").read_bytes() == before
    assert not list(course.out.rglob("*.partial"))
    assert course.grade()["s00"]["score"] == 2


@pytest.mark.parametrize("work", ["spin()", "ThreadPoolExecutor().submit(spin).result()"])
def test_waiting_for_a_core_is_not_counted_against_a_student(course, work):
    course.set(RUBRIC + "\nlimits: {cpu: 0.4}")
    for path in course.submissions.iterdir():
        path.unlink()
    imports = "import time\nfrom concurrent.futures import ThreadPoolExecutor"
    code = f"{imports}\ndef spin():\n    while time.process_time() < 0.2: pass\n{work}\n{RIGHT}"
    course.submit("slow", {"f.py": code})
    course.grade()
    course.submit("slow", {"f.py": code.replace("0.2", "0.21")})
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    # Sessions of their own, as workers have, so that the scheduler gives each an equal share.
    hogs = [
        subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True) for _ in range(4)
    ]
    try:
        assert course.grade()["slow"]["score"] == 1
    finally:
        os.sched_setaffinity(0, cores)
        for hog in hogs:
            hog.kill()
            hog.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_marks(course, tmp_path):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path
    ) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, 120)
            with under_way(course, "--scheduler", cluster.scheduler_address) as run:
                wait_for(lambda: children(workers[0].pid))
                workers[0].kill()
                assert run.wait() == 0, run.stderr.read()
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert read_students(course.out) == grade(
        course.rubric, course.submissions, tmp_path / "local", "--jobs", 2, slips=True
    )
