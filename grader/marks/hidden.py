"""What a student may learn of a hidden question.

Code can spell an input out in anything that it returns, raises or prints. So nothing of a failure is passed on
but what is picked here: our own words for the verdict, and lines of the student's own code.
"""

import builtins
import dataclasses

from grader.marks.feedback import as_text
from grader.marks.findings import Failure, Run
from grader.marks.results import QuestionMark
from grader.rubric.model import Question

WITHHELD = "This question is hidden, so its inputs and answers are not shown."
_FOR_STAFF = "This question is hidden: the student is not shown the inputs, the answers or the message."
_HEADLINES = {
    "wrong-value": "gives a wrong result",
    "wrong-shape": "gives a result of the wrong shape",
    "wrong-dtype": "gives a result of the wrong type",
    "error": "fails with an error",
    "timeout": "runs out of time",
    "memory": "runs out of memory",
    "ungraded": "could not be run here",
}
_ERRORS = {
    name for name, value in vars(builtins).items() if isinstance(value, type) and issubclass(value, Exception)
}


def failure_for_student(run: Run, question: Question) -> Failure | None:
    failure = run.failure
    if failure is None or run.banned:  # a ban is found by reading the code
        return failure
    if run.verdict == "missing":  # its hint may quote a name that was made up while the code ran
        return Failure(failure.headline)
    headline = _HEADLINES.get(run.verdict, "is not right")
    if not run.loaded and run.verdict == "error":
        headline = "could not be loaded"
    for name in question.unchanged:
        if any(detail.startswith(f"it must not change {name},") for detail in failure.details):
            headline = f"changes {name}, which it must not"
    errors = [detail.partition(":")[0] for detail in failure.details] if run.verdict == "error" else []
    named = [error for error in errors if error in _ERRORS]
    if named:
        headline += f" ({named[-1]})"
    # The last detail then names the limit, in our own words. Those before it show the case.
    details = failure.details[-1:] if run.verdict in ("timeout", "memory") else []
    return Failure(headline, details=details, trace=failure.trace[-1:], hints=[WITHHELD])


def way_for_student(run: Run) -> str:
    """Without the error of the usual way, which may quote a case's file."""
    return run.way.partition(" Loading it in the usual way")[0]


def for_staff(mark: QuestionMark) -> QuestionMark:
    if mark.withheld is None:
        return mark
    notes = [*mark.notes, _FOR_STAFF]
    return dataclasses.replace(
        mark, failure=mark.withheld, notes=notes, feedback=as_text(mark.withheld, notes)
    )
