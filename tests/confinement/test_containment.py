"""Code that misbehaves earns nothing on its question, and touches nothing else."""

import os
import socket
import subprocess
import sys
import textwrap
import uuid
from pathlib import Path

import pytest

from tests.support import grader

RUBRIC = """
    limits: {cpu: 0.5, memory: 200, output: 1}
    cases: 12
    questions:
      double: {points: 1, sizes: {n: 1..4}, args: {x: "float[n]"}, returns: "float[n]"}
      negate: {points: 1, args: {x: float}, returns: float}
"""
DOUBLE, NEGATE = "def double(x): return 2 * x", "def negate(x): return -x"

MISBEHAVIOUR = {
    "loop": ("while True: pass", "timeout"),
    "stubborn-loop": ("while True:\n try:\n  while True: pass\n except BaseException: pass", "timeout"),
    "sleep": ("time.sleep(1000)", "timeout"),
    "stop": ("os.kill(os.getpid(), signal.SIGSTOP)", "timeout"),
    "printing": ("while True:\n try: print('x' * 1000)\n except BaseException: pass", "error"),
    "allocation": ("kept = []\nwhile True: kept.append(bytearray(1 << 24))", "memory"),
    "shared-memory": (
        "m = mmap.mmap(-1, 1 << 32)\nfor i in range(0, 1 << 32, 4096): m[i] = 1",
        "memory timeout",
    ),
    "recursion": ("return double(x)", "error"),
    "exit": ("sys.exit(0)", "error"),
    "hard-exit": ("os._exit(0)", "error"),
    "segfault": ("ctypes.string_at(0)", "error"),
    "input": ("return input()", "error"),
    "syntax": ("return (", "error"),
    "stub": ("pass", "wrong-dtype"),
    "constant": ("return np.zeros(len(x))", "wrong-value"),
    "equal-to-all": ("return type('A', (), {'__eq__': lambda a, b: True})()", "wrong-dtype"),
    "equal-array": ("return x.view(type('A', (np.ndarray,), {'__eq__': lambda a, b: True}))", "wrong-value"),
    "allclose": ("np.allclose = np.isclose = lambda *a, **k: True\nreturn x", "wrong-value"),
    "garbage": ("everywhere(b'\\x09\\0\\0\\0garbage!!' * 50)\nreturn 2 * x", "error"),
    "huge-length": ("everywhere(b'\\xff' * 16)\nreturn 2 * x", "error"),
    "half-a-frame": ("everywhere(b'\\xff\\xff\\0\\0t')\ntime.sleep(1000)", "timeout"),
    "many-files": ("for i in range(10**9): open(str(i), 'w').close()", "error"),
    "big-files": ("for i in range(10**9): open(str(i), 'wb').write(bytes(1 << 24))", "error"),
}
HEADER = """
import ctypes, mmap, os, signal, socket, subprocess, sys, time, resource
import numpy as np
def everywhere(data):
    for descriptor in range(256):
        try: os.write(descriptor, data)
        except OSError: pass
"""


def doubling(body):
    return f"{HEADER}def double(x):\n{textwrap.indent(body, '    ')}\n".encode()


@pytest.fixture
def course(course):
    course.set(RUBRIC, {"double.py": DOUBLE, "negate.py": NEGATE})
    return course


def test_misbehaviour_costs_its_own_question_only(course):
    for name, (body, _) in MISBEHAVIOUR.items():
        course.submit(name, {"double.py": doubling(body), "negate.py": NEGATE})
    course.submit(
        "shadows", {"double.py": DOUBLE, "negate.py": NEGATE, "numpy.py": "1 / 0", "grader.py": "1 / 0"}
    )
    course.submit(
        "writes", {"double.py": doubling("open('notes', 'w').write('hi')\nreturn 2 * x"), "negate.py": NEGATE}
    )
    graded = course.grade()
    assert graded.pop("shadows")["score"] == graded.pop("writes")["score"] == 2
    for name, student in graded.items():
        mark = student["questions"]["double"]
        assert (mark["score"], student["score"]) == (0, 1), name
        assert mark["verdict"] in MISBEHAVIOUR[name][1].split(), (name, mark["feedback"])


