"""Writes the one file with which students check their work."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from grader.course.assignment import open_assignment
from grader.course.setup import Options, setup_for
from grader.evaluation.grading import Grading
from grader.kit import archive
from grader.kit.building import build_public
from grader.kit.installed import installed_packages
from grader.kit.package import PUBLIC, Package, pack
from grader.reports.console import say
from grader.text import printable

_CARRIED = """
__init__.py cpu_limit.py errors.py files.py text.py
confinement evaluation feedback intake judge languages marks oracles suite tasks values workers
rubric/__init__.py rubric/keys.py rubric/libraries.py rubric/model.py tables/__init__.py tables/cells.py
reports/__init__.py reports/console.py reports/inputs.py reports/terminal.py
kit/__init__.py kit/package.py kit/selfcheck.py kit/student.py kit/handin.py kit/imports.py
"""


def write_kit(rubric: Path, out: Path, options: Options) -> None:
    archive.require_destination(out, ".pyz")
    with open_assignment(rubric) as loaded:
        package = build_public(loaded, options)
        with contextlib.closing(Grading(setup_for(loaded, options))) as grading:
            runtimes = [options.runtime or grading.rubric.runtimes[0], *grading.rubric.runtimes]
            package.installed = installed_packages(runtimes, grading.runtimes)
    files = archive.code(_CARRIED.split()) | pack(package, PUBLIC)
    archive.write_archive(out, files | {"__main__.py": archive.template("kit", "kit_main.txt")})
    say(printable(f"Wrote {out}. Students run: python {out.name} SUBMISSION"))
    for line in _contents(package):
        say(printable(line))


def _contents(package: Package) -> Iterator[str]:
    """What the instructor might not expect."""
    questions = package.assignment.rubric.questions.values()
    notes = {v.note for q in questions for v in q.variants} | {b.note for q in questions for b in q.bounds}
    if notes := notes - {""}:
        yield f"Whoever unpacks it can read the rubric's {len(notes)} note(s) on mistakes."
    if package.assignment.modules:
        yield f"It holds the public checks, and what they need from {', '.join(sorted(package.assignment.modules))}."
    if package.installed:
        yield f"It lists the packages that {' and '.join(package.installed)} can load here, and warns of any other."
    if package.form_only:
        yield f"Without `public: true` it checks only errors and form for: {', '.join(package.form_only)}."
