"""Writes the files that students start from."""

import contextlib
import textwrap
from pathlib import Path

from grader.confinement.policy import Sandbox
from grader.course.assignment import Loaded, open_assignment
from grader.course.station import Options, Station, setup_for
from grader.course.suites import obtain_suites
from grader.errors import RubricError
from grader.examine.plan import Planner
from grader.intake.model import Submission
from grader.marks.tally import tally
from grader.reports.console import say
from grader.reports.terminal import announce_building, points
from grader.rubric.model import Argument, Output, Question
from grader.rubric.types import Type, type_of
from grader.scaffold.newfiles import write_new
from grader.suite.model import Assignment
from grader.text import printable
from grader.workers.catalogue import runtime_class
from grader.workers.runtime import Runtime

_WIDTH = 90


def write_starters(rubric: Path, out: Path, options: Options) -> None:
    with open_assignment(rubric) as loaded:
        assignment = loaded.assignment
        files = assignment.provided | assignment.starters
        for name in reversed([options.runtime] if options.runtime else assignment.rubric.runtimes):
            files |= _blanks(assignment, runtime_class(name)("", (), Sandbox(enforced=False)))
        if assignment.starters:
            _require_no_marks(loaded, options)
    write_new(out, files)
    say(printable(f"Wrote {', '.join(sorted(files))} in {out}."))


def _blanks(assignment: Assignment, runtime: Runtime) -> dict[str, bytes]:
    """A file of empty functions for each that the instructor gives no template for."""
    templates = [name for name in assignment.starters if name.endswith(runtime.suffixes)]
    modules: dict[str, list[str]] = {}
    for question in assignment.rubric.questions.values():
        covered = any(assignment.rubric.file or Path(name).stem == question.module for name in templates)
        if covered or (question.manual and not question.capture):
            continue
        outputs = [] if question.manual else list(question.returns)
        blank = runtime.starter(question.function, list(question.args), outputs, _notes(question, runtime))
        functions = modules.setdefault(question.module + runtime.suffixes[0], [])
        # Several questions may call one function.
        if not any(other.partition("\n")[0] == blank.partition("\n")[0] for other in functions):
            functions.append(blank)
    return {name: "\n\n".join(functions).encode() for name, functions in modules.items()}


def _notes(question: Question, runtime: Runtime) -> list[str]:
    notes = textwrap.wrap(question.about, _WIDTH)
    notes += [f"{name}: {_described(spec, runtime)}" for name, spec in question.args.items()]
    for name, output in ({} if question.manual else question.returns).items():
        if output.type != "any" or output.fields or len(question.returns) > 1:
            notes.append(f"Returns{'' if name == 'result' else f' {name}'}: {_described(output, runtime)}")
    notes += [f"Do not change {', '.join(question.unchanged)}."] if question.unchanged else []
    notes += [f"Do not use {', '.join(question.ban)}."] if question.ban else []
    return [" ".join(printable(note).split()) for note in notes]


def _described(spec: Argument | Output, runtime: Runtime) -> str:
    if spec.fields:
        return "{" + ", ".join(f"{name}: {_described(f, runtime)}" for name, f in spec.fields.items()) + "}"
    if isinstance(spec, Argument) and spec.function:
        return f"a function, such as {spec.function[0]}"
    declared = type_of(spec)
    text = _type_text(declared) + (
        f", counted from {runtime.first_index}" if declared.kind == "index" else ""
    )
    if isinstance(spec, Argument) and spec.values:
        values = " or ".join(map(runtime.literal, spec.values))
        return f"{text}, each {values}" if declared.shape else values
    return text


def _type_text(declared: Type) -> str:
    """Without its range, which tells what the cases hold and is no part of the task."""
    if declared.kind == "size":
        return "float" if "." in (declared.low or "") else "int"
    if declared.kind == "either":
        return " or ".join(map(_type_text, declared.items))
    parts = [*map(_type_text, declared.items), *declared.shape]
    return f"{declared.kind}[{', '.join(parts)}]" if parts else declared.kind


def _require_no_marks(loaded: Loaded, options: Options) -> None:
    """A template with a solution left in it would give that away."""
    assignment = loaded.assignment
    with contextlib.closing(Station(setup_for(loaded, options))) as station:
        obtain_suites(station, options.jobs, building=announce_building)
        planner = Planner(assignment, station.runtimes, options.runtime)
        for suffix in dict.fromkeys(Path(name).suffix for name in assignment.starters):
            files = {name: data for name, data in assignment.starters.items() if name.endswith(suffix)}
            findings = station.examine(planner.plan(Submission("starter", files)))
            for mark in tally("starter", findings, assignment.rubric).questions:
                if mark.score:
                    message = (
                        f"{', '.join(files)} earns {points(mark.score)} for {mark.id}. Take that solution out"
                    )
                    raise RubricError(message, "starters")
