"""One question's suite, made ready once for every submission in one language."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from grader.examine.calling import Caller, Host
from grader.examine.showing import show_value
from grader.judge.cases import TRANSPOSED, Ruling
from grader.judge.equality import EXACT, same
from grader.judge.forms import Form
from grader.marks import status
from grader.rubric.model import Variant
from grader.suite.model import Case, Suite
from grader.workers.replies import Outcome


@dataclass(slots=True)
class Attempt:
    """A submission's go at one case. Without an outcome, the case was not run."""

    case: Case
    outcome: Outcome | None
    fitted: Ruling
    """Judged on its form alone."""
    ruling: Ruling

    @property
    def values_right(self) -> bool:
        return status.values_right(self.ruling.statuses)


class Paper:
    def __init__(self, name: str, caller: Caller, suite: Suite) -> None:
        self.name, self.caller, self.suite = name, caller, suite
        self.question, self.judge = caller.question, caller.judge
        # One seed set at the top of a function that makes many draws is harmless, and need not stop it agreeing.
        self._calls = caller.calls(
            suite.cases, salt=bool(self.question.random and self.question.random.draws)
        )
        self._forms = [self.judge.forms(case, case.expected) for case in suite.cases]

    def sit(self, host: Host) -> list[Attempt]:
        """An attempt at every case of the suite."""
        cases = self.suite.cases
        outcomes = host.call(self._calls, self.caller.limits)
        attempts = [self._judged(*each) for each in zip(cases, outcomes, self._forms, strict=False)]
        rest, fault = cases[len(attempts) :], outcomes[-1].fault
        later: dict[int, Attempt] = {}
        if rest and fault and attempts[-1].case.edge and not fault.loading and fault.verdict != "missing":
            # It died on an edge case, which need not cost everything.
            later = {id(a.case): a for a in self.attempt(host, [case for case in rest if not case.edge])}
        return _settled(attempts + [later.get(id(case)) or self._judged(case, None, []) for case in rest])

    def attempt(
        self, host: Host, cases: Sequence[Case], seeds: Sequence[int] = (), salt: bool = False
    ) -> list[Attempt]:
        """Attempts at these cases, up to the first fatal one."""
        outcomes = self.caller.run(host, cases, seeds, salt)
        pairs = zip(cases, outcomes, strict=False)
        return _settled([self._judged(case, o, self.judge.forms(case, case.expected)) for case, o in pairs])

    def _judged(self, case: Case, outcome: Outcome | None, forms: list[Form]) -> Attempt:
        if outcome is None or outcome.fault:
            ruling = Ruling((status.ERROR if outcome else status.NOT_RUN) * len(self.judge.names))
            return Attempt(case, outcome, ruling, ruling)
        fitted = self.judge.fit(outcome.value, forms)
        if self.question.unchanged and (change := self._change(case, outcome)):
            ruling = Ruling(status.VALUE * len(forms), reason=change, about_result=False)
            return Attempt(case, outcome, ruling, ruling)
        return Attempt(case, outcome, fitted, self.judge.rule(case, fitted))

    def _change(self, case: Case, outcome: Outcome) -> str:
        if self.judge.dialect.loose_shapes:
            return ""  # such languages pass arguments by value
        echoed = outcome.arguments if isinstance(outcome.arguments, list) else []
        after = dict(zip(self.caller.order, echoed, strict=False))
        for name in self.question.unchanged:
            if not same(after.get(name), case.args[name], EXACT):
                return f"it must not change {name}, which is now {show_value(self.caller.runtime, after.get(name))}"
        return ""

    def letters(self, attempts: Sequence[Attempt]) -> dict[str, str]:
        """For each output, its status on each case."""
        rows = "".join(a.ruling.statuses if a.case.edge else a.ruling.statuses.upper() for a in attempts)
        return {name: rows[column :: len(self.judge.names)] for column, name in enumerate(self.judge.names)}

    def against(self, attempts: Sequence[Attempt], variant: Variant) -> list[Attempt] | None:
        """The attempts judged with a variant as the reference, unless they are nothing like it.

        Where the variant has no single answer any will do, and a known mistake may also raise there.
        """
        judged, alike = [], set(range(len(self.judge.names)))
        for attempt in attempts:
            if (expected := attempt.case.variants.get(variant.solution)) is None:
                ruling = attempt.fitted if variant.fair else Ruling(status.RIGHT * len(self.judge.names))
                judged.append(dataclasses.replace(attempt, ruling=ruling))
                continue
            ruling = self.judge.against(attempt.fitted, expected)
            judged.append(
                Attempt(
                    dataclasses.replace(attempt.case, expected=expected),
                    attempt.outcome,
                    attempt.fitted,
                    ruling,
                )
            )
            wrong = {
                i for i, letter in enumerate(ruling.statuses) if letter not in status.HARMLESS | {TRANSPOSED}
            }
            alike -= set() if attempt.case.edge else wrong
            if not alike or (wrong and not variant.fair):
                return None
        return _settled(judged)


def _settled(attempts: list[Attempt]) -> list[Attempt]:
    """A transposed square matrix has the wrong shape if oblong ones do, and otherwise the wrong values."""
    turned = [attempt for attempt in attempts if TRANSPOSED in attempt.ruling.statuses]
    if turned:
        columns = zip(*(attempt.fitted.statuses for attempt in attempts), strict=True)
        meanings = [status.SHAPE if status.SHAPE in column else status.VALUE for column in columns]
        for attempt in turned:
            statuses = "".join(
                map(str.replace, attempt.ruling.statuses, TRANSPOSED * len(meanings), meanings)
            )
            attempt.ruling = dataclasses.replace(attempt.ruling, statuses=statuses)
    return attempts
