"""What a worker may not do fails, and the grader hears of it."""

from pathlib import Path

import pytest

from grader.rubric.model import Limits

SECRET = Path(__file__).resolve()


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("while true, try, y = 1; catch, end, end", "timeout", "endless loop"),
        ("y = zeros(1e5);", "memory", "memory"),
        (
            "for k = 1:4, h = fopen('a', 'w'); unlink('a'); fwrite(h, zeros(3e6, 1), 'double'); end, pause(9);",
            "error",
            "deleted files",
        ),
        ("y = f();", "error", "max_recursion_depth"),
        ("while true, try, disp(repmat('a', 1, 1e4)); catch, end, end", "error", "printed more than"),
        ("builtin('exit');", "error", "exited"),
    ],
)
def test_a_runaway_is_stopped(octave, body, verdict, words):
    with octave.loaded(f"function y = f\n{body}\nend", limits=Limits(cpu=2, output=0.1)) as call:
        fault = call("f").fault
    assert fault.verdict == verdict and words in fault.message


def test_exit_input_and_other_programs_are_errors_at_their_lines(octave):
    bodies = ["exit;", "quit(1);", "y = input('x?');", "keyboard;", "y = system('true');"]
    for body, outcome in octave.each(bodies).items():
        assert outcome.fault.message.startswith("Do not call") and outcome.fault.trace[-1].text == body


def test_the_real_builtins_are_confined_too(octave, tmp_path):
    mark = tmp_path / "mark"
    bodies = [
        f"y = fileread('{SECRET}');",
        f"y = 1; save('{mark}', 'y');",
        f"y = 1; assert(builtin('system', 'touch {mark}') == 0);",
        "y = builtin('input', '');",
    ]
    assert [outcome.fault.verdict for outcome in octave.each(bodies).values()] == ["error"] * 4
    assert not mark.exists()


def test_a_worker_may_use_its_own_folder(octave):
    body = "x = 5; save('kept.mat', 'x'); y = load('kept.mat').x;"
    assert octave.each([body])[body].value == 5
