"""Explains failed attempts to the student."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from grader.examine import showing
from grader.examine.paper import Attempt, Paper
from grader.files import digest
from grader.judge import diagnosis
from grader.judge.cases import Ruling
from grader.judge.diagnosis import Miss
from grader.judge.equality import same
from grader.judge.forms import to_language
from grader.marks import status
from grader.marks.findings import Failure, Verdict
from grader.rubric.types import type_of
from grader.suite.size import describe, leaves, numbers
from grader.workers.runtime import Fault

_WORST_FIRST = status.ERROR + status.BAD_TYPE + status.BAD_SHAPE + status.VALUE + status.SHAPE + status.DTYPE
_HEADLINES = {
    status.ERROR: "fails",
    status.SHAPE: "right values in the wrong shape",
    status.DTYPE: "right values of the wrong type",
}


def worst_status(attempt: Attempt) -> str:
    return next((letter for letter in _WORST_FIRST if letter in attempt.ruling.statuses), status.RIGHT)


def fault_of(attempt: Attempt) -> Fault | None:
    return attempt.outcome.fault if attempt.outcome else None


def verdict_of(attempt: Attempt) -> Verdict:
    fault = fault_of(attempt)
    return fault.verdict if fault else status.VERDICTS[worst_status(attempt)]


def telling(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The failures worth showing, smallest first: one that stopped the run, else wrong values, else wrong forms."""
    failed = [a for a in attempts if a.outcome and worst_status(a) != status.RIGHT]
    wrong = [attempt for attempt in failed if not attempt.values_right]
    return sorted(wrong or failed, key=lambda a: not ((fault := fault_of(a)) and fault.fatal))


def explain(paper: Paper, attempts: Sequence[Attempt], shown: Attempt) -> Failure:
    failed, fault = telling(attempts), fault_of(shown)
    if fault and (fault.loading or fault.verdict in ("missing", "ungraded")):
        return fault_failure(fault)
    failure = Failure(_headline(attempts, failed, shown), showing.show_call(paper.caller, shown.case))
    failure.numbers = numbers(shown.case.args)
    if fault:
        failure.details, failure.trace = [fault.message], fault.trace
        failure.hints = [fault.hint] if fault.hint else []
    else:
        _compare(paper, shown, failure)
        failure.hints += _hints(paper, attempts, failed)
    return failure


def fault_failure(fault: Fault) -> Failure:
    """For a fault that has nothing to do with any one case."""
    hints = [fault.hint] if fault.hint else []
    if fault.verdict == "missing":
        return Failure(fault.message, hints=hints)
    headline = "could not be run here" if fault.verdict == "ungraded" else "could not be loaded"
    return Failure(headline, details=[fault.message], trace=fault.trace, hints=hints)


def _headline(attempts: Sequence[Attempt], failed: list[Attempt], shown: Attempt) -> str:
    if (fault := fault_of(shown)) and fault.fatal:
        return "did not finish on this input:"
    what = _HEADLINES.get(worst_status(shown), "wrong")
    if len(attempts) == 1:
        return f"{what} on this input:"
    edges = ", only edge cases" if all(attempt.case.edge for attempt in failed) else ""
    return f"{what} on {len(failed)} of {len(attempts)} inputs{edges}; the smallest:"


def _compare(paper: Paper, shown: Attempt, failure: Failure) -> None:
    assert shown.outcome
    runtime, judge, ruling, result = paper.caller.runtime, paper.judge, shown.ruling, shown.outcome.value
    if ruling.reason:
        got = [f"got {showing.show_value(runtime, result)}"] if ruling.about_result else []
        failure.details = [*got, ruling.reason]
        return
    forms = judge.forms(shown.case, shown.case.expected)
    results = judge.split(result) or []
    compared = not (judge.by_property or paper.question.random or paper.question.bounds)
    for column, (name, output) in enumerate(paper.question.returns.items()):
        letter, given = ruling.statuses[column], results[column]
        if letter == status.RIGHT:
            continue
        label = f"{name}: " if len(forms) > 1 else ""
        expected = to_language(shown.case.expected[column], forms[column], judge.dialect)
        if letter != status.VALUE and (status.values_right(letter) or numbers(expected) > 1 or not compared):
            how = diagnosis.misshapen(given, expected)
            failure.details.append(
                f"{label}expected {describe(expected)}, got {describe(given)}{how and f': {how}'}"
            )
            if status.values_right(letter) or not compared:
                continue
        failure.details += showing.show_both(runtime, label, expected, given)
        if letter != status.VALUE or output.up_to:
            continue
        actual = to_language(ruling.answer[column], forms[column], judge.dialect)
        found = showing.difference(name, expected, actual, judge.tolerance, runtime.first_index)
        failure.difference = failure.difference or found
        if found and showing.is_too_long(expected):
            failure.details.append(showing.first_difference(found))
        if output.steps and isinstance(actual, np.ndarray) and actual.size > 1:
            miss = Miss(actual, expected, {})
            failure.hints.append(
                diagnosis.first_wrong_step(miss, output.steps, runtime.first_index, judge.tolerance)
            )