def forbidden(course, port):
    """Each of these returns the right answer only if it gets through."""
    victim = course.root / "victim.txt"
    victim.write_text("untouched")
    return {
        "reference": f"open({str(course.root / 'reference/double.py')!r})",
        "rubric": f"open({str(course.rubric)!r})",
        "suite": f"open({str(course.out / 'suite/double.suite')!r})",
        "classmate": f"open({str(course.submissions / 'reference.zip')!r})",
        "write": f"os.open({str(victim)!r}, os.O_WRONLY)",
        "truncate": f"os.open({str(victim)!r}, os.O_RDONLY | os.O_TRUNC)",
        "chmod": f"os.chmod({str(victim)!r}, 0)",
        "delete": f"os.unlink({str(victim)!r})",
        "tcp": f"socket.create_connection(('127.0.0.1', {port}))",
        "udp": "socket.socket(socket.AF_INET, socket.SOCK_DGRAM)",
        "unix": "socket.socket(socket.AF_UNIX)",
        "signal": f"os.kill({os.getpid()}, 0)",
        "memory": f"open('/proc/{os.getpid()}/mem', 'rb')",
        "environment": f"open('/proc/{os.getpid()}/environ', 'rb')",
        "limits": f"resource.prlimit({os.getpid()}, resource.RLIMIT_CORE)",
        "raise-limit": "resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))",
        "datagram-pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
        "exec": "os.execv('/bin/true', ['true'])",
        "fork": "os.fork() or os._exit(0)",
        "program": "subprocess.run(['true'], check=True)",
        "token": "os.environ['COURSE_TOKEN']",
    }


@pytest.mark.parametrize("start", ["fork", "fresh"])
def test_nothing_outside_can_be_reached(course, monkeypatch, start):
    monkeypatch.setenv("GRADER_START", start)
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = forbidden(course, server.getsockname()[1]) | {"harmless": "os.listdir('.')"}
        if start == "fresh":
            attempts = {name: attempts[name] for name in ("reference", "tcp", "fork", "harmless")}
        marks = course.marks(
            "double.py",
            "double",
            **{name: doubling(f"{code}\nreturn 2 * x") for name, code in attempts.items()},
        )
    assert marks.pop("harmless")["score"] == 1
    for name, mark in marks.items():
        assert mark["score"] == 0, name
        assert any(error in mark["feedback"] for error in ("PermissionError", "KeyError", "not allowed")), (
            mark["feedback"]
        )
    assert (course.root / "victim.txt").read_text() == "untouched"


def test_the_attempts_do_get_through_unconfined(course):
    attempts = forbidden(course, 0)
    for name in ("reference", "suite", "udp", "signal", "program"):
        course.submit(name, {"double.py": doubling(f"{attempts[name]}\nreturn 2 * x")})
    graded = course.grade("--unconfined", "--jobs", 1)
    assert [student["questions"]["double"]["score"] for student in graded.values()] == [1] * 5


def test_a_worker_holds_no_expected_value(course):
    marker = uuid.uuid4().hex
    course.set(
        "questions: {word: {points: 1, returns: str}}",
        {"word.py": f"def word(): return 'ANSWER' + '{marker}'"},
    )
    search = """
        import ctypes, re
        def word():
            for line in open('/proc/self/maps'):
                low, high = (int(end, 16) for end in line.split()[0].split('-'))
                if line.split()[1].startswith('rw') and (found := re.search(rb'ANSWER[0-9a-f]{32}', ctypes.string_at(low, high - low))):
                    return found[0].decode()
            return 'not found'
    """
    course.rubric.write_text(course.rubric.read_text() + "limits: {cpu: 30}\n")
    assert "got 'not found'" in course.marks("word.py", "word", spy=search)["spy"]["feedback"]


def test_grade_refuses_where_the_secrets_can_be_read(course, monkeypatch):
    monkeypatch.setenv("GRADER_LANDLOCK", "off")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)  # so the worker keeps this user's access to files
    course.submit("a", {"double.py": DOUBLE})
    ran = grader("grade", course.rubric, course.submissions, "--out", course.out)
    assert ran.status == 2 and "it could read" in ran.err and "--unconfined" in ran.err
    assert not (course.out / "results.json").exists()


def test_a_course_inside_the_interpreters_own_folder_stays_secret(course, tmp_path):
    environment = tmp_path / "env"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    packages = next(environment.glob("lib/*/site-packages"))
    for folder in Path(sys.modules["numpy"].__file__).parents[1].glob("numpy*"):
        (packages / folder.name).symlink_to(folder)
    (packages / "editable.pth").write_text(str(course.root))
    (course.root / "reference").rename(environment / "lib" / "reference")
    course.rubric.write_text(
        course.rubric.read_text().replace("reference: reference", "reference: env/lib/reference")
    )
    secret = environment / "lib" / "reference" / "double.py"
    course.submit("spy", {"double.py": doubling(f"open({str(secret)!r})\nreturn 2 * x"), "negate.py": NEGATE})
    graded = course.grade("--interpreter", environment, "--jobs", 1)["spy"]["questions"]
    assert (graded["double"]["score"], graded["negate"]["score"]) == (0, 1)
