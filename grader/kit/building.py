"""Builds the cases that grading uses, and the other cases that students may see."""

import contextlib

from grader.course.assignment import Loaded
from grader.course.setup import Options, reseeded, setup_for
from grader.course.suites import find_or_build_suites, obtain_suites
from grader.evaluation.grading import Grading
from grader.files import digest
from grader.kit.checks import public_checks, require_working
from grader.kit.package import Package
from grader.kit.public import public_package, public_suite, require_no_solution_among_starters
from grader.kit.withhold import can_be_looked_up, grading_cases
from grader.reports.console import say
from grader.reports.terminal import announce_building
from grader.text import printable


def build_public(loaded: Loaded, options: Options) -> Package:
    """Also fills in the suites of `loaded`."""
    assignment = loaded.assignment
    require_no_solution_among_starters(assignment)
    setup = setup_for(loaded, options)
    seed = int(digest("public", str(assignment.rubric.seed)), 16)
    suites = {}
    with (
        contextlib.closing(Grading(setup)) as secret,
        contextlib.closing(Grading(reseeded(setup, seed))) as twin,
    ):
        checks = public_checks(secret)  # first, as it may refuse
        obtain_suites(secret, options.jobs, announce=announce_building)
        find_or_build_suites(twin, options.jobs, announce=announce_building)
        for name, question in assignment.rubric.automatic.items():
            if question.hidden:
                continue
            suite = public_suite(twin.reference_judge(name), grading_cases(secret, name))
            if not suite:
                _warn(f"{name} is left out of the public cases: its only inputs are those that grading uses.")
                continue
            suites[name] = suite
            if can_be_looked_up(suite, assignment.suites[name]):
                _warn(
                    f"Students can see every ordinary case of {name}, so a table of answers would earn marks. "
                    "Allow it more inputs, or set `hidden: true`."
                )
        require_working(checks, twin, list(suites))
    return public_package(assignment, suites, checks, options.runtime)


def _warn(text: str) -> None:
    say(printable(text), error=True)
