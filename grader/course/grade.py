"""Grades a class."""

import contextlib
import os
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course import claims, copies
from grader.course.assignment import open_assignment
from grader.course.folder import ResultsFolder, could_write, open_folder
from grader.course.identity import identify
from grader.course.parallel import Tasks, run_tasks
from grader.course.setup import Options, setup_for
from grader.course.suites import obtain_suites
from grader.errors import GraderError
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Plan, Planner
from grader.files import digest_files
from grader.lms.download import Entry, open_download
from grader.marks import rules
from grader.marks.entries import Entries, Timing
from grader.marks.findings import Findings
from grader.marks.results import FORMAT, Results
from grader.marks.score import score
from grader.reports import summary
from grader.reports.groups import agreement_warnings, group_mistakes
from grader.reports.names import marking_address, student_page
from grader.reports.pages import Pages, code_of, write_class_pages, write_marking_pages, write_student_pages
from grader.reports.terminal import announce_building
from grader.rubric.model import Rubric
from grader.sheet.entries import with_typed
from grader.sheet.model import Sheet
from grader.sheet.prefill import prefill
from grader.sheet.read import read_sheet
from grader.sheet.saving import contents, fingerprint
from grader.slips.find import unsearched, with_slips
from grader.suite.assignment import Assignment
lazy from grader.course.cluster import run_on_cluster


@dataclass
class _Student:
    entry: Entry
    known: Entries
    """What the download says about them."""
    findings: Findings | None
    runtime: str | None
    """The one that the marks file sets for them."""


def grade(
    rubric: Path,
    submissions: Path,
    out: Path,
    marks: Path | None,
    options: Options,
    scheduler: str | None,
    same_assignment: bool = False,
) -> None:
    """With `same_assignment`, the folder and the marks file become this rubric's, whoever's they were."""
    marks = _marks_file(submissions, out, marks)
    with contextlib.ExitStack() as stack:
        loaded = stack.enter_context(open_assignment(rubric))
        assignment = loaded.assignment
        download = stack.enter_context(open_download(submissions))
        identity = identify(loaded, download.entries)
        if not same_assignment:
            claims.require_own_folder(out, identity)
            claims.require_own_marks(marks, out, identity, download.entries)
        ids = [entry.id for entry in download.entries]
        sheet = read_sheet(marks, assignment.rubric, ids)  # a bad row should stop the run now, not at its end

        folder = stack.enter_context(open_folder(out))
        stack.callback(summary.print_kept, folder.kept.moved)  # also if the run is interrupted
        if not same_assignment:
            claims.require_own_folder(out, identity)  # another run may have had it until now
        claims.claim_marks(marks, identity)
        folder.claim(identity)

        grading = stack.enter_context(
            contextlib.closing(Grading(setup_for(loaded, options, [submissions, out, marks])))
        )
        obtain_suites(grading, options.jobs, folder.suites, announce_building)
        planner = Planner(grading, options.runtime)
        students = [_survey(entry, planner, folder, assignment.rubric, sheet) for entry in download.entries]
        waiting = [student for student in students if student.findings is None]
        tasks = _Tasks(planner, folder, grading, options, scheduler)
        tasks.run(findings_of, waiting, "Grading")

        def publish(previous: Results | None) -> Results:
            # The file may have been made during the run, even by another assignment's.
            claims.require_own_marks(marks, out, identity, download.entries)
            results = _mark(students, assignment, marks, sheet)
            claims.claim_marks(marks, identity)
            results.unplaced = download.unplaced
            results.runtimes = {
                name: each.installation.version for name, each in grading.runtimes.opened.items()
            }
            results.marks_file = os.path.relpath(marks.resolve(), folder.path.resolve())
            findings = {student.entry.id: student.findings or Findings() for student in students}
            _publish(results, findings, grading, folder, previous, options.jobs)
            return results

        previous = folder.previous
        searching = _with_unsearched(students, assignment.rubric) if options.slips else []
        if searching and assignment.rubric.deductions.slip is None:
            previous = publish(previous)
            summary.print_marks_written(out, len(searching))
        tasks.run(with_slips, searching, "Looking for slips")
        results = publish(previous)
        summary.print_class(results, folder.previous, len(waiting), out, marks)
        if fingerprint(contents(marks)) != results.marks_digest:
            summary.print_saved_meanwhile(marks)


