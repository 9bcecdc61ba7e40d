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
from grader.course.station import Options, Station, setup_for
from grader.course.suites import obtain_suites
from grader.errors import GraderError
from grader.examine.plan import Planner
from grader.examine.stepwise import Stepwise
from grader.intake.unpack import read_submission
from grader.marks.results import QuestionMark, StudentResult
from grader.marks.tally import tally
from grader.reports.terminal import points
from grader.rubric.model import SubmissionRules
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
                self._station = Station(setup_for(self._loaded, self._options, [submission]))
        except (GraderError, OSError) as error:
            raise pytest.UsageError(printable(str(error))) from None
        config.add_cleanup(self._station.close)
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
    def _steps(self) -> Stepwise:
        assignment = self._loaded.assignment
        with open_assignment(self._path):  # to place an error in the rubric
            obtain_suites(self._station, self._options.jobs)
        plan = Planner(assignment, self._station.runtimes, self._options.runtime).plan(self._submission)
        return Stepwise(self._station.examine, plan)

    def mark(self, name: str) -> QuestionMark:
        with _stopping():
            self._steps.question(name)
        return tally("", self._steps.findings, self.rubric, [name]).questions[0]

    def whole(self) -> StudentResult:
        rules = self.rubric.submission
        with _stopping():
            # These two rules depend on what each question does.
            for name in self._steps.names if rules.printing or rules.must_load == "assignment" else []:
                self._steps.question(name)
            self._steps.whole()
        return tally("", self._steps.findings, self.rubric, self._steps.findings.questions)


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
            pytest.fail(f"{points(mark.score)} / {points(mark.max_score)}   {mark.feedback}", pytrace=False)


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
