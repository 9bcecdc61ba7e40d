"""Reads a rubric and the files that it names."""

import contextlib
import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.course.lines import require_fair_lines
from grader.course.reference import (
    files_in,
    fingerprints,
    material_files,
    portable,
    provided_files,
    solution_files,
    starter_files,
)
from grader.errors import GraderError, RubricError, under
from grader.files import decode, digest
from grader.judge.solutions import find_reference
from grader.marks import late
from grader.oracles.catalogue import functions_of
from grader.rubric.document import Document
from grader.rubric.effects import require_effects
from grader.rubric.groups import as_written, without_groups
from grader.rubric.load import nearest, read_rubric
from grader.rubric.model import Argument, Question
from grader.rubric.validate import validate
from grader.suite.assignment import Assignment
from grader.suite.instructor.code import modules_among, require_function
from grader.workers.catalogue import NAMES, runtime_class


@dataclass(frozen=True)
class Loaded:
    assignment: Assignment
    rubric_path: Path
    reference_path: Path


@contextlib.contextmanager
def open_assignment(path: Path) -> Iterator[Loaded]:
    """Any RubricError raised inside the block is given the rubric's file and line."""
    document = Document(path)
    try:
        yield _load(path, document.data)
    except RubricError as error:
        raise document.locate(as_written(error, document.data)) from None


def require_questions(names: list[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise GraderError(f"There is no question named {name}. {nearest(name, known)}")


def promised_packages(runtime: str, rubrics: list[Path] | None) -> list[str]:
    """The packages that these rubrics name for a runtime; by default, those of the course in this folder."""
    packages = []
    for path in rubrics or sorted(Path("rubrics").glob("*.yaml")):
        try:
            with open_assignment(path) as loaded:
                packages += loaded.assignment.rubric.packages.get(runtime, [])
        except GraderError:
            if rubrics:
                raise
    return packages


def _load(path: Path, data: object) -> Loaded:
    if not isinstance(data, dict):
        raise RubricError("a rubric is a mapping with the keys `reference` and `questions`")
    data = without_groups(data)
    rubric = read_rubric(data)
    validate(rubric, NAMES)
    require_effects(rubric, data)
    if rubric.late:
        late.validate(rubric.late)
    folder = path.parent / portable(rubric.reference)
    if not folder.is_dir():
        raise RubricError(f"there is no folder {folder}; the path is relative to the rubric", "reference")
    interpreters = {name: _interpreter(place, path) for name, place in rubric.interpreters.items()}
    with under("reference"):
        reference = solution_files(folder, rubric)
    assignment = Assignment(
        path.stem,
        dataclasses.replace(rubric, interpreters=interpreters),
        provided=provided_files(folder, rubric, path),
        starters=starter_files(folder, rubric),
        reference=reference,
        modules=modules_among(reference),
        folder=fingerprints(folder),
        materials=material_files(folder, rubric, reference),
    )
    for name, question in rubric.automatic.items():
        with under("questions", name):
            _attach(assignment, question, folder)
            for key, function in functions_of(question).items():
                with under(key):
                    require_function(function, assignment)
    if rubric.seed is None:
        assignment.rubric = dataclasses.replace(assignment.rubric, seed=_secret_seed(assignment))
    return Loaded(assignment, path, folder)


def _interpreter(place: str, rubric: Path) -> str:
    """A path is relative to the rubric. A bare name is a command."""
    if "/" in portable(place) or place.startswith("."):
        return str(rubric.parent.absolute() / Path(place).expanduser())
    return place


def _secret_seed(assignment: Assignment) -> int:
    """The same on every machine, yet only someone who has the reference's very text can work it out."""
    solutions = {find_reference(assignment, question)[1] for question in assignment.rubric.automatic.values()}
    texts = [decode(assignment.reference[name]) for name in sorted(solutions)]
    return int(digest("seed", *texts), 16)


def _attach(assignment: Assignment, question: Question, folder: Path) -> None:
    runtime, entry = find_reference(assignment, question)
    if entry in assignment.provided:
        raise RubricError(f"{entry} is the solution, so it must not be listed under `provide`", "call")
    if question.run:
        require_fair_lines(assignment, question)
    # A notebook's variant may be a script.
    suffixes = [Path(entry).suffix, runtime_class(runtime).language.suffix]
    for number, variant in enumerate(question.variants):
        with under("variants", number):
            assignment.variants[variant.solution] = _variant(folder / portable(variant.solution), suffixes)
    for name, argument in question.args.items():
        with under("args", name):
            _require_files(argument, assignment)


def _require_files(argument: Argument, assignment: Assignment) -> None:
    if argument.data and argument.data not in assignment.reference:
        cure = nearest(argument.data, list(assignment.reference))
        raise RubricError(f"there is no {argument.data} beside the reference. {cure}", "data")
    for function in argument.function or []:
        if not assignment.providers_of(function):
            raise RubricError(f"no file under `provide` defines {function}", "function")
    for name, field in (argument.fields or {}).items():
        with under("fields", name):
            _require_files(field, assignment)


def _variant(path: Path, suffixes: list[str]) -> dict[str, bytes]:
    if path.is_dir():
        return files_in(path)
    for file in (path, *(path.with_name(path.name + suffix) for suffix in suffixes)):
        if file.is_file():
            return {file.suffix: file.read_bytes()}
    raise RubricError(f"there is no file or folder {path}", "solution")
