"""The files of the reference, of its variants and of submissions, as programs."""

import dataclasses
from collections.abc import Mapping
from pathlib import PurePosixPath

from grader.errors import RubricError
from grader.files import decode
from grader.languages.catalogue import language_of_script
from grader.languages.notebooks import language_of
from grader.oracles.catalogue import oracles_for, terms_for
from grader.rubric.model import Question
from grader.suite.assignment import Assignment, Files
from grader.tasks.catalogue import task_type
from grader.tasks.solution import Solution
from grader.workers.catalogue import NAMES, Runtimes, runtime_class
from grader.workers.loading import Loading, Way
from grader.workers.runtime import Program


def program_of(assignment: Assignment, files: Mapping[str, bytes], entry: str) -> Program:
    rubric = assignment.rubric
    language = language_of_script(PurePosixPath(entry).suffix)
    is_whole = rubric.load == "whole" and language is not None and not language.functions_stand_alone
    functions = tuple(question.function for question in rubric.questions.values())
    return Program(
        {**files, **assignment.provided},
        entry,
        [*assignment.provided],
        share_provided=bool(rubric.file),
        loading=Loading(Way.WHOLE if is_whole else Way.DEFINITIONS, functions),
    )


def find_reference(assignment: Assignment, question: Question) -> tuple[str, str]:
    """The runtime and the file of a question's reference."""
    for runtime in (*assignment.rubric.runtimes, *NAMES):
        language = runtime_class(runtime).language
        for stem in reference_stems(question):
            for file in (stem + language.suffix, f"{stem}.Rmd", f"{stem}.ipynb"):
                if file in assignment.reference and language_of(file, assignment.reference[file]) is language:
                    return runtime, file
    raise RubricError(f"the reference's folder has no {question.module}.py, .m or .R", "call")


def reference_stems(question: Question) -> list[str]:
    """The paths, without an extension, at which its solution may lie in the reference's folder."""
    stems = [question.module, question.function, f"{question.module}/__init__"]
    return [*stems, f"src/{question.module}", f"src/{question.module}/__init__"]


def variant_files(assignment: Assignment, question: Question, solution: str) -> Files:
    """The reference with a variant laid over it. A single file lies over the question's own file."""
    runtime, entry = find_reference(assignment, question)
    language = runtime_class(runtime).language
    files = dict(assignment.reference)
    for name, data in assignment.variants[solution].items():
        target = entry if name.startswith(".") else name
        if PurePosixPath(target).suffix == PurePosixPath(entry).suffix and target in files:
            data = language.overlay(decode(files[target]), decode(data)).encode()
        files[target] = data
    return files


def open_solution(
    assignment: Assignment, name: str, runtimes: Runtimes, files: Files | None = None
) -> Solution:
    """The reference of a question, or `files` in its place."""
    question = dataclasses.replace(assignment.rubric.questions[name], unchanged=[])
    runtime, entry = find_reference(assignment, question)
    task = task_type(question)(question, runtimes[runtime], terms_for(question, oracles_for(question)))
    return Solution(task, program_of(assignment, files or assignment.reference, entry))
