"""The interface of an oracle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from grader.feedback.showing import show_forms, show_value
from grader.marks.findings import Failure, Tally
from grader.oracles.comparer import Comparer
from grader.rubric.model import Limits, Question
from grader.suite.instructor.code import InstructorCode
from grader.suite.model import Case, Suite
from grader.suite.recipes import MIXED, Recipe
from grader.tasks.results import CaseResult
from grader.tasks.solution import Solution
from grader.tasks.task import Task
from grader.values.status import FIRST_WRONG, Status
from grader.workers.host import Host
from grader.workers.replies import Outcome

Tallies = dict[str, Tally]
"""By output. One with no share of the points has none."""


@dataclass
class Judgement:
    """What is known so far about one run of a suite."""

    results: list[CaseResult]
    """Those that feedback is taken from. They may have been judged against a fair variant."""
    tallies: Tallies
    variants: dict[int, Tallies] = field(default_factory=dict)
    """The same against each variant that the results resemble."""
    failure: Failure | None = None
    """What is wrong with the results taken together, though no one of them need be."""
    unseen: Outcome | None = None
    """An outcome from a worker that had met no other input, so that its text cannot give any away."""

    def is_right(self, question: Question) -> bool:
        """Whether every output is right, by the reference or by a fair variant."""
        fair = [tallies for number, tallies in self.variants.items() if question.variants[number].fair]
        return any(all(each.right for each in tallies.values()) for tallies in [self.tallies, *fair])


class Supplier(Protocol):
    """What an oracle may ask for while a suite is built."""

    reference: Solution
    variants: list[Solution]

    def inputs(self, question: Question, recipes: Sequence[Recipe], count: int, purpose: str) -> list[Case]:
        """Distinct cases without answers. Each `purpose` has its own seed."""

    def answered(self, cases: Sequence[Case]) -> list[Case]:
        """Those that have a single right answer, with it."""


class Oracle:
    """One way of deciding whether a question's results are right.

    An oracle adds what it needs to the suite (`build`), judges results one by one (`judge_each`) and together
    (`judge_together`), explains a failure (`explain`, `hints`), and says what a kit must carry (`publish`).
    A question may have several. Each sees the results as the one before it left them, and can only find
    more fault. One instance serves a whole class, so it keeps nothing about any submission.
    """

    name: ClassVar[str]
    single_answer: ClassVar[bool] = False
    """The reference's answer is the only right one."""
    needs_stable_inputs: ClassVar[bool] = False
    """Inputs on which rounding decides the answer must be left out."""
    fixes_method: ClassVar[bool] = True
    """A mutant of the reference is a wrong solution, not just another one."""
    chooses_cases: ClassVar[bool] = True
    """The suite is chosen from a pool ten times its size, by the mutants that its cases expose."""
    draws: ClassVar[bool] = False
    """The same input under another seed is another case."""
    recipes: ClassVar[Sequence[Recipe]] = MIXED

    def __init__(self, task: Task, suite: Suite, code: InstructorCode) -> None:
        self.task = task
        self.question = task.question
        self.outputs = task.outputs
        self.suite = suite
        self.code = code
        self.comparer = Comparer(task.question, suite.scales)

    @classmethod
    def takes(cls, question: Question) -> bool:
        return False

    @classmethod
    def limits(cls, question: Question, limits: Limits) -> Limits:
        return limits

    @classmethod
    def functions(cls, question: Question) -> dict[str, str]:
        """The instructor's functions that it calls while judging, by the key that names each."""
        return {}

    @property
    def salts(self) -> bool:
        """Whether a seed that the student sets is replaced on the suite's cases."""
        return False

    def build(self, supplier: Supplier) -> None:
        """Adds to the suite, whose cases have their answers by now."""

    def accepted(self, cases: list[Case]) -> list[Case]:
        """Those on which it takes the reference's own answer to be right."""
        return cases

    def judge_each(self, results: list[CaseResult]) -> list[CaseResult]:
        return results

    def judge_alone(self, result: CaseResult) -> CaseResult:
        """A failing case that has been run again by itself."""
        return self.judge_each([result])[0]

    def judge_together(self, judgement: Judgement, host: Host) -> Judgement:
        """It may run further cases."""
        return judgement

    def explain(self, result: CaseResult, failure: Failure) -> None:
        """Adds what is wrong with a result. By default there is no one right value, so only forms are shown."""
        assert result.outcome
        given = self.outputs.split(result.outcome.value) or []
        expected = self.outputs.in_language(result.case, result.case.expected) if result.case.expected else ()
        for column in self.outputs.judged:
            if result.forms[column] is Status.RIGHT:
                continue
            if expected:
                failure.details.append(show_forms(self.label(column), expected[column], given[column]))
            else:
                shown = show_value(given[column], self.task.language.notation)
                failure.details.append(f"expected {self.outputs.declared[column].kind.spell()}, got {shown}")

    def hints(self, results: Sequence[CaseResult]) -> Iterator[str]:
        """Accounts of the mistake that fit every result."""
        yield from ()

    def publish(self, case: Case, public: Case) -> None:
        """Copies into `public` what judging needs of a case. It starts with only the inputs."""

    def public_groups(self, is_barred: Callable[[Case], bool]) -> dict[str, list[Case]] | None:
        """Its groups, less the cases that grading uses. None if too little is left to judge by."""
        return {}

    def label(self, column: int) -> str:
        """Starts a line about one output."""
        return f"{self.outputs.names[column]}: " if len(self.outputs.names) > 1 else ""

    def require_finite(self, result: CaseResult) -> CaseResult:
        if result.answer and not self.outputs.is_finite(result.answer):
            return result.rejected("the result holds NaN or an infinity")
        return result


def tally(results: Sequence[CaseResult], task: Task) -> Tallies:
    tallies = {}
    for column in task.outputs.judged:
        wrong = wrong_on_edges = other_form = 0
        for result in results:
            status = result.statuses[column]
            if not status:
                continue
            if status < FIRST_WRONG:
                other_form += 1
            elif result.case.edge:
                wrong_on_edges += 1
            else:
                wrong += 1
        tallies[task.outputs.names[column]] = Tally(wrong, wrong_on_edges, other_form)
    return tallies


def right_on_ordinary_cases(tallies: Tallies) -> bool:
    return not any(each.wrong for each in tallies.values())
