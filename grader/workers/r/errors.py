"""What an R error message says about its cause."""

import dataclasses
import re
from collections.abc import Sequence

from grader.languages.r.language import UNWRITTEN
from grader.workers.runtime import Fault

_NO_PACKAGE = re.compile(r"there is no package called [‘'\"]([\w.]+)")
_DROPPED = "One row or column of a matrix becomes a vector, unless you add drop = FALSE."
_ENDLESS = "Does the recursion ever stop?"
_HINTS = {
    UNWRITTEN: "This function has not been written yet.",
    "stack usage": _ENDLESS,
    "could not find function": "Check the spelling, and that the file has the library() call for it.",
    "incorrect number of dimensions": _DROPPED,
    "must be an array of at least two": _DROPPED,
    "$ operator is invalid for atomic": "Tables arrive as matrices. Use [, j], or as.data.frame() first.",
    "subscript out of bounds": "R counts from 1, and so do the indices that a function is given.",
    "infinite recursion": _ENDLESS,
    "cannot open the connection": "While it is graded, code may use only its own folder, with no network.",
}


def explain(fault: Fault, lacking: Sequence[str], interpreter: str) -> Fault:
    """`lacking` are the packages that the rubric promises and the interpreter does not have."""
    absent = _NO_PACKAGE.findall(fault.message)
    if ours := [package for package in absent if package in lacking]:
        review = f"the rubric promises {ours[0]}, which {interpreter} lacks; install it and grade again"
        hint = f"{ours[0]} is allowed but is not installed here. That costs you nothing."
        return dataclasses.replace(fault, verdict="ungraded", hint=hint, review=review)
    if absent:
        return dataclasses.replace(fault, review=f"loads {', '.join(absent)}, which R does not have here")
    hints = (hint for sign, hint in _HINTS.items() if sign in fault.message)
    return dataclasses.replace(fault, hint=next(hints, ""))
