"""What a task gave on one case."""

import dataclasses
from dataclasses import dataclass

from grader.suite.model import Answer, Case
from grader.values.status import FIRST_WRONG, Status
from grader.workers.replies import Outcome
from grader.workers.runtime import Fault


@dataclass(slots=True)
class CaseResult:
    """A task judges its form, and then each oracle may find fault with its values, in a copy."""

    case: Case
    outcome: Outcome | None
    """None if the case was not run."""
    answer: Answer
    """The outputs, fitted to their forms where that was possible. Empty if they could not be told apart."""
    forms: tuple[Status, ...]
    """For each output, its status by its form alone."""
    statuses: tuple[Status, ...]
    objection: str | None = None
    """What is wrong with it as a whole, where there is no one right value to show."""
    review: str | None = None
    changed_argument: bool = False
    """The objection is to that, and the result may well be right."""

    @property
    def worst(self) -> Status:
        return max(self.statuses)

    @property
    def values_right(self) -> bool:
        return max(self.statuses) < FIRST_WRONG

    @property
    def fault(self) -> Fault | None:
        return self.outcome.fault if self.outcome else None

    def rejected(self, objection: str, review: str | None = None) -> "CaseResult":
        statuses = (Status.WRONG_VALUE,) * len(self.statuses)
        return dataclasses.replace(self, statuses=statuses, objection=objection, review=review)

    def fails_like(self, other: "CaseResult") -> bool:
        """Whether it would cost what `other` does, in some output that `other` gets wrong."""
        pairs = [(ours, theirs) for ours, theirs in zip(self.statuses, other.statuses, strict=True) if theirs]
        if other.values_right:
            return any(ours for ours, _ in pairs)
        if bool(self.fault) != bool(other.fault):
            return False
        return all(ours >= FIRST_WRONG for ours, theirs in pairs if theirs >= FIRST_WRONG)

    def by_form(self) -> "CaseResult":
        """As it was before any values were compared."""
        return dataclasses.replace(self, statuses=self.forms)


def without_result(case: Case, outcome: Outcome | None, outputs: int) -> CaseResult:
    statuses = (Status.FAILED if outcome else Status.NOT_RUN,) * outputs
    return CaseResult(case, outcome, (), statuses, statuses)
