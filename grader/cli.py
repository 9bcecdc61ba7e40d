"""Arguments in, exit status out. The imports are lazy, so that a command loads only what it needs."""

import argparse
import atexit
import gc
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from grader import __version__
from grader.reports.console import exit_status, say
lazy from grader.course.assignment import promised_packages
lazy from grader.course.browse import print_cases
lazy from grader.course.check import check
lazy from grader.course.folder import finished_results
lazy from grader.course.grade import grade
lazy from grader.course.parallel import cores
lazy from grader.course.setup import Options
lazy from grader.gradescope.bundle import write_bundle
lazy from grader.kit.write import write_kit
lazy from grader.lms.export import export
lazy from grader.reports.terminal import found_fault, print_student
lazy from grader.rubric.schema import schema_text
lazy from grader.scaffold.init import init
lazy from grader.scaffold.starter import write_starters
lazy from grader.verify.checks import verify
lazy from grader.workers.install import describe_runtimes, install
lazy from grader.workers.python.forks import server_started_early

Arguments = argparse.Namespace

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""Modules and suites are many objects that stay for good. At Python's default they are searched again and again."""


def main(words: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(words)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores are for the submissions
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python searches them once more as it exits
    return exit_status(lambda: arguments.run(arguments), "grader")


def _grade(arguments: Arguments) -> None:
    with server_started_early():
        grade(
            arguments.rubric,
            arguments.submissions,
            arguments.out,
            arguments.marks,
            _options(arguments),
            arguments.scheduler,
            arguments.same_assignment,
        )


def _check(arguments: Arguments) -> bool:
    with server_started_early():
        student = check(arguments.rubric, arguments.submission, _options(arguments), arguments.question)
    print_student(student)
    return found_fault(student)


def _verify(arguments: Arguments) -> bool:
    return not verify(arguments.rubric, _options(arguments), arguments.seeds)


def _cases(arguments: Arguments) -> None:
    print_cases(arguments.rubric, arguments.question, arguments.count, _options(arguments))


def _schema(_: Arguments) -> None:
    print(schema_text())


def _init(arguments: Arguments) -> None:
    init(arguments.dir)


def _starter(arguments: Arguments) -> None:
    write_starters(arguments.rubric, arguments.out, _options(arguments))


def _kit(arguments: Arguments) -> None:
    write_kit(arguments.rubric, arguments.out, _options(arguments))


def _gradescope(arguments: Arguments) -> None:
    write_bundle(arguments.rubric, arguments.out, _options(arguments))


def _export(arguments: Arguments) -> None:
    results = finished_results(arguments.dir)
    say(
        "\n".join(
            export(results, arguments.dir / "students", arguments.gradebook, arguments.out, arguments.column)
        )
    )


def _list_runtimes(_: Arguments) -> None:
    print("\n".join(describe_runtimes()))


def _install_runtime(arguments: Arguments) -> None:
    packages = [*arguments.packages, *promised_packages(arguments.name, arguments.rubric)]
    print(f"{arguments.name} is installed in {install(arguments.name, packages)}.")


def _options(arguments: Arguments) -> Options:
    jobs = arguments.jobs or cores()
    slips = not getattr(arguments, "no_slips", False)
    return Options(arguments.runtime, arguments.interpreter, arguments.unconfined, jobs, slips)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 up, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="grader", description="Grades numerical coursework in Python, MATLAB and R."
    )
    parser.add_argument("--version", action="version", version=f"grader {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[Arguments], object] | None, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(run=run)
        return sub

    def with_rubric(
        name: str, run: Callable[[Arguments], object], about: str, out: str = ""
    ) -> argparse.ArgumentParser:
        sub = command(name, run, about)
        sub.add_argument("rubric", type=Path, metavar="RUBRIC")
        if out:
            sub.add_argument("--out", type=Path, required=True, metavar=out)
        sub.add_argument(
            "--jobs", type=_positive, metavar="N", help="processes to use (default: one for each core)"
        )
        sub.add_argument(
            "--runtime", metavar="NAME", help="python3, python2.7, octave or r, ahead of the rubric's"
        )
        sub.add_argument(
            "--interpreter", metavar="PATH", help="the course's own interpreter for that runtime"
        )
        sub.add_argument("--unconfined", action="store_true", help="run code with limits but no confinement")
        return sub

    no_slips = "do not look for the small edits that would make wrong answers right"
    sub = with_rubric("grade", _grade, "grade a class", "DIR")
    sub.add_argument(
        "submissions", type=Path, metavar="SUBMISSIONS", help="a folder of submissions, or an LMS download"
    )
    sub.add_argument(
        "--marks", type=Path, metavar="FILE", help="your own marks and extensions (default: DIR-marks.csv)"
    )
    sub.add_argument(
        "--same-assignment",
        action="store_true",
        help="after renaming the rubric: the results and marks file are still its own",
    )
    sub.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    sub.add_argument("--no-slips", action="store_true", help=no_slips)
    sub = with_rubric("check", _check, "check one submission, with feedback in the terminal")
    sub.add_argument("submission", type=Path, metavar="SUBMISSION", help="a zip, a folder or a file")
    sub.add_argument(
        "--question", "-q", action="append", metavar="NAME", help="only this question; may be repeated"
    )
    sub.add_argument("--no-slips", action="store_true", help=no_slips)
    sub = with_rubric("verify", _verify, "test how strong and how fair a rubric is")
    sub.add_argument(
        "--seeds", type=_positive, default=3, metavar="N", help="suite seeds to try (default: 3)"
    )
    sub = with_rubric("cases", _cases, "show a question's cases and their answers")
    sub.add_argument("question", metavar="QUESTION")
    sub.add_argument("--count", type=_positive, default=10, metavar="N", help="how many (default: 10)")
    command("init", _init, "make a course folder with a small working assignment").add_argument(
        "dir", type=Path, metavar="DIR"
    )
    command("schema", _schema, "print the rubric's JSON Schema, for editors")
    with_rubric("starter", _starter, "write the files that students start from", "DIR")
    with_rubric("kit", _kit, "write the one file with which students check their work", "FILE.pyz")
    with_rubric("gradescope", _gradescope, "write an autograder for Gradescope", "FILE.zip")
    sub = command("export", _export, "fill in an LMS's gradebook file")
    sub.add_argument("dir", type=Path, metavar="DIR", help="the --out folder of `grader grade`")
    sub.add_argument(
        "--gradebook", type=Path, required=True, metavar="FILE", help="as downloaded from the LMS"
    )
    sub.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="a new file, or an earlier export to replace"
    )
    sub.add_argument("--column", metavar="TITLE", help="the column to fill, if several could take the marks")
    actions = command("runtime", None, "list or install interpreters").add_subparsers(
        required=True, metavar="ACTION"
    )
    actions.add_parser("list", help="show the interpreters that would be used").set_defaults(
        run=_list_runtimes
    )
    sub = actions.add_parser("install", help="install one from conda-forge into your cache")
    sub.set_defaults(run=_install_runtime)
    sub.add_argument("name", metavar="NAME", help="python2.7, octave or r")
    sub.add_argument("packages", nargs="*", metavar="PACKAGE")
    sub.add_argument(
        "--rubric", type=Path, action="append", help="with the packages it names (default: rubrics/*.yaml)"
    )
    return parser
