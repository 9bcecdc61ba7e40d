"""Checks a submission on the public cases, and says what they cannot tell."""

import importlib.util
from collections.abc import Collection, Iterator
from dataclasses import replace

from grader.examine.plan import Plan, Planner
from grader.intake.model import Submission
from grader.kit.package import Package
from grader.marks.feedback import as_text
from grader.marks.findings import Findings
from grader.marks.results import QuestionMark, StudentResult, total
from grader.marks.tally import tally
from grader.reports.terminal import points
from grader.rubric.model import Question
from grader.workers.catalogue import Runtimes

ACCEPTING = {"_any.py": b"def accept(): pass"}


def form_only(question: Question) -> Question:
    """The question with a check that passes any result of the right form."""
    return replace(question, check="_any.accept", quality=None, variants=[])


class SelfCheck:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._unjudged = dict.fromkeys(package.form_only, "Its values are judged only in grading.")
        questions = dict(package.assignment.rubric.questions)
        for name, libraries in package.libraries.items():
            if absent := [each for each in libraries if not importlib.util.find_spec(each)]:
                self._unjudged[name] = f"To have its values judged too, install {' and '.join(absent)}."
                questions[name] = form_only(questions[name])
        self.assignment = replace(
            package.assignment, rubric=replace(package.assignment.rubric, questions=questions)
        )
        self.names = [name for name, question in questions.items() if not question.hidden]

    def plan(self, submission: Submission, runtimes: Runtimes, runtime: str | None = None) -> Plan:
        """The files of hidden questions are found, but not run."""
        plan = Planner(self.assignment, runtimes, runtime or self._package.runtime).plan(submission)
        for name in self.assignment.rubric.questions.keys() - set(self.names):
            plan.keys.pop(name)
            plan.entries.pop(name, None)
        return plan

    def result(self, plan: Plan, findings: Findings, only: Collection[str] | None = None) -> StudentResult:
        result = tally("", findings, self.assignment.rubric, only or self.names)
        for mark in result.questions:
            self._qualify(mark, findings)
        result.notes += findings.review
        if not only:
            result.notes += self._limits(plan)
        result.add_up()
        return result

    def _qualify(self, mark: QuestionMark, findings: Findings) -> None:
        if mark.verdict == "ungraded":
            cause = [*mark.failure.details, *mark.failure.hints] if mark.failure else []
            mark.failure, mark.notes = (
                None,
                ["This could not be checked here, and may well be right.", *cause],
            )
        elif mark.id in self._unjudged and mark.verdict == "correct":
            mark.score, mark.notes = None, [f"It runs, and its form is right. {self._unjudged[mark.id]}"]
        elif mark.id in self._unjudged:
            mark.notes.append(self._unjudged[mark.id])
        uses = self.assignment.rubric.questions[mark.id].uses
        wrong = [
            used
            for used in uses
            if all(run.verdict not in ("correct", "ungraded") for run in findings.questions[used])
        ]
        if wrong and mark.verdict not in ("correct", "missing", "manual", "ungraded"):
            mark.notes.append(
                f"Mend {', '.join(wrong)} first. Grading does not charge again for a mistake that comes "
                "from there, but this check cannot tell whether it does."
            )
        mark.feedback = as_text(mark.failure, mark.notes)

    def _limits(self, plan: Plan) -> Iterator[str]:
        if withheld := self._package.withheld:
            yield f"Not checked: {len(withheld)} hidden question(s), worth {points(total(withheld))} more point(s)."
        questions = self.assignment.rubric.questions.values()
        yield from filter(None, (plan.located.absent.get(q.module) for q in questions if q.hidden))
