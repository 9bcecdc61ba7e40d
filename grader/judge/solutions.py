"""The files of the reference, of its variants and of submissions, as programs."""

import dataclasses
import json
from collections.abc import Mapping
from pathlib import PurePosixPath

from grader.errors import RubricError
from grader.files import decode
from grader.languages.catalogue import language_of_script
from grader.languages.language import Language
from grader.languages.notebooks import chunks, language_of
from grader.oracles.catalogue import oracles_for, terms_for
from grader.rubric.model import Question
from grader.suite.assignment import Assignment, Files
from grader.tasks.catalogue import names_of, task_type
from grader.tasks.solution import Solution
from grader.workers.catalogue import NAMES, Runtimes, runtime_class
from grader.workers.loading import Loading, Way
from grader.workers.runtime import Program, Runtime


def program_of(assignment: Assignment, files: Mapping[str, bytes], entry: str, runtime: Runtime) -> Program:
    rubric = assignment.rubric
    language = language_of_script(PurePosixPath(entry).suffix)
    is_whole = rubric.load == "whole" and language is not None and not language.functions_stand_alone
    # What is worked out from a case's files is analysis, which the other questions need not wait for.
    questions = [each for each in rubric.questions.values() if not (each.run and each.file_arguments)]
    functions = tuple(dict.fromkeys(name for question in questions for name in names_of(question, runtime)))
    return Program(
        {**files, **assignment.provided},
        entry,
        [*assignment.provided],
        share_provided=bool(rubric.file),
        loading=Loading(Way.WHOLE if is_whole else Way.DEFINITIONS, functions),
        questions=list(rubric.questions.values()),
    )


def find_reference(assignment: Assignment, question: Question) -> tuple[str, str]:
    """The runtime and the file of a question's reference."""
    for runtime in (*assignment.rubric.runtimes, *NAMES):
        language = runtime_class(runtime).language
        for stem in reference_stems(question):
            for file in (stem + language.suffix, f"{stem}.Rmd", f"{stem}.ipynb"):
                if file in assignment.reference and language_of(file, assignment.reference[file]) is language:
                    return runtime, file
    absence = f"the reference's folder has no {question.module}.py, .m or .R"
    if question.run:
        raise RubricError(f"{absence}. Say with `file` which file these lines use", "run")
    raise RubricError(absence, "program" if question.program else "call")


def reference_stems(question: Question) -> list[str]:
    """The paths, without an extension, at which its solution may lie in the reference's folder."""
    alone = [question.function] if question.calls_function else []
    stems = [question.module, *alone, f"{question.module}/__init__"]
    stems.append(f"@{question.module}/{question.module}")  # a MATLAB class
    return [*stems, f"src/{question.module}", f"src/{question.module}/__init__"]


def variant_files(assignment: Assignment, question: Question, solution: str) -> Files:
    """The reference with a variant laid over it. A single file lies over the question's own file."""
    runtime, entry = find_reference(assignment, question)
    language = runtime_class(runtime).language
    files = dict(assignment.reference)
    for name, data in assignment.variants[solution].items():
        target = entry if name.startswith(".") else name
        is_code = PurePosixPath(target).suffix == PurePosixPath(entry).suffix and target in files
        if is_code and not (question.program and target == entry):  # a program's variant is the whole of it
            written = f"variant{name}" if name.startswith(".") else name
            code = language.overlay(code_in(target, files[target]), code_in(written, data))
            data = with_code(target, code, language)
        files[target] = data
    return files


def code_in(file: str, data: bytes) -> str:
    return "\n".join(chunks(file, decode(data)).values())


def with_code(file: str, code: str, language: Language) -> bytes:
    """A file of this name and form that holds only this code."""
    if file.endswith(".ipynb"):
        kernel = {"language_info": {"name": language.name}}
        return json.dumps({"cells": [{"cell_type": "code", "source": code}], "metadata": kernel}).encode()
    is_markdown = file.lower().endswith(".rmd")
    return (f"```{{{language.name}}}\n{code}\n```\n" if is_markdown else code).encode()


def open_solution(
    assignment: Assignment,
    name: str,
    runtimes: Runtimes,
    files: Files | None = None,
    for_patching: bool = False,
) -> Solution:
    """The reference of a question, or `files` in its place."""
    question = dataclasses.replace(assignment.rubric.questions[name], unchanged=[])
    runtime, entry = find_reference(assignment, question)
    task = task_type(question)(question, runtimes[runtime], terms_for(question, oracles_for(question)))
    program = program_of(assignment, files or assignment.reference, entry, task.runtime)
    return Solution(task, dataclasses.replace(program, for_patching=for_patching))
