"""One failed run of one question, and the edited versions of its code."""

import contextlib
import dataclasses
import functools
from collections.abc import Mapping, Sequence

from grader.edits.edit import Edit, Editor, Piece
from grader.evaluation.losses import telling_results
from grader.evaluation.trial import helped_host, hold_trial
from grader.evaluation.work import Work
from grader.judge.solutions import code_in
from grader.languages.notebooks import language_of
from grader.marks.findings import Finding, Run
from grader.suite.model import Case
from grader.workers.budget import Budget
from grader.workers.host import Host
from grader.workers.loading import Loading, Way

Texts = Mapping[str, str]


class Subject:
    """It runs any version as the failed run was: loaded in the same way, and with the same help from the reference."""

    def __init__(
        self, work: Work, name: str, run: Run, earlier: Mapping[str, Finding], editor: type[Editor]
    ) -> None:
        self.run = run
        self.question = work.grading.rubric.questions[name]
        self.names = work.names_for(name)
        self._work = work
        self._name = name
        self._earlier = earlier
        self._editor = editor
        self._loading = Loading.from_record(run.loading) if run.loading else None
        host = work.host_for(name, self._loading)
        self.runtime = host.runtime
        self.texts: Texts = host.source.texts
        self.judge = work.grading.judges(name, self.runtime)[run.order]

    def editor(self, texts: Texts) -> Editor:
        return self._editor(texts, self.names)

    def host(self, texts: Texts) -> Host:
        program = self._work.program_for(self._name, self._loading)
        loading = program.loading
        if loading.way is Way.PAST_FAILURES and self.judge.task.is_dear:
            # Each try loads it again, and can do without the rest of the analysis.
            loading = Loading(Way.DEFINITIONS, tuple(self.names), order=loading.order)
        program = dataclasses.replace(program, loading=loading, edited=texts, for_patching=True)
        if not self.run.helped_by:
            return Host(self.runtime, self.runtime.prepare(program))
        budget = Budget(self.question.limits.total_cpu)
        return helped_host(self._work, self._name, program, self.run.helped_by, budget)[0]

    def grade(self, texts: Texts) -> tuple[bool, Case | None]:
        """Whether this version earns full marks as a submission, bans included. If not, a case that it fails."""
        with contextlib.ExitStack() as stack:
            work = stack.enter_context(contextlib.closing(self._work.edited(self._name, texts)))
            budget = Budget(self.question.limits.total_cpu)
            trial = hold_trial(work, self._name, self._loading, self._earlier, budget, stack)
        judgement = trial.tries[-1].judgement
        if trial.is_right or not judgement or judgement.failure:
            return trial.is_right, None
        return False, telling_results(judgement.results)[0].case

    # A slip is in the student's own work.

    @functools.cached_property
    def _given_lines(self) -> set[str]:
        lines: set[str] = set()
        for file, data in self._work.grading.assignment.starters.items():
            if language_of(file, data) is self.runtime.language:
                lines.update(line.rstrip() for line in code_in(file, data).split("\n"))
        return lines

    def _own_lines(self, piece: Piece) -> set[int]:
        pairs = zip(piece.lines, piece.text.split("\n"), strict=True)
        return {number for number, line in pairs if line.rstrip() not in self._given_lines}

    def is_attempt(self, editor: Editor, pieces: Sequence[Piece]) -> bool:
        """An edit to a starter, a stub or a constant would be our answer, and not the student's."""
        return any(editor.computes(piece, self._own_lines(piece)) for piece in pieces)

    def is_own(self, edit: Edit) -> bool:
        """A fault in a line that was handed out may be the very thing that was to be mended."""
        if not self._given_lines or edit.start == edit.end:
            return True
        return bool(self._own_lines(edit.piece).intersection(edit.lines))
