"""Files of stubs, for the questions that the instructor gives no template for."""

from grader.judge.solutions import reference_stems
from grader.languages.notebooks import language_of
from grader.languages.python.language import PYTHON
from grader.rubric.model import Question
from grader.scaffold.notes import notes_on
from grader.scaffold.signatures import Signatures, signatures_in
from grader.scaffold.stubs import Stub
from grader.scaffold.usage import Usage
from grader.scaffold.writers import WRITERS
from grader.suite.assignment import Assignment
from grader.tasks.catalogue import names_of, task_type
from grader.workers.runtime import Runtime


def blanks(assignment: Assignment, runtime: type[Runtime]) -> dict[str, bytes]:
    modules: dict[str, list[Question]] = {}
    for question in assignment.rubric.questions.values():
        can_be_run = runtime.runs_programs or not question.program
        has_lines = not question.run or question.lines_for(runtime.name)
        if question.runs_code and can_be_run and has_lines:
            modules.setdefault(question.module, []).append(question)
    files: dict[str, str] = {}
    for module, questions in modules.items():
        if not _has_template(assignment, module, runtime):
            files |= _files(assignment, module, questions, runtime)
    return {name: code.encode() for name, code in files.items() if name not in assignment.handed_out}


def _has_template(assignment: Assignment, module: str, runtime: type[Runtime]) -> bool:
    """The template of the one file may have any name but another module's."""
    stems = {
        name.rpartition(".")[0]
        for name, data in assignment.starters.items()
        if language_of(name, data) is runtime.language
    }
    modules = {question.module for question in assignment.rubric.questions.values()}
    return module in stems or (module == assignment.rubric.file and bool(stems - modules))


def _files(
    assignment: Assignment, module: str, questions: list[Question], runtime: type[Runtime]
) -> dict[str, str]:
    stubs: dict[str, Stub] = {}
    program = Stub("main")
    for question in questions:
        notes = notes_on(question, runtime)
        if question.program:
            program.add_notes(notes)
        elif question.run:
            _add_lines(stubs, assignment, question, runtime, notes)
        else:
            stub = stubs.setdefault(question.function, Stub(question.function))
            stub.add_call(list(question.args))
            stub.outputs = max(stub.outputs, [] if question.manual else list(question.returns), key=len)
            stub.add_notes(notes)
    return WRITERS[runtime.language].files(module, list(stubs.values()), program if program.notes else None)


def _add_lines(
    stubs: dict[str, Stub],
    assignment: Assignment,
    question: Question,
    runtime: type[Runtime],
    notes: list[str],
) -> None:
    used = names_of(question, runtime)
    stems = [*reference_stems(question), *used]
    solutions = {
        name: data for name, data in assignment.reference.items() if name.rpartition(".")[0] in stems
    }
    own_language = {
        name: data for name, data in solutions.items() if language_of(name, data) is runtime.language
    }
    reference = signatures_in(own_language or solutions)
    provided = signatures_in(assignment.provided)
    names = [name for name in used if reference.defines(name) or not provided.defines(name)]
    if runtime.language is not PYTHON:  # only in Python are a library's names told apart by reading the lines
        names = [name for name in names if reference.defines(name)]
    members = task_type(question).members(question, runtime) or []
    methods = _methods_of_generics([*used, *members], reference)
    new = [name for name in [*names, *methods] if name not in stubs]
    for name in new:
        stubs[name] = Stub(
            name, is_class=name in reference.classes, is_torch_module=name in reference.torch_modules
        )
    called = {name: stubs[name] for name in names} | {
        generic: stubs[name] for name, generic in methods.items()
    }
    Usage(question.lines_for(runtime.name) or "", runtime.language, called, reference).read()
    for name in new:
        if name in reference.functions and not stubs[name].calls:  # the lines only pass it on
            stubs[name].add_call(reference.parameters.get(name, []))
    # A question is most likely about the name that no earlier one has used.
    subjects = new or [*names, *methods][-1:]
    for name in subjects:
        stubs[name].add_notes(notes if name == subjects[0] else [f"See {subjects[0]}."])


def _methods_of_generics(used: list[str], reference: Signatures) -> dict[str, str]:
    """R's S3 methods, such as predict.knn, each with the generic that the lines call."""
    generics = [name for name in used if not reference.defines(name)]
    return {
        name: each for name in sorted(reference.functions) for each in generics if name.startswith(f"{each}.")
    }
