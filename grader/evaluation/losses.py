"""Chooses the results that a student must see: one for each way in which marks were lost."""

import enum
from collections.abc import Sequence

from grader.tasks.results import CaseResult
from grader.values.status import FIRST_WRONG

_MOST_SHOWN = 3


class Cost(enum.IntEnum):
    """From the dearest to the cheapest."""

    ORDINARY = enum.auto()
    EDGE = enum.auto()
    FORM = enum.auto()


Loss = tuple[int, Cost]
"""An output's column, and what it lost."""


def cost_of(result: CaseResult) -> Cost:
    if result.values_right:
        return Cost.FORM
    return Cost.EDGE if result.case.edge else Cost.ORDINARY


def telling_results(results: Sequence[CaseResult]) -> list[CaseResult]:
    """The first is the case that cost most. Each other shows a loss that those before it do not."""
    failed = [result for result in results if result.outcome and result.worst]
    for result in failed:
        if result.fault and result.fault.verdict == "ungraded":
            return [result]
    unshown = _charged(failed)
    chosen: list[CaseResult] = []
    for result in sorted(failed, key=_rank):
        if not chosen or not unshown.isdisjoint(_shown_by(result)):
            chosen.append(result)
            unshown -= _shown_by(result)
    return chosen[:_MOST_SHOWN]


def _rank(result: CaseResult) -> tuple[Cost, bool]:
    """Of equals, a fault that stopped the run comes first, and a form that can be seen to be wrong."""
    cost = cost_of(result)
    if cost is Cost.FORM:
        return cost, not any(result.forms)
    return cost, not (result.fault and result.fault.fatal)


def _charged(failed: Sequence[CaseResult]) -> set[Loss]:
    """An output that is wrong on an ordinary case has lost everything, and so is charged nothing else."""
    losses = set()
    for result in failed:
        for column, status in enumerate(result.statuses):
            if status >= FIRST_WRONG:
                losses.add((column, cost_of(result)))
            elif status:
                losses.add((column, Cost.FORM))
    return {
        (column, cost)
        for column, cost in losses
        if cost is Cost.ORDINARY or (column, Cost.ORDINARY) not in losses
    }


def _shown_by(result: CaseResult) -> set[Loss]:
    losses = set()
    for column, (form, status) in enumerate(zip(result.forms, result.statuses, strict=True)):
        if status >= FIRST_WRONG:
            losses.add((column, cost_of(result)))
        if 0 < form < FIRST_WRONG or 0 < status < FIRST_WRONG:
            losses.add((column, Cost.FORM))
    return losses
