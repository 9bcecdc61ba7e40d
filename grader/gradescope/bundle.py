"""Writes an autograder for Gradescope."""

import contextlib
from dataclasses import replace
from datetime import timezone
from pathlib import Path

from grader.confinement.launcher import MEGABYTE
from grader.course.assignment import open_assignment
from grader.course.setup import Options, setup_for
from grader.errors import GraderError
from grader.evaluation.grading import Grading
from grader.gradescope.autograder import MOST_MEMORY, check_runtimes
from grader.gradescope.requirements import r_libraries, requirements
from grader.kit import archive
from grader.kit.building import build_public
from grader.kit.package import PUBLIC, SECRET, Package, pack
from grader.marks.results import total
from grader.reports.console import say
from grader.reports.terminal import points
from grader.rubric.model import Late
from grader.suite.assignment import Assignment
from grader.text import printable

_MOST_SUITE_BYTES = 50 * MEGABYTE
"""While it is used, a suite takes several times its size."""
_SCRIPTS = {"setup.sh": "setup.sh", "run_autograder": "run_autograder", "__main__.py": "bundle_main.txt"}


def write_bundle(rubric: Path, out: Path, options: Options) -> None:
    archive.require_destination(out, ".zip")
    with open_assignment(rubric) as loaded:
        files = pack(build_public(loaded, options), PUBLIC)
    assignment = loaded.assignment
    secret = replace(
        assignment,
        rubric=replace(assignment.rubric, interpreters={}, late=_portable(assignment.rubric.late)),
        variants={},
        folder={},
        materials=assignment.materials if check_runtimes(assignment) else {},
    )
    package = Package(secret, options.runtime)
    with contextlib.closing(Grading(setup_for(loaded, options))) as grading:
        package.libraries = r_libraries(grading)
        names = requirements(package, grading)
    files |= pack(package, SECRET)
    _require_room(files)
    files["requirements.txt"] = "".join(f"{name}\n" for name in names).encode()
    files |= {name: archive.template("gradescope", source) for name, source in _SCRIPTS.items()}
    archive.write_archive(out, files | archive.code([""]))
    say(printable(f"Wrote {out}. Upload it under Configure Autograder; keep it from students."))
    _advise(assignment)


def _portable(late: Late | None) -> Late | None:
    """pydantic gives a time its own kind of zone, which the bundle could not read."""
    if not late or (offset := late.deadline.utcoffset()) is None:
        return late
    return replace(late, deadline=late.deadline.replace(tzinfo=timezone(offset)))


def _require_room(files: dict[str, bytes]) -> None:
    size = max(sum(len(data) for name, data in files.items() if name.startswith(f)) for f in (PUBLIC, SECRET))
    if size > _MOST_SUITE_BYTES:
        raise GraderError(
            f"The cases and files take {size // MEGABYTE} MB, and Gradescope's 768 MB leave room for "
            f"{_MOST_SUITE_BYTES // MEGABYTE} MB. Lower `cases` or the sizes."
        )


def _advise(assignment: Assignment) -> None:
    questions = assignment.rubric.questions.values()
    say(f"Set the autograder's points to {points(total(q.points for q in questions if not q.manual))}.")
    for name, question in assignment.rubric.questions.items():
        if question.manual:
            say(
                f"Enable manual grading, and add {name} to the outline with {points(question.points)} points."
            )
    if any(question.limits.memory > MOST_MEMORY for question in questions):
        say(f"To fit in 768 MB, student code gets {MOST_MEMORY} MB of memory there.")
