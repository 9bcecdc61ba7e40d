"""Taking the functions from a Python analysis without running it."""

import pytest

from grader.confinement.catalogue import confining_launcher
from grader.rubric.model import Limits
from grader.workers.catalogue import Runtimes, find_interpreter
from grader.workers.loading import Loading, Way
from grader.workers.runtime import Program
from grader.workers.worker import Calls, Worker

ANALYSIS = "import os\ndef analyse(*_):\n    os._exit(1)\n"
# Each gives f(1) == 6. The analysis would end the process if it ran.
SCRIPTS = {
    "clutter": """
import absent, numpy as np
from math import nothing, floor
data = analyse("https://example.invalid")
np.append(analyse(), 1)
def f(x):
    return np.abs(floor(x + 5))
if __name__ == "__main__":
    import numpy as np
    analyse()
""",
    "constants": """
A = 1; B = A * 2; A = 3
TABLE = {}
for i in range(3):
    TABLE[i] = i
EXTRA = []
EXTRA.append(0)
def f(x, b=B):
    return A + b + TABLE[x] + EXTRA[0]
""",
    "own names": """
x = total = i = rest = error = m = analyse()
SQUARES = [i * i for i in (1, 2)]
def f(x, *rest):
    import math as m
    total = len(rest) + m.floor(x)
    try:
        return total + sum(i for i in SQUARES)
    except ValueError as error:
        return error
""",
    "a global that an inner function shadows": "k = 5\ndef f(x):\n    return (lambda k: k)(x) + k",
    "a class": "k = 5\nclass C(object):\n    k = k\ndef f(x):\n    return C.k + x",
    "a function overwritten by its result": """
def f(x):
    return x + 5
f = f(analyse())
for i in range(2):
    f = analyse()
f = str(f)
from math import exp as f
""",
    "a wrapped function": "import numpy as np\ndef f(x):\n    return x + 5 if x else 0\nf = np.vectorize(f)",
    "a later definition": "def f(x):\n    return 0\nif True:\n    def f(x):\n        return 6",
    "a fallback": "try:\n    from absent import f\nexcept ImportError:\n    f = lambda x: x + 5",
    "a constant used as a loop's variable": """
k = 4
SEEN = []
for k in range(2):
    SEEN.append(k)
for k in range(9):
    analyse()
def f(x):
    return x + k + SEEN[1]
""",
    "a constant whose update fails": "k = 5\nk = len(open('absent.csv').read())\nf = lambda x: x + k",
    "a constant set by a function": "def setup():\n    global K\n    K = 5\nsetup()\nf = lambda x: x + K",
    "an unclosed string": "path = 'C:" + "\\x" * 60 + "\ndef f(x):\n    return 6",
    "an escaped end of a long string": 'x y\ndef f(x):\n    """\\"""\nmargin\n"""\n    return 6',
    "future division": "from __future__ import division\ndef f(x):\n    return 12 * (x / 2)",
    "syntax errors elsewhere": '''
this isn't code
broken = [1, (2
def same(function):
    return function
@same
def f(x):
    """A docstring with
text at the margin.
"""
    y = (x +
5)
# a comment
    return y
def other(:
    pass
''',
}


@pytest.fixture(scope="module", params=["python3", "python2.7"])
def runtime(request):
    if not find_interpreter(request.param):
        pytest.skip(f"{request.param} is not installed")
    runtimes = Runtimes({}, {}, confining_launcher())
    yield runtimes[request.param]
    runtimes.close()


def call_f(runtime, code):
    program = Program({"work.py": code.encode()}, "work.py", loading=Loading(Way.DEFINITIONS, ("f",)))
    with Worker(runtime, runtime.prepare(program), Limits()) as worker:
        assert not worker.load().fault
        return next(worker.call(Calls("f", 1, runtime.pack([[1]]))))


@pytest.mark.parametrize("name", SCRIPTS)
def test_only_what_a_function_needs_is_run(runtime, name):
    outcome = call_f(runtime, ANALYSIS + SCRIPTS[name])
    assert (outcome.fault, outcome.value) == (None, 6)


@pytest.mark.parametrize(
    ("code", "message", "line"),
    [
        ("oops(\ndef g():\n    pass\ndef f(x):\n    return x x\n", "SyntaxError", 5),
        ("\nK = 1 / 0\ndef f(x):\n    return K\n", "ZeroDivisionError", 2),
        ("\nK = 1 1\ndef f(x):\n    return K\n", "SyntaxError", 2),
        ("import absent\ndef f(x):\n    return absent.f(x)\n", "No module named", 1),
        ("x y\n\ndef f(x):\n    return x[0]\n", "TypeError", 4),
    ],
)
def test_the_statement_at_fault_is_named(runtime, code, message, line):
    fault = call_f(runtime, code).fault
    assert message in fault.message
    assert fault.trace[-1].line == line


def test_a_null_byte_costs_only_its_statement(runtime):
    assert call_f(runtime, "x = 1\0\ndef f(x):\n    return 6\n").value == 6
