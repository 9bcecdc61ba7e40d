"""What a Python error message says about its cause."""

import dataclasses
import re
from collections.abc import Sequence

from grader.workers.runtime import Fault

PYTHON2_HINT = "This looks like code for Python 2 or an old NumPy, but it is run with Python 3."
PYTHON2_REVIEW = "fails as Python 2 code does; --runtime python2.7 grades it as that"

_NO_MODULE = re.compile(r"No module named '?([\w.]+)")
_PYTHON2_MESSAGE = re.compile(
    r"Missing parentheses in call to '(print|exec)'|multiple exception types must be parenthesized|^TabError"
    r"|name '(xrange|raw_input|unicode|long|reduce|basestring|cmp)' is not defined"
    r"|has no attribute '(iteritems|itervalues|iterkeys|has_key|maxint)'|No module named '(sets|cPickle)'"
    r"|'range' object (has no attribute|does not|doesn't)|for [+-]: '(range|map|filter)'|\(not \"range\"\)"
    r"|'(map|filter|zip|dict_keys|dict_values)' (object is not subscriptable|has no len)"
    r"|was removed in the NumPy|module 'numpy' has no attribute '(int|float|object|str|asscalar|math|product)'"
    r"|only 0-dimensional arrays can be converted|setting an array element with a sequence\.$"
)
_FLOAT_AS_INDEX = re.compile(
    r"object cannot be interpreted as an integer|indices must be integers|only integers, slices"
)
_MIXED_MAXIMUM = re.compile(r"\b(np|numpy)\.a?(max|min)\(\s*[\[(]")
_HINTS = {
    "EOFError": "Do not call input(): the function gets everything that it needs as arguments.",
    "SystemExit": "Do not call exit(): return the result.",
    "RecursionError": "Does the recursion ever stop?",
    "NotImplementedError": "This function has not been written yet.",
    "PermissionError": "While it is graded, code may use only its own folder, with no network or other programs.",
}


def explain(fault: Fault, packages: Sequence[str], interpreter: str) -> Fault:
    if not (absent := _NO_MODULE.search(fault.message)):
        return dataclasses.replace(fault, hint=_HINTS.get(fault.message.partition(":")[0], ""))
    module = absent[1]
    if any(f"{package}.".startswith(f"{module}.") for package in packages):
        review = f"the rubric promises {module}, which {interpreter} lacks; install it and grade again"
        hint = f"{module} is allowed but is not installed here. That costs you nothing."
        return dataclasses.replace(fault, verdict="ungraded", hint=hint, review=review)
    return dataclasses.replace(fault, review=f"imports {module}, which is neither handed in nor installed")


def is_typical_of_python2(fault: Fault) -> bool:
    line = fault.trace[-1].text if fault.trace else ""
    return bool(
        _PYTHON2_MESSAGE.search(fault.message)
        or (fault.message.startswith("SyntaxError") and re.search(r"\bprint\s+[^(=\s]|<>", line))
        or ("inhomogeneous" in fault.message and _MIXED_MAXIMUM.search(line))
        or (_FLOAT_AS_INDEX.search(fault.message) and fault.trace)
    )
