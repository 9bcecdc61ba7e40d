"""What a bundle must install for the instructor's own code."""

from collections.abc import Iterator
from importlib import metadata

from grader.evaluation.grading import Grading
from grader.files import decode
from grader.gradescope.autograder import check_runtimes, runtimes_needed
from grader.intake.mentions import mentioned
from grader.kit.imports import r_packages
from grader.kit.package import Package
from grader.rubric.libraries import libraries_of as libraries_of_question
from grader.suite.assignment import Assignment
from grader.suite.instructor.code import locate
from grader.suite.instructor.imports import is_installed, libraries_of
from grader.suite.instructor.python import PythonFile
from grader.values.frame import Frame
from grader.values.kind import kind_of
from grader.workers.python.runtime import Python3


def requirements(package: Package, grading: Grading) -> list[str]:
    """For pip: what students are promised, and what the instructor's own files import."""
    assignment = grading.assignment
    scripts = [file for file in assignment.modules if file.endswith(".py")]
    imported = {name for file in scripts for name in libraries_of(file, assignment.instructor_files)}
    promised = [name.partition(".")[0] for name in assignment.rubric.packages.get(Python3.name, [])]
    promised += _needed_by_questions(assignment)
    installed = metadata.packages_distributions()
    names = {"numpy", "scipy", "tzdata"}
    for name in {*filter(is_installed, imported), *promised} - {"grader"}:
        names.update(installed.get(name, [])[:1] or [Python3.distribution(name)])
    foreign = sorted(name for name in imported if not is_installed(name) and name not in promised)
    if foreign:
        in_course = grading.code.hosted(scripts[0])
        assert isinstance(in_course, PythonFile)
        names.update(in_course.distributions(foreign).values())
    if runtimes_needed(package):
        names |= {"filelock", "py-rattler"}
    return sorted(names)


def _needed_by_questions(assignment: Assignment) -> Iterator[str]:
    """What a worker needs for the rubric's own keys, though no file of the instructor's may import it."""
    for question in assignment.rubric.questions.values():
        if "figures" in question.show:
            yield "matplotlib"
        yield from libraries_of_question(question)
    for suite in assignment.suites.values():
        if any(_holds_table([case.args, case.expected]) for case in suite.cases):
            yield "pandas"


def _holds_table(value: object) -> bool:
    return isinstance(value, Frame) or any(
        _holds_table(part) for _, part in kind_of(value).parts(value) or []
    )


def r_libraries(grading: Grading) -> dict[str, list[str]]:
    """For each check in R, the packages that its file and those that it names load, if the course has them."""
    modules = grading.assignment.modules
    scripts = [file for file in modules if file.lower().endswith(".r")]
    libraries = {}
    for check, runtime in check_runtimes(grading.assignment).items():
        if runtime != "r":
            continue
        file, _ = locate(check, modules)
        files = {file: modules[file]}
        files |= mentioned(files, scripts, modules.__getitem__)
        loaded = sorted({name for data in files.values() for name in r_packages(decode(data))})
        absent = grading.code.hosted(file).lacking(loaded)
        libraries[check] = [name for name in loaded if name not in absent]
    return libraries
