"""No text that one student hands in stalls or crashes the grader, and none costs marks unnoticed."""

import gc
import io
import json
import re
import signal

import pytest

from grader.confinement.catalogue import confining_launcher
from grader.cpu_limit import TooSlow, cpu_limit
from grader.intake.model import Member
from grader.lms import blackboard
from grader.marks.findings import Place
from grader.reports.colours import coloured
from grader.reports.listing import Sources
from grader.tables.cells import folded
from grader.workers.catalogue import Runtimes, find_interpreter
from grader.workers.replies import Replies
from grader.workers.runtime import Source

RUBRIC = """
    file: hw
    runtimes: [python3, r]
    questions:
      twice: {points: 1, cases: 5, args: {x: float}, returns: float}
"""
TWICE = "def twice(x):\n    return 2 * x\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]}).encode()


def outcomes(students):
    return {name: (student["score"], student["needs_review"]) for name, student in students.items()}


def test_odd_notebooks_are_graded_or_flagged_with_the_cause(course):
    course.set(RUBRIC, {"hw.py": TWICE})
    course.submit("plain", {"hw.py": TWICE})
    course.submit("spaces", {"hw.ipynb": notebook("%ls\n" + " " * 2_000_000 + "# x", TWICE)})
    course.submit("nested", {"hw.ipynb": b"[" * 1_000_000})
    course.submit("cells", {"hw.ipynb": notebook(TWICE, *["1"] * 10_000)})
    students = course.grade()
    assert outcomes(students) == {
        "plain": (1, False),
        "spaces": (1, False),
        "nested": (0, True),
        "cells": (0, True),
    }
    assert "not laid out as a notebook" in students["nested"]["review"][0]
    assert "more than 10,000 cells" in students["cells"]["review"][0]


@pytest.mark.skipif(not find_interpreter("r"), reason="R is missing")
def test_unreadable_r_markdown_is_flagged_with_the_cause(course):
    course.set(RUBRIC, {"hw.py": TWICE})
    course.submit("chunks", {"hw.Rmd": "```{r}\n" * 10_001})
    assert "more than 10,000 chunks" in course.grade()["chunks"]["review"][0]


def test_a_body_too_deep_or_long_to_write_out_costs_no_question(course):
    course.set(RUBRIC + "    starters: [start/hw.py]\n    submission: {body: true}", {"hw.py": TWICE})
    (course.root / "reference/start").mkdir()
    (course.root / "reference/start/hw.py").write_text("n = 1\n")
    course.submit("same", {"hw.py": TWICE + "n=1  # as given"})
    course.submit("deep", {"hw.py": TWICE + "n = 1" + " + 1" * 700})
    course.submit("long", {"hw.py": TWICE + "n = 0x" + "f" * 10_000})
    students = course.grade()
    assert outcomes(students) == {"same": (1, False), "deep": (1, True), "long": (1, True)}
    assert all("differs from the template" in students[name]["review"][0] for name in ("deep", "long"))


@pytest.mark.parametrize("name", ["python3", "python2.7"])
def test_a_body_is_read_in_a_worker(name):
    if not find_interpreter(name):
        pytest.skip(f"{name} is missing")
    runtimes = Runtimes({}, {}, confining_launcher())
    body = runtimes[name].body
    try:
        assert body('# coding: utf-8\n"""é"""\nimport os\nx = f( "é" )\ndef f(x): pass') == body("x = f('é')")
        assert [] != body("x = f(1)") != body("x = f(2)")
        assert body("x = " + "(" * 100_000) == []
    finally:
        runtimes.close()


def test_what_a_starter_notebook_prints_is_free(course):
    printing = "def twice(x):\n    print('given')\n    return 2 * x\n"
    rules = "    starters: [start/hw.ipynb]\n    submission: {printing: {penalty: 1}}"
    course.set(RUBRIC + rules, {"hw.py": TWICE, "start/hw.ipynb": notebook(printing)})
    course.submit("given", {"hw.ipynb": notebook(printing)})
    course.submit("own", {"hw.ipynb": notebook(printing.replace("given", "own"))})
    assert outcomes(course.grade()) == {"given": (1, False), "own": (0, False)}


def test_a_match_is_stopped_and_the_timer_is_put_away():
    with pytest.raises(TooSlow), cpu_limit(0.05):
        re.fullmatch(r"(a+)+b", "a" * 100)
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)
    assert signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL
    assert gc.isenabled()


def test_code_that_is_too_slow_to_colour_is_shown_plain():
    lines = coloured("if a < 1:" + "\n" * 2_000_000 + "b", "python")
    assert (lines[0], lines[-1], len(lines)) == ("if a &lt; 1:", "b", 2_000_001)


def test_an_excerpt_far_down_a_file_has_its_own_lines():
    code = Sources({"hw.py": "\n" * 2_000_000 + "above\nfailing\n"}, "python3")
    excerpt = code.excerpt(Place("hw.py", 2_000_002))
    assert excerpt.endswith('above\n</span><mark data-line="2000002">failing\n</mark>')


def test_code_too_large_to_load_is_flagged_with_the_cause(course):
    course.set(RUBRIC + "    limits: {memory: 100}", {"hw.py": TWICE})
    course.submit(
        "pasted", {"hw.py": "data = [" + "1, " * 1_000_000 + "]\n" + "twice = lambda x: 2 * x * data[0]"}
    )
    assert "too large to load" in course.grade()["pasted"]["review"][0]


def test_a_printing_pattern_that_backtracks_for_ever_flags_and_costs_nothing(course):
    rule = r"    submission: {printing: {penalty: 1, allow: ['(\w+ ?)+ done']}}"
    course.set(RUBRIC + rule, {"hw.py": TWICE})
    for name, word in {"short": "a", "long": "a" * 60}.items():
        course.submit(name, {"hw.py": f"def twice(x):\n    print('{word}')\n    return 2 * x\n"})
    students = course.grade()
    assert outcomes(students) == {"short": (0, False), "long": (1, True)}
    assert "patterns take too long" in students["long"]["review"][0]


def test_a_reply_may_name_one_huge_line_many_times():
    replies = Replies(None, Source({"hw.py": " " * 10_000_000 + "f(x)"}, {}, {}))
    assert set(replies.places([("hw.py", 1, "f")] * 200_000)) == {Place("hw.py", 1, "f", "f(x)")}


def test_a_long_run_of_combining_marks_is_read_through():
    typed = "a" + "\u0301\u0316" * 2_000_000
    assert folded(typed) == "á"
    receipt = f"Name: Sample One (sample)\n{typed}".encode()
    member = Member("hw_sample_attempt_2020-01-01-00-00-00.txt", len(receipt), lambda: io.BytesIO(receipt))
    [entry], _ = blackboard.place([member])
    assert entry.id == "sample"
