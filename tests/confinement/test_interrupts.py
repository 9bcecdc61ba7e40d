"""Ctrl-C stops a command wherever it lands, with one line and no traceback."""

import signal
import subprocess
import sys
import textwrap

import pytest

from tests.support import grader_process

PROGRAM = """
import os, signal, sys, time
from grader.reports.console import exit_status
from grader.confinement.interrupts import held

def press():
    signal.raise_signal(signal.SIGINT)

def command():
{body}
    time.sleep(600)

sys.exit(exit_status(command, "grader"))
"""
PLACES = {
    "plain code": "press()",
    "a finaliser": "type('A', (), {'__del__': lambda self: press()})()",
    "a fork handler": "os.register_at_fork(after_in_parent=press)\nos.fork() or os._exit(0)",
    "code that swallows it": "try: press()\nexcept BaseException: pass",
    "code that converts it": "try: press()\nexcept BaseException: raise ImportError('half made')",
}


def assert_stops(body):
    program = PROGRAM.format(body=textwrap.indent(body, "    "))
    done = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, done.stderr) == (130, "grader: Stopped. Run the same command again to go on.\n")
    return done.stdout


@pytest.mark.parametrize("place", PLACES)
def test_it_stops_the_command(place):
    assert_stops(PLACES[place])


def test_a_held_step_finishes_first():
    assert assert_stops("with held():\n    press()\n    time.sleep(0.1)\n    print('done')") == "done\n"


def test_tidying_up_is_not_interrupted_again():
    assert assert_stops("try: press()\nfinally:\n    time.sleep(0.1)\n    print('tidy')") == "tidy\n"


def test_a_rubric_error_in_one_process_ends_the_others_quietly(course):
    question = "{points: 1, args: {x: float}, returns: float}"
    course.set(
        f"file: work\nlimits: {{cpu: 600, total_cpu: 600}}\nquestions: {{slow: {question}, broken: {question}}}",
        {"work.py": "import time\ndef slow(x): time.sleep(500)\ndef broken(x): return 1 / 0"},
    )
    course.submit("a", {"work.py": ""})
    ran = grader_process(
        "grade", course.rubric, course.submissions, "--out", course.out, "--jobs", 2, timeout=120
    )
    assert ran.status == 2 and "ZeroDivisionError" in ran.err
    assert "Traceback" not in ran.err and "KeyboardInterrupt" not in ran.err