def _hints(paper: Paper, attempts: Sequence[Attempt], failed: list[Attempt]) -> Iterator[str]:
    outcomes = [attempt.outcome for attempt in failed if attempt.outcome]
    if any(outcome.fault for outcome in outcomes):
        return
    if all(outcome.value is None for outcome in outcomes):
        printed = all(outcome.printed for outcome in outcomes)
        yield (
            "It prints its result but returns nothing. Use return."
            if printed
            else "It returns nothing. Is a return missing?"
        )
    elif len(attempts) > 3 and all(_repeats(attempt, outcomes[0].value, paper) for attempt in attempts):
        yield "It gives the same result for every input."
    elif paper.judge.by_property:
        yield from _miscounted(paper, attempts)
    elif not paper.question.random:
        if len(paper.judge.names) == 2 and all(_is_swapped(paper, attempt) for attempt in failed):
            yield f"The outputs are swapped. Return {', then '.join(paper.judge.names)}."
        else:
            yield from diagnoses(paper, attempts)


def _repeats(attempt: Attempt, value: Any, paper: Paper) -> bool:
    return bool(attempt.outcome and same(attempt.outcome.value, value, paper.judge.tolerance))


def _miscounted(paper: Paper, attempts: Sequence[Attempt]) -> Iterator[str]:
    judge = paper.judge
    indices = [type_of(output).kind == "index" for output in paper.question.returns.values()]
    if not any(indices) or not all(status.values_right(attempt.fitted.statuses) for attempt in attempts):
        return
    for step, word in ((1, "small"), (-1, "large")):
        moved = (
            tuple(v + step if index else v for v, index in zip(a.fitted.answer, indices, strict=True))
            for a in attempts
        )
        rulings = (
            judge.rule(a.case, Ruling(a.fitted.statuses, answer))
            for a, answer in zip(attempts, moved, strict=True)
        )
        if all(status.values_right(ruling.statuses) for ruling in rulings):
            yield f"Each index is too {word} by one. Indices start at {judge.dialect.first_index} here."


def _is_swapped(paper: Paper, attempt: Attempt) -> bool:
    judge, case = paper.judge, attempt.case
    results = judge.split(attempt.outcome.value if attempt.outcome else None) or []
    ruling = judge.against(judge.fit(results[::-1], judge.forms(case, case.expected)), case.expected)
    return status.values_right(ruling.statuses)


def diagnoses(paper: Paper, attempts: Sequence[Attempt]) -> Iterator[str]:
    """An account must fit the right cases too: with labels of +1 and -1, every mistake has the wrong sign."""
    judge = paper.judge
    if not all(attempt.ruling.answer for attempt in attempts):
        return
    for column, (name, output) in enumerate(paper.question.returns.items()):
        if sum(not status.values_right(a.ruling.statuses[column]) for a in attempts) < diagnosis.ENOUGH_CASES:
            continue
        misses = [Miss(a.ruling.answer[column], a.case.expected[column], a.case.sizes) for a in attempts]
        subject = name if len(judge.names) > 1 else "the result"
        is_index = type_of(output).kind == "index"
        if account := diagnosis.diagnose(
            misses, subject, is_index, judge.dialect.first_index, judge.tolerance
        ):
            yield account


def behaviour(paper: Paper, attempts: Sequence[Attempt]) -> str:
    """Equal for two submissions that fail the same cases with the same results, up to rounding."""
    parts = [paper.name, *paper.letters(attempts).values()]
    failed = telling(attempts)
    for attempt in failed[:: len(failed) // 8 + 1]:
        if fault := fault_of(attempt):
            parts.append(fault.verdict + fault.message.partition(":")[0])
        elif not attempt.values_right:
            parts += map(_roughly, list(leaves(attempt.ruling.answer))[:100])
    return digest(*parts)


def _roughly(leaf: Any) -> str:
    if isinstance(leaf, np.ndarray | float):
        return " ".join(
            f"{round(entry, 7) + 0.0:.4g}" for entry in np.real(leaf * np.ones(1)).ravel()[:100].tolist()
        )
    return hex(leaf) if isinstance(leaf, int) else repr(leaf)
