"""Writes the files that students start from."""

import contextlib
import textwrap
from pathlib import Path

from grader.course.assignment import Loaded, open_assignment
from grader.course.setup import Options, setup_for
from grader.course.suites import obtain_suites
from grader.errors import RubricError
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.intake.model import Submission
from grader.languages.language import Language
from grader.languages.notebooks import language_of
from grader.marks.score import score
from grader.reports.console import say
from grader.reports.terminal import announce_building, points
from grader.rubric.model import Argument, Output, Question
from grader.scaffold.newfiles import write_new
from grader.suite.assignment import Assignment
from grader.text import printable
from grader.values.numeric import Numeric
from grader.workers.catalogue import runtime_class
from grader.workers.runtime import Runtime

_WIDTH = 90


def write_starters(rubric: Path, out: Path, options: Options) -> None:
    with open_assignment(rubric) as loaded:
        assignment = loaded.assignment
        files = assignment.provided | assignment.starters
        for name in reversed([options.runtime] if options.runtime else assignment.rubric.runtimes):
            files |= _blanks(assignment, runtime_class(name))
        if assignment.starters:
            _require_no_marks(loaded, options)
    write_new(out, files)
    say(printable(f"Wrote {', '.join(sorted(files))} in {out}."))


def _blanks(assignment: Assignment, runtime: type[Runtime]) -> dict[str, bytes]:
    """A file of empty functions for each that the instructor gives no template for."""
    templates = [
        name for name, data in assignment.starters.items() if language_of(name, data) is runtime.language
    ]
    modules: dict[str, list[str]] = {}
    for question in assignment.rubric.questions.values():
        covered = any(
            assignment.rubric.file or name.rpartition(".")[0] == question.module for name in templates
        )
        if covered or (question.manual and not question.capture):
            continue
        outputs = [] if question.manual else list(question.returns)
        blank = runtime.language.starter(
            question.function, list(question.args), outputs, _notes(question, runtime.language)
        )
        functions = modules.setdefault(question.module + runtime.language.suffix, [])
        # Several questions may call one function.
        if not any(other.partition("\n")[0] == blank.partition("\n")[0] for other in functions):
            functions.append(blank)
    return {name: "\n\n".join(functions).encode() for name, functions in modules.items()}


def _notes(question: Question, language: Language) -> list[str]:
    notes = textwrap.wrap(question.about, _WIDTH)
    notes += [f"{name}: {_described(argument, language)}" for name, argument in question.args.items()]
    for name, output in question.returns.items():
        is_open = output.type == "any" and not output.fields and len(question.returns) == 1
        if not question.manual and not is_open:
            subject = "Returns" if name == "result" else f"Returns {name}"
            notes.append(f"{subject}: {_described(output, language)}")
    if question.unchanged:
        notes.append(f"Do not change {', '.join(question.unchanged)}.")
    if question.ban:
        notes.append(f"Do not use {', '.join(question.ban)}.")
    return [" ".join(printable(note).split()) for note in notes]


def _described(declared: Argument | Output, language: Language) -> str:
    if declared.fields:
        fields = [f"{name}: {_described(field, language)}" for name, field in declared.fields.items()]
        return "{" + ", ".join(fields) + "}"
    if isinstance(declared, Argument) and declared.function:
        return f"a function, such as {declared.function[0]}"
    text = declared.kind.spell()
    if declared.kind.is_index:
        text += f", counted from {language.dialect.first_index}"
    if isinstance(declared, Argument) and declared.values:
        values = " or ".join(map(language.literal, declared.values))
        has_entries = isinstance(declared.kind, Numeric) and declared.kind.shape
        return f"{text}, each {values}" if has_entries else values
    return text


def _require_no_marks(loaded: Loaded, options: Options) -> None:
    """A template with a solution left in it would give that away."""
    assignment = loaded.assignment
    with contextlib.closing(Grading(setup_for(loaded, options))) as grading:
        obtain_suites(grading, options.jobs, announce=announce_building)
        planner = Planner(grading, options.runtime)
        for suffix in dict.fromkeys(Path(name).suffix for name in assignment.starters):
            files = {name: data for name, data in assignment.starters.items() if name.endswith(suffix)}
            findings = findings_of(grading, planner.plan(Submission("starter", files)))
            for mark in score(findings, assignment.rubric).questions:
                if mark.score:
                    message = (
                        f"{', '.join(files)} earns {points(mark.score)} for {mark.id}. Take that solution out"
                    )
                    raise RubricError(message, "starters")
