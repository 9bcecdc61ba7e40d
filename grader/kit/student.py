"""The command that a kit runs."""

import argparse
import contextlib
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from grader.confinement.rehearsal import Rehearsal
from grader.errors import GraderError
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading, Setup
from grader.intake.archive import ARCHIVE_SUFFIX
from grader.intake.model import Submission
from grader.intake.unpack import id_of, read_submission
from grader.kit.handin import write_handin
from grader.kit.package import PUBLIC, Package, unpack
from grader.kit.selfcheck import SelfCheck
from grader.marks.results import StudentResult
from grader.reports.console import exit_status, say
from grader.reports.terminal import print_student
from grader.workers.catalogue import NAMES, Runtimes, runtime_class
from grader.workers.runtime import Runtime

_INSTALL = {"python3": "python -m pip install NAME", "r": 'install.packages("NAME")'}


def main(read: Callable[[str], bytes]) -> int:
    """`read` gives the kit's own files."""
    program = Path(sys.argv[0]).name

    def run() -> int:
        package = unpack(read, PUBLIC)
        check = SelfCheck(package)
        return _status(_run(package, check, _parser(program, package, check.names).parse_args()))

    return exit_status(run, program)


def _run(package: Package, check: SelfCheck, arguments: argparse.Namespace) -> StudentResult:
    rubric, only = check.assignment.rubric, arguments.question
    runtime = arguments.runtime or package.runtime or rubric.runtimes[0]
    interpreters = {runtime: arguments.interpreter} if arguments.interpreter else {}
    with contextlib.closing(
        Grading(Setup(check.assignment, Rehearsal, interpreters), _OwnRuntimes)
    ) as grading:
        check.forgo_checks_that_cannot_run(grading)
        submission = read_submission(arguments.submission)
        loose = _without_zips(submission, arguments.submission)
        if len(loose.files) < len(submission.files) and check.plan(loose, grading, runtime).entries:
            submission = loose
        plan = check.plan(submission, grading, runtime)
        if arguments.zip:  # what is checked is then what will be handed in
            submission = read_submission(
                write_handin(arguments.zip, submission, plan.located, check.assignment)
            )
            plan = check.plan(submission, grading, runtime)
        result = check.result(plan, findings_of(grading, plan, only=only), only)
    if result.runtime in _INSTALL and any(mark.verdict == "ungraded" for mark in result.questions):
        result.notes.append(f"To install a missing package: {_INSTALL[result.runtime]}")
    print_student(result, review=False)
    say("These marks are for the public cases. Grading uses others.")
    if rubric.submission.zip_name and not only:
        say("The zip must be named after your account, which this check cannot see.")
    return result


def _without_zips(submission: Submission, folder: Path) -> Submission:
    """An archive that lies beside the work is an earlier copy of it."""
    stems = [id_of(path.name) for path in folder.glob("*") if ARCHIVE_SUFFIX.search(path.name)]
    zips = tuple(f"{stem}/" for stem in stems if not (folder / stem).is_dir())
    return replace(
        submission, files={n: data for n, data in submission.files.items() if not n.startswith(zips)}
    )


def _status(result: StudentResult) -> int:
    verdicts = {mark.verdict for mark in result.questions} - {"correct", "manual"}
    if result.penalties or verdicts - {"ungraded"}:
        return 1
    return 2 if verdicts else 0


class _OwnRuntimes(Runtimes):
    """A student has no `grader runtime install`."""

    def __getitem__(self, name: str) -> Runtime:
        try:
            return super().__getitem__(name)
        except GraderError:
            raise GraderError(
                f"Your work needs {runtime_class(name).requirement}, and none that works was found. Install it and put "
                f"{runtime_class(name).commands[0]} on your PATH, or add: --runtime {name} --interpreter PATH"
            ) from None


def _parser(program: str, package: Package, questions: list[str]) -> argparse.ArgumentParser:
    assignment = package.assignment
    parser = argparse.ArgumentParser(
        prog=f"python {program}".replace("%", "%%"),
        description=f"Checks your work for {assignment.rubric.title or assignment.name}. Nothing is sent anywhere.",
    )
    add = parser.add_argument
    add(
        "submission",
        type=Path,
        nargs="?",
        default=".",
        help="a zip, a folder or a file (default: this folder)",
    )
    add(
        "--question",
        "-q",
        action="append",
        choices=questions,
        metavar="NAME",
        help="only this one: %(choices)s",
    )
    add("--zip", type=Path, metavar="NAME", help="write the zip to hand in, and check that")
    add(
        "--runtime",
        choices=NAMES,
        metavar="NAME",
        help="one of %(choices)s; by default the file's extension decides",
    )
    add("--interpreter", metavar="PATH", help="where that runtime's program is, if it is not on PATH")
    return parser