def _marks_file(submissions: Path, out: Path, marks: Path | None) -> Path:
    submissions, folder = submissions.resolve(), out.resolve()
    if folder.is_relative_to(submissions) or submissions.is_relative_to(folder):
        raise GraderError(
            f"The submissions and {out} lie one inside the other. Choose a separate folder for --out."
        )
    marks = marks or (out if out.name not in ("", "..") else folder).with_name(
        folder.name + claims.MARKS_SUFFIX
    )
    if marks.resolve().is_relative_to(submissions) or could_write(folder, marks):
        raise GraderError(
            f"{marks} cannot be the marks file. Keep it outside the submissions and the results."
        )
    if marks.exists() and not marks.is_file():
        raise GraderError(
            f"{marks} is not an ordinary file, so it cannot be the marks file. Name a CSV file."
        )
    return marks


def _survey(entry: Entry, planner: Planner, folder: ResultsFolder, rubric: Rubric, sheet: Sheet) -> _Student:
    """Also opens every runtime that the class needs, so that a missing one stops the run before it starts."""
    submission = entry.read()
    findings = folder.findings(entry.id, rubric)
    timing = Timing(submission.submitted, submission.late)
    known = Entries(entry.id, submission.name, digest_files(submission.files), submission.lms, timing)
    runtime = sheet.runtime(entry.id, known.attempt)
    plan = planner.plan(submission, runtime)
    return _Student(entry, known, findings if findings and plan.is_met_by(findings) else None, runtime)


@dataclass
class _Tasks:
    """Brings students' findings up to date, on this machine's processes or on a cluster."""

    planner: Planner
    folder: ResultsFolder
    grading: Grading
    options: Options
    scheduler: str | None

    def run(self, work: Callable[..., Findings], students: Sequence[_Student], title: str) -> None:
        """`work` takes the grading, a submission's plan, and its stored findings if it has any."""
        tasks: Tasks[_Student] = ((student, self._arguments(student)) for student in students)
        done: Generator[tuple[_Student, Findings]]
        if self.scheduler and students:
            done = run_on_cluster(self.scheduler, self.grading, work, tasks)
        else:
            done = run_tasks(self.grading, work, tasks, min(self.options.jobs, (len(students) + 2) // 3))
        with contextlib.closing(done), summary.progress(len(students), title) as advance:
            for student, findings in done:
                # At once, so that an interrupted run goes on from here.
                student.findings = self.folder.keep(student.entry.id, findings)
                advance()

    def _arguments(self, student: _Student) -> tuple[Plan, Findings | None]:
        plan = self.planner.plan(student.entry.read(), student.runtime)
        return plan, student.findings or self.folder.findings(student.entry.id, self.grading.rubric)


def _with_unsearched(students: Sequence[_Student], rubric: Rubric) -> list[_Student]:
    return [student for student in students if student.findings and unsearched(student.findings, rubric)]


def _mark(students: Sequence[_Student], assignment: Assignment, marks: Path, at_start: Sheet) -> Results:
    rubric = assignment.rubric
    sheet = read_sheet(marks, rubric, [student.entry.id for student in students])
    results = Results(FORMAT, assignment.name, rubric.title or assignment.name)
    bodies = rules.common_bodies([student.findings for student in students if student.findings], rubric)
    for count in bodies.values():
        shared = f"{count} students share a body that is not the starter's"
        results.warnings.append(f"{shared}, and are not flagged. Were they given another?")
    if rubric.deductions.slip is not None and (skipped := _with_unsearched(students, rubric)):
        lacking = f"{len(skipped)} submissions were not searched for slips, and may lack the credit for one"
        results.warnings.append(f"{lacking}. Grade again without --no-slips.")
    for student in students:
        assert student.findings
        result = score(rules.excused(student.findings, bodies), rubric, with_typed(student.known, sheet))
        result.page = student_page(result.id)
        for mark in result.questions:
            if rubric.questions[mark.id].capture or rubric.questions[mark.id].show:
                mark.shown_at = marking_address(mark.id, result.id)
        results.students.append(result)
    results.warnings += agreement_warnings(group_mistakes(results.students), results.students)
    results.marks_digest = prefill(marks, sheet, results.students)
    if any(sheet.runtime(each.entry.id, each.known.attempt) != each.runtime for each in students):
        results.marks_digest = fingerprint(at_start.source)  # a runtime was saved too late to be applied
    return results


def _publish(
    results: Results,
    findings: dict[str, Findings],
    grading: Grading,
    folder: ResultsFolder,
    previous: Results | None,
    jobs: int,
) -> None:
    code = code_of(results, {student: found.sources for student, found in findings.items()})
    pages = Pages(folder.path, previous, folder.kept)
    folder.place_inputs(results, findings)
    with copies.adding_similar(results, findings, grading, previous, jobs):
        keys = write_student_pages(results, code, pages)
    write_marking_pages(results, grading.rubric, pages)
    write_class_pages(results, code, pages, keys)
    folder.write_results(results)
    folder.remove_stale(findings)
