"""Each runtime reports the loops that a function can reach, under the same two names."""

import contextlib

import pytest

from grader.confinement.catalogue import confining_launcher
from grader.workers.catalogue import Runtimes, find_interpreter
from grader.workers.runtime import Program

# Each has a `for` on line 2, a `while` on line 6, and loops that `f` never reaches.
PYTHON = """\
def helper(x):
    for i in x: pass
def unused(x):
    while x: pass
def f(x):
    while helper(x): print("for")  # for
for i in range(2): pass
"""
MATLAB = """\
function helper(x)
    for i = x, end
end
function unused(x), while x, end, end
function f(x)
    while helper(x), disp('for'), end  % for
end
"""
R = """\
helper <- function(x)
    for (i in x) i
unused <- function(x)
    while (x) x
f <- function(x)
    repeat helper("for")  # for
for (i in 1:2) print(1)
"""


@pytest.mark.parametrize(
    ("runtime", "file", "code"),
    [("python3", "a.py", PYTHON), ("python2.7", "a.py", PYTHON), ("octave", "a.m", MATLAB), ("r", "a.R", R)],
    ids=["python3", "python2.7", "octave", "r"],
)
def test_only_loops_that_a_function_reaches_are_listed(runtime, file, code):
    if not find_interpreter(runtime):
        pytest.skip(f"{runtime} is missing")
    with contextlib.closing(Runtimes({}, {}, confining_launcher())) as runtimes:
        used = runtimes[runtime].names_used(Program({file: code.encode()}, file), "f")
    loops = {(name, place.line) for name, place in used if name in ("for", "while")}
    assert loops == {("for", 2), ("while", 6)}
