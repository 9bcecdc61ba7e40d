"""Tells when an error comes from code that was written for another version of Python or of a library."""

import ast
import dataclasses
import functools
import importlib
import re
import sys
import warnings
from collections.abc import Mapping

from grader.workers.runtime import Cause, Fault

_PYTHON2_MESSAGE = re.compile(
    r"Missing parentheses in call to '(print|exec)'|multiple exception types must be parenthesized|^TabError"
    r"|name '(xrange|raw_input|unicode|long|reduce|basestring|cmp)' is not defined"
    r"|has no attribute '(iteritems|itervalues|iterkeys|has_key|maxint)'|No module named '(sets|cPickle)'"
    r"|'range' object (has no attribute|does not|doesn't)|for [+-]: '(range|map|filter)'|\(not \"range\"\)"
    r"|'(map|filter|zip|dict_keys|dict_values)' (object is not subscriptable|has no len)"
)
_FLOAT_AS_INDEX = re.compile(
    r"float\d*' object cannot be interpreted as an integer|indices must be integers.*not '?(numpy\.)?float"
    r"|slice indices must be integers|only integers, slices"
)
_MIXED_MAXIMUM = re.compile(r"\b(np|numpy)\.a?(max|min)\(\s*[\[(]")
_DROPPED = {
    "NumPy": re.compile(
        r"was removed (in|from) (the )?NumPy|only 0-dimensional arrays can be converted"
        r"|setting an array element with a sequence\.$|'numpy.ndarray' object has no attribute '(ptp|itemset|tostring)'"
        r"|Unable to avoid copy"
    ),
    "pandas": re.compile(
        r"'(DataFrame|Series)' object has no attribute '(append|ix|as_matrix|iteritems|applymap|get_value|mad)'"
        r"|fillna\(\) got an unexpected keyword argument 'method'|drop\(\) takes from 1 to 2 positional"
    ),
    "SciPy": re.compile(
        r"(cannot import name|module 'scipy[\w.]*' has no attribute) "
        r"'(simps|trapz|cumtrapz|derivative|imread|imresize|logsumexp|comb|pinv2|interp|array|zeros|dot|mean)'"
    ),
    "scikit-learn": re.compile(
        r"load_boston|No module named 'sklearn\.(cross_validation|grid_search|externals\.\w+)'"
        r"|unexpected keyword argument '(normalize|sparse|multi_class|squared|base_estimator|affinity)'"
    ),
    "PyTorch": re.compile(
        r"module 'torch\.jit' has no attribute|No module named 'torch\._six'|This function was deprecated since version"
    ),
    "Python": re.compile(
        r"No module named '(imp|distutils|cgi|asyncore|parser)'|Standard library module '\w+' was not found"
        r"|'collections'.*'(Iterable|Mapping|Sequence|Callable)'"
        r"|'(Iterable|Mapping|Sequence|Callable)' from 'collections'"
        r"|module 'time' has no attribute 'clock'|name 'gcd' from 'fractions'|Population must be a sequence"
    ),
}
_ABSENT_ATTRIBUTE = re.compile(
    r"module '(?P<module>\w+)' has no attribute '(?P<name>\w+)'"
    r"|cannot import name '(?P<taken>\w+)' from '(?P<source>\w+)'"
)
_GROWING = frozenset(
    ["collections", "functools", "heapq", "itertools", "math", "operator", "statistics", "typing"]
)
"""Standard modules that gain functions, and that do nothing as they are imported."""
_MOST_PARSED = 100_000
"""Characters. Python's parser needs hundreds of bytes for each."""


def explain(fault: Fault, texts: Mapping[str, str], version: str) -> Fault:
    """`version` is that of the interpreter which ran it, such as "Python 3.12.1, NumPy 2.4.0"."""
    python = version.partition(",")[0]
    if _is_newer(fault, texts, python):
        hint = f"This needs a newer Python than the course's, which is {python}."
        return _flagged(fault, hint, f"needs a newer Python than {python}, which grades it")
    if python.startswith("Python 2"):
        return fault
    for library, pattern in _DROPPED.items():
        if pattern.search(fault.message) or (library == "NumPy" and _is_ragged_maximum(fault)):
            hint = f"An older {library} allowed this, but the course's does not."
            return _flagged(fault, hint, f"fails as code for an older {library} does: {fault.message:.150}")
    if _is_typical_of_python2(fault, texts):
        hint = "This looks like code for Python 2, but it is run with Python 3."
        cure = "write python2.7 in this student's runtime column of the marks file"
        return _flagged(fault, hint, f"fails as Python 2 code does; to grade it as that, {cure}")
    return fault


def _flagged(fault: Fault, hint: str, review: str) -> Fault:
    # Only code that cannot be read says something about the whole file. Another way of loading may avoid the rest.
    is_unreadable = fault.message.startswith(("SyntaxError", "TabError"))
    cause = Cause.VERSION if is_unreadable else fault.cause
    return dataclasses.replace(fault, hint=hint, review=review, cause=cause)


def _is_newer(fault: Fault, texts: Mapping[str, str], python: str) -> bool:
    """Whether grader's own Python, being newer than the course's, has what is missing."""
    theirs = tuple(map(int, re.findall(r"\d+", python)[:2]))
    if theirs >= sys.version_info[:2]:
        return False
    if fault.message.startswith("SyntaxError") and fault.trace:
        return _parses(texts[fault.trace[-1].file])
    absent = _ABSENT_ATTRIBUTE.search(fault.message)
    if not absent or (absent["module"] or absent["source"]) not in _GROWING:
        return False
    return hasattr(
        importlib.import_module(absent["module"] or absent["source"]), absent["name"] or absent["taken"]
    )


@functools.lru_cache(maxsize=8)  # every case may fail
def _parses(text: str) -> bool:
    if len(text) > _MOST_PARSED:
        return False
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _line(fault: Fault) -> str:
    return fault.trace[-1].text if fault.trace else ""


def _is_ragged_maximum(fault: Fault) -> bool:
    return "inhomogeneous" in fault.message and bool(_MIXED_MAXIMUM.search(_line(fault)))


def _is_typical_of_python2(fault: Fault, texts: Mapping[str, str]) -> bool:
    if fault.message.startswith("SyntaxError") and re.search(r"\bprint\s+[^(=\s]|<>", _line(fault)):
        return True
    return bool(
        _PYTHON2_MESSAGE.search(fault.message)
        or (_FLOAT_AS_INDEX.search(fault.message) and _divides(fault, texts))
    )


def _divides(fault: Fault, texts: Mapping[str, str]) -> bool:
    """Only `/` gives a whole number in Python 2 and a float in Python 3."""
    return bool(fault.trace) and any(re.search(r"(?<!/)/(?!/)", text) for text in texts.values())
