"""A rubric's questions as pytest items."""

import argparse
import contextlib
import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.course.assignment import open_assignment
from grader.course.parallel import cores
from grader.course.setup import Options, setup_for
from grader.course.suites import obtain_suites
from grader.errors import GraderError
from grader.evaluation.evaluate import evaluate, no_findings_yet
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.evaluation.rules import apply_rules
from grader.evaluation.work import Work
from grader.intake.unpack import read_submission
from grader.marks.findings import Findings
from grader.marks.hidden import for_staff
from grader.marks.results import QuestionMark, StudentResult
from grader.marks.score import score
from grader.reports.inputs import inputs_in_temporary_folder
from grader.reports.terminal import points
from grader.rubric.model import SubmissionRules
from grader.slips.find import searches
from grader.text import printable

RULES = "submission-rules"


class RubricPlugin:
    def __init__(self, config: pytest.Config, option: argparse.Namespace) -> None:
        rubric, submission = Path(option.rubric), Path(option.submission)
        self._path = Path(os.path.abspath(rubric))
        self._options = Options(
            option.rubric_runtime, option.rubric_interpreter, option.rubric_unconfined, cores()
        )
        try:
            with open_assignment(rubric) as self._loaded:
                self._submission = read_submission(submission)
                self._grading = Grading(setup_for(self._loaded, self._options, [submission]))
        except (GraderError, OSError) as error:
            raise pytest.UsageError(printable(str(error))) from None
        self._config = config
        config.add_cleanup(self._grading.close)
        self.rubric = self._loaded.assignment.rubric
        # Otherwise pytest would search this folder, and import any test file of the student's, unconfined.
        named = list(config.option.file_or_dir)
        listed = any(Path(os.path.abspath(each.partition("::")[0])) == self._path for each in named)
        config.args = named if listed else [*named, str(self._path)]

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        return (
            RubricFile.from_parent(parent, path=file_path, plugin=self) if file_path == self._path else None
        )

    @functools.cached_property
    def _work(self) -> Work:
        with open_assignment(self._path):  # to place an error in the rubric
            obtain_suites(self._grading, self._options.jobs)
        work = Work(self._grading, Planner(self._grading, self._options.runtime).plan(self._submission))
        self._config.add_cleanup(work.close)
        return work

    @functools.cached_property
    def _findings(self) -> Findings:
        """What has been found so far. Nothing is run twice."""
        return no_findings_yet(self._work)

    def mark(self, name: str) -> QuestionMark:
        with _stopping():
            self._findings.questions |= dict(evaluate(self._work, self._findings, [name]))
            self._findings.questions |= dict(searches(self._work, self._findings))
        return for_staff(score(self._findings, self.rubric, only=[name]).questions[0])

    def whole(self) -> StudentResult:
        rules = self.rubric.submission
        with _stopping():
            if rules.printing or rules.must_load == "assignment":  # these depend on what each question does
                self._findings.questions |= dict(evaluate(self._work, self._findings))
            self._findings.rules = apply_rules(self._work)
        return score(self._findings, self.rubric, only=self._findings.questions)


@contextlib.contextmanager
def _stopping() -> Iterator[None]:
    """A fault of ours is no failure of the submission."""
    try:
        yield
    except GraderError as error:
        pytest.exit(printable(str(error)), pytest.ExitCode.INTERRUPTED)


class RubricFile(pytest.File):
    def __init__(self, plugin: RubricPlugin, **rest: Any) -> None:
        super().__init__(**rest)
        self.plugin = plugin

    def collect(self) -> Iterator[pytest.Item]:
        for name, question in self.plugin.rubric.questions.items():
            item = QuestionItem.from_parent(self, name=name, plugin=self.plugin)
            if question.manual:
                item.add_marker(pytest.mark.skip("A person marks this question."))
            yield item
        if self.plugin.rubric.submission != SubmissionRules():
            yield RulesItem.from_parent(self, name=RULES, plugin=self.plugin)


class _Item(pytest.Item):
    def __init__(self, plugin: RubricPlugin, **rest: Any) -> None:
        super().__init__(**rest)
        self.plugin = plugin

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class QuestionItem(_Item):
    def runtest(self) -> None:
        mark = self.plugin.mark(self.name)
        self.user_properties += [
            ("score", mark.score),
            ("max_score", mark.max_score),
            ("verdict", mark.verdict),
        ]
        if mark.verdict != "correct":
            summary = f"{points(mark.score)} / {points(mark.max_score)}   {mark.feedback}"
            diff = [printable(mark.mend.diff)] if mark.mend else []
            pytest.fail("\n".join([summary, *diff, *inputs_in_temporary_folder(mark)]), pytrace=False)


class RulesItem(_Item):
    def runtest(self) -> None:
        result = self.plugin.whole()
        for note in result.notes:
            self.warn(pytest.PytestWarning(printable(note)))
        if result.penalties:
            lines = [
                f"{penalty.rule}  -{points(penalty.points)}   {penalty.reason}"
                for penalty in result.penalties
            ]
            pytest.fail(printable("\n".join(lines)), pytrace=False)
