"""However a script is arranged, a right function earns its marks and a wrong one does not."""

import pytest

from grader.rubric.model import Limits
from grader.workers.loading import Loading, Way
from grader.workers.runtime import Program
from grader.workers.worker import Calls, Worker
from tests.intake.documents import live_script, notebook
from tests.workers.habits import REFERENCE, RUBRIC, feedback, grade_habits, outcomes

PLAIN = "function y = centre(x)\ny = ANSWER;\nend\n"
GLOBAL = "function y = centre(x)\nglobal K\ny = K * (ANSWER);\nend\n"
CALLS_HELPER = "function y = centre(x)\ny = helper(x);\nend\n"
HELPER = "function y = helper(x)\ny = inner(x);\nend\nfunction y = inner(x)\ny = ANSWER;\nend\n"
CLUTTER = """clear all; close all; clc
cd('C:\\Users\\sample'); name = input('Name? ', 's'); keyboard; pause
load('C:\\Users\\sample\\absent.mat'); figure; plot(X); while true, end
exit
"""
HABITS = {
    "global": CLUTTER + "global K\nK = 1;\ndisp(centre([1; 2]))\nclear all\n" + GLOBAL,
    "globalreused": "global K\nK = 1;\ndisp(centre([1; 2]))\nK = 10;\n" + GLOBAL,
    "setup": "setup();\n" + GLOBAL + "function setup\nglobal K\nK = 1;\nend\n",
    "main": "function hw\nglobal K\nK = 1;\nend\n" + GLOBAL,
    "script": {"hw.m": "run('D:/settings.m')\n" + GLOBAL, "settings.m": "global K\nK = 1;"},
    "localpath": "global K\nload C:\\data\\one.txt\nK = one * csvread('/home/sample/one.txt');\n" + GLOBAL,
    "inside": "function y = centre(x)\nclose all; cd('D:/'); plot(x); pause\ny = load('D:/one.txt') * (ANSWER);\nend",
    "anonymous": CLUTTER + "x = sort(rand(3, 1));\ncentre = @(x) ANSWER;\ncentre = centre(x)\n",
    "closure": "k = 1;\nhelper = @(x) ANSWER;\ncentre = @(x) k * helper(x);\nk = 10;\n",
    "local": "centre = @(x) helper(x);\n" + HELPER,
    "handle": "centre = @helper;\n" + HELPER,
    "addpath": {"hw.m": "addpath('lib')\n" + CALLS_HELPER, "lib/helper.m": HELPER, "a/helper.m": "("},
    "subfolder": {"hw.m": CALLS_HELPER, "lib/more/helper.m": HELPER, "old/mean.m": "(", "old/sum.m": "("},
    "cells": {"hw.ipynb": notebook(CLUTTER, "global K\nK = 1;", GLOBAL, "oops(", kernel="octave")},
    "package": {"hw.m": CALLS_HELPER.replace("helper", "a.b.helper"), "+a/+b/helper.m": HELPER},
}


def test_no_habit_changes_a_mark(course):
    answers = {"right": "x - mean(x)", "bug": "x + mean(x)", "banned": "x - mean(sort(x))"}
    students = grade_habits(course, "octave", "hw.m", HABITS, answers)
    assert outcomes(students) == {(habit, name): (4 * (name == "right"), []) for habit, name in students}
    for habit in set(HABITS) - {"globalreused"}:
        assert "uses sort" in feedback(students[habit, "banned"])


def test_a_live_script_runs_what_its_functions_need(course):
    course.set(RUBRIC.format(runtime="octave"), REFERENCE)
    for name, answer in {"right": "x - mean(x)", "banned": "x - mean(sort(x))"}.items():
        blocks = [CLUTTER, "global K\nK = 1;", GLOBAL.replace("ANSWER", answer)]
        course.submit(name, {"hw.mlx": live_script(*blocks)})
    assert outcomes(course.grade()) == {"right": (4, []), "banned": (0, [])}


def test_a_lost_mark_has_its_true_cause(course):
    scripts = {
        "absent": "global K\nd = load('prices.txt');\nK = d(1);\n" + GLOBAL,
        "unmade": "d = load('prices.txt');\ncentre = make(d);\n",
        "slow": "k = settle();\ncentre = @(x) k * (ANSWER);\nfunction k = settle\nwhile true, end\nend",
        "misspelt": "x = 1;\ncentre = @(x) x - meen(x);",
        "twice": "x = 1;\n" + PLAIN + PLAIN.replace("ANSWER", "x"),
    }
    students = grade_habits(course, "octave", "hw.m", scripts, {"right": "x - mean(x)"})
    students = {name: student for (name, _), student in students.items()}
    assert {student["questions"]["centre"]["score"] for student in students.values()} == {0}
    assert "prices.txt" in feedback(students["absent"]) and "prices.txt" in feedback(students["unmade"])
    assert "'meen' undefined" in feedback(students["misspelt"])
    assert {name for name, student in students.items() if student["review"]} == {"slow", "twice"}
    assert "hw.m, line 1, which was stopped" in str(students["slow"]["review"])


@pytest.mark.parametrize("body", [CLUTTER, "global K\nK = 1;\n", "y = centre([1; 2]);\ncentre = 3;\n"])
def test_a_body_that_cannot_matter_is_not_run(reader, body):
    survey = reader.runtime.survey(reader.runtime.prepare(reader.program(body + PLAIN)), "centre")
    assert survey.self_contained and not survey.has_analysis and not survey.moments


def test_the_grader_answers_for_an_anonymous_function(octave):
    text = "twice = @(x) 0;\nfour = @(x) twice(twice(x));"
    options = {"loading": Loading(Way.PAST_FAILURES, ("twice", "four")), "ask": [("twice", "main", "twice")]}
    with octave.loaded(text, answer=lambda _, given, named: ("value", 2 * given[0]), **options) as call:
        assert call("four", 3).value == 12


@pytest.mark.parametrize("entry", ["pkg/layers.m", "+pkg/layers.m"])
def test_the_entry_and_provided_files_may_lie_in_folders(octave, entry):
    files = {
        entry: b"function y = layers()\ny = util() + load('data/n.txt');\nend",
        "lib/util.m": b"function y = util()\ny = 1;\nend",
        "data/n.txt": b"2",
    }
    runtime = octave.runtime
    source = runtime.prepare(Program(files, entry, ["lib/util.m", "data/n.txt"]))
    with Worker(runtime, source, Limits()) as worker:
        assert worker.load().fault is None
        assert next(worker.call(Calls("layers", 1, runtime.pack([[]])))).value == 3


def test_a_function_in_a_package_keeps_its_lines_and_a_handle_its_own(octave):
    text = "f = @(x) x + absent;\nfunction y = g(x)\ny = a.helper(x);\nend"
    others = {"+a/helper.m": "% A note.\n" + HELPER.replace("ANSWER", "x(2)")}
    with octave.loaded(text, others, loading=Loading(Way.PAST_FAILURES, ("f",))) as call:
        assert [(place.line, place.function) for place in call("g", 1).fault.trace][1:] == [
            (3, "helper"),
            (6, "inner"),
        ]
        fault = call("f", 1).fault
        assert (fault.message, fault.trace[-1].line) == ("'absent' undefined", 1)
