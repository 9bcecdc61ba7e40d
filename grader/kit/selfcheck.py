"""Checks a submission on the public cases, and says what they cannot tell."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from grader.errors import GraderError
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Plan, Planner
from grader.intake.model import Submission
from grader.kit.imports import notes_on_packages
from grader.kit.package import Package
from grader.marks.feedback import as_text
from grader.marks.findings import Findings
from grader.marks.results import QuestionMark, StudentResult, total
from grader.marks.score import score
from grader.oracles.catalogue import functions_of, oracles_named
from grader.oracles.form import FormOnly
from grader.reports.terminal import points
from grader.rubric.model import Question
from grader.suite.instructor.code import host_type, locate
from grader.suite.instructor.imports import is_installed
from grader.suite.model import Suite
from grader.workers.catalogue import runtime_class


def without_functions(suite: Suite, question: Question) -> Suite:
    """The suite with the oracles that call the instructor's functions left out."""
    others = [oracle.name for oracle in oracles_named(suite.oracles) if not oracle.functions(question)]
    return replace(suite, oracles=[FormOnly.name, *others])


class SelfCheck:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._unjudged = dict.fromkeys(package.form_only, "Its values are judged only in grading.")
        questions = package.assignment.rubric.questions
        self.assignment = replace(package.assignment, suites=dict(package.assignment.suites))
        self.names = [name for name, question in questions.items() if not question.hidden]

    def forgo_checks_that_cannot_run(self, grading: Grading) -> None:
        """Where this computer lacks what a public check needs, only errors and form are judged."""
        suites = self.assignment.suites
        for name in suites.keys() - self._unjudged.keys():
            question = self.assignment.rubric.questions[name]
            functions = functions_of(question).values()
            absent = sorted({need for function in functions for need in self._lacking(function, grading)})
            if absent:
                self._unjudged[name] = f"To have its values judged too, install {' and '.join(absent)}."
                suites[name] = without_functions(suites[name], question)

    def _lacking(self, function: str, grading: Grading) -> list[str]:
        file, _ = locate(function, self.assignment.modules)
        libraries = self._package.libraries[function]
        if file.endswith(".py"):
            return [library for library in libraries if not is_installed(library)]
        try:
            hosted = grading.code.hosted(file)
        except GraderError:
            return [runtime_class(host_type(file).runtime_name).requirement]
        return [f"the package {name}" for name in hosted.lacking(libraries)] if libraries else []

    def plan(self, submission: Submission, grading: Grading, runtime: str | None = None) -> Plan:
        """The files of hidden questions are found, but not run."""
        plan = Planner(grading, runtime or self._package.runtime).plan(submission)
        for name in self.assignment.rubric.questions.keys() - set(self.names):
            plan.keys.pop(name)
            plan.entries.pop(name, None)
        return plan

    def result(self, plan: Plan, findings: Findings, only: Collection[str] | None = None) -> StudentResult:
        result = score(findings, self.assignment.rubric, only=only or self.names)
        for mark in result.questions:
            self._qualify(mark, findings)
        result.notes += findings.review
        result.notes += notes_on_packages(plan, self.assignment, self._package.installed)
        if not only:
            result.notes += self._limits(plan)
        result.add_up()
        return result

    def _qualify(self, mark: QuestionMark, findings: Findings) -> None:
        if mark.verdict == "ungraded":
            cause = [*mark.failure.details, *mark.failure.hints] if mark.failure else []
            mark.failure = None
            mark.notes = ["This could not be checked here, and may well be right.", *cause]
        elif mark.id in self._unjudged and mark.verdict == "correct":
            mark.score = None
            mark.notes = [f"It runs, and its form is right. {self._unjudged[mark.id]}"]
        elif mark.id in self._unjudged:
            mark.notes.append(self._unjudged[mark.id])
        wrong = []
        for used in self.assignment.rubric.questions[mark.id].uses:
            if all(run.verdict not in ("correct", "ungraded") for run in findings.questions[used].runs):
                wrong.append(used)
        if wrong and mark.verdict not in ("correct", "missing", "manual", "ungraded"):
            mark.notes.append(
                f"Mend {', '.join(wrong)} first. Grading does not charge again for a mistake that comes "
                "from there, but this check cannot tell whether it does."
            )
        mark.feedback = as_text(mark.failure, mark.notes)

    def _limits(self, plan: Plan) -> Iterator[str]:
        withheld = self._package.withheld
        if withheld:
            yield f"Not checked: {len(withheld)} hidden question(s), worth {points(total(withheld))} more point(s)."
        for question in self.assignment.rubric.questions.values():
            if question.hidden and question.module in plan.located.absent:
                yield plan.located.absent[question.module]
