"""Builds the cases that grading uses, and the other cases that students may see."""

import contextlib
import dataclasses

from grader.course.assignment import Loaded
from grader.course.station import Options, Setup, Station, reseeded, setup_for
from grader.course.suites import obtain_suites
from grader.files import digest
from grader.kit.package import Package
from grader.kit.public import public_package, public_scripts
from grader.kit.withhold import can_be_looked_up, without_grading_cases
from grader.reports.console import say
from grader.reports.terminal import announce_building
from grader.text import printable


def build_public(loaded: Loaded, options: Options) -> Package:
    """Also fills in the suites of `loaded`."""
    secret = loaded.assignment
    scripts = public_scripts(secret)  # first, as it may refuse
    setup = setup_for(loaded, options)
    _build(setup, options)
    twin = reseeded(setup, int(digest("public", str(secret.rubric.seed)), 16))
    _build(twin, options)
    suites = {}
    for name, question in secret.rubric.questions.items():
        if question.hidden or question.manual:
            continue
        suite = without_grading_cases(twin.assignment.suites[name], secret, name)
        if not suite:
            _warn(f"{name} is left out of the public cases: its only inputs are those that grading uses.")
            continue
        suites[name] = suite
        if can_be_looked_up(suite, secret.suites[name]):
            _warn(
                f"Students can see every ordinary case of {name}, so a table of answers would earn marks. "
                "Allow it more inputs, or set `hidden: true`."
            )
    return public_package(dataclasses.replace(secret, suites=suites), scripts, options.runtime)


def _build(setup: Setup, options: Options) -> None:
    with contextlib.closing(Station(setup)) as station:
        obtain_suites(station, options.jobs, building=announce_building)


def _warn(text: str) -> None:
    say(printable(text), error=True)
