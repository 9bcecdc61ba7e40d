"""Finds the variants, fair readings and known mistakes, that some results agree with."""

import dataclasses
from collections.abc import Sequence

from grader.oracles.comparer import Comparer
from grader.oracles.oracle import Judgement, tally
from grader.rubric.model import Question
from grader.tasks.results import CaseResult
from grader.tasks.task import Task
from grader.values.status import FIRST_WRONG, Status

_FIRST_FEW = 8
"""Most variants are ruled out by these, and need not be compared on the rest."""
_BREAKDOWNS_FOR_A_STRAY = 10


def compare_with_variants(judgement: Judgement, task: Task, comparer: Comparer) -> Judgement:
    variants = {}
    closest = judgement.results
    for number, variant in enumerate(task.question.variants):
        strays = 0 if variant.fair else _strays_allowed(judgement.results, number)
        few = _against(judgement.results[:_FIRST_FEW], number, variant.fair, comparer)
        if not _resembles(_excused(few, judgement.results, strays, comparer), variant.fair, task):
            continue
        results = _against(judgement.results, number, variant.fair, comparer)
        results = _excused(results, judgement.results, strays, comparer)
        if not _resembles(results, variant.fair, task):
            continue
        variants[number] = tally(results, task)
        if not variant.fair:
            continue
        # Someone who follows a fair reading is told how they differ from that reading.
        is_right_on_ordinary = all(result.case.edge or result.values_right for result in results)
        if is_right_on_ordinary and _wrong(results) < _wrong(closest):
            closest = results
        if not _wrong(results):
            break
    return dataclasses.replace(judgement, results=closest, variants=variants)


def agrees_with_fair_variant(result: CaseResult, question: Question, comparer: Comparer) -> bool:
    for number, variant in enumerate(question.variants):
        if variant.fair and number in result.case.variants:
            if not _against([result], number, True, comparer)[0].worst:
                return True
    return False


def _against(results: Sequence[CaseResult], number: int, fair: bool, comparer: Comparer) -> list[CaseResult]:
    """The results judged with a variant as the reference.

    Where the variant has no single answer any will do, and a known mistake may also raise there.
    """
    judged = []
    answered = []
    for position, result in enumerate(results):
        expected = result.case.variants.get(number)
        statuses = result.forms
        case = result.case
        if expected is not None:
            case = dataclasses.replace(case, expected=expected)
            answered.append(position)
        elif not fair:
            statuses = (Status.RIGHT,) * len(statuses)
        objection = None if result.answer else result.objection  # one of a check's does not hold here
        judged.append(
            CaseResult(
                case,
                result.outcome,
                result.answer,
                result.forms,
                statuses,
                objection,
                None,
                result.changed_argument,
            )
        )
    for position, result in zip(answered, comparer.compare([judged[at] for at in answered]), strict=True):
        judged[position] = result
    return judged


def _strays_allowed(results: Sequence[CaseResult], number: int) -> int:
    """A mistake that often has no answer, as one that divides by zero, is sometimes saved from that by rounding alone.

    Nudging the inputs does not find every such case, and another spelling of the mistake rounds otherwise.
    """
    return sum(number not in result.case.variants for result in results) // _BREAKDOWNS_FOR_A_STRAY


def _excused(
    against: list[CaseResult], own: Sequence[CaseResult], allowed: int, comparer: Comparer
) -> list[CaseResult]:
    """The results `against` a known mistake, with a few taken to match where the mistake is wrong anyway."""
    excused = list(against)
    for position, (result, first) in enumerate(zip(against, own, strict=False)):
        if not allowed:
            break
        if result.values_right or first.values_right or (first.fault and first.fault.fatal):
            continue
        if comparer.alike(result.case.expected, first.case.expected):
            continue
        excused[position] = dataclasses.replace(result, statuses=(Status.RIGHT,) * len(result.statuses))
        allowed -= 1
    return excused


def _resembles(results: Sequence[CaseResult], fair: bool, task: Task) -> bool:
    """A fair variant can earn an output's share. A known mistake must be matched everywhere.

    A square matrix that is transposed may yet turn out to be only the wrong shape, so it rules nothing out here.
    """
    if not fair:
        return all(result.values_right or _may_be_transposed(result) for result in results)
    ordinary = [result for result in results if not result.case.edge and not _may_be_transposed(result)]
    return any(
        all(result.statuses[column] < FIRST_WRONG for result in ordinary) for column in task.outputs.judged
    )


def _may_be_transposed(result: CaseResult) -> bool:
    shapes: list[tuple[int, ...]] = [getattr(value, "shape", ()) for value in result.answer]
    return any(len(shape) == 2 and shape[0] == shape[1] > 1 for shape in shapes)


def _wrong(results: Sequence[CaseResult]) -> int:
    return sum(not result.values_right for result in results)
