"""Lays a program out for Octave, with a file for each function, so that a broken one spoils no other.

A source file becomes a folder on the path. Its functions go in that folder's `private`, where, like MATLAB's
local functions, they hide others of their name from this file's code alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from grader.languages.matlab.language import MATLAB
from grader.languages.matlab.needs import is_function, setters
from grader.languages.matlab.notation import quote
from grader.languages.matlab.project import MFile, Project
from grader.languages.notebooks import why_unreadable
from grader.workers.loading import Loading, Way
from grader.workers.octave import library
from grader.workers.octave.library import FALLBACKS, OVERRIDES
from grader.workers.octave.pieces import Piece, Writer
from grader.workers.octave.reading import Reading, read
from grader.workers.octave.script import Script
from grader.workers.runtime import Program, Source

TOO_LARGE = "the main file is too large to read"
"""What a worker answers when it is asked to load an entry that was left out."""
_GATEWAY = """function [grader_handle, grader_outputs] = grader_local(grader_name)
  grader_handle = builtin('str2func', grader_name);
  grader_outputs = builtin('nargout', grader_name);
end
"""


@dataclass(frozen=True)
class Layout(Source):
    project: Project
    left_out: list[str]
    """The files that were past the limits, starting with the entry if that is one."""
    runs_steps: bool
    pieces: dict[str, tuple[Piece, Writer]]
    """By path, what was written of the program's own code."""


def lay_out(program: Program) -> Layout:
    reading = read(program)
    project = reading.project
    entry = project.entry
    whole = program.variables is not None
    stems = frozenset(file.stem for file in project.files if not file.packages)
    is_program = program.loading.way in (Way.NOTHING, Way.PAST_IMPORTS)
    script = Script(project, Loading() if whole else program.loading)
    stubs = _stubs(program, project)
    written: dict[str, str] = {}
    own: dict[str, tuple[Piece, Writer]] = {}
    origins: list[list[Any]] = []
    folders = _folders(project)
    for file, folder in folders.items():
        writer = Writer(file, stems, file.name not in program.provided, program.for_patching)
        pieces = writer.entry_pieces(whole or is_program, script.steps) if file is entry else writer.pieces()
        for piece in pieces:
            path = f"{folder}/{piece.path}"
            stub = _asking(stubs, project, file, piece)
            written[path] = stub or piece.text
            if not stub:
                own[path] = (piece, writer)
            origins += piece.origins(path)
    written[".octave/0/grader_local.m"] = _GATEWAY
    written |= {f"{OVERRIDES}/{name}.m": stub for (_, name), stub in stubs.items()}
    written |= library.of_programs() if is_program else {}
    written |= library.for_patching() if program.for_patching else {}
    written = _shims(project, list(written.values())) | written
    written = library.locked(written) if program.for_patching else written
    on_path = dict.fromkeys(folder for file, folder in folders.items() if file not in project.spare)
    borrowed = {name: question for question, _, name in program.borrow}
    plan = script.plan(borrowed) | {
        "folders": [*on_path, OVERRIDES],
        "spare": [[file.stem, folder] for file, folder in folders.items() if file in project.spare],
        "fallbacks": FALLBACKS * any(path.startswith(FALLBACKS) for path in written),
        "origins": origins,
        "locals": [] if entry.class_name else list(entry.definitions),
        "others": _other_names(project),
        "borrowed": borrowed,
        "entry": entry.stem,
        "takes_words": entry.kind == "function" and not entry.has_main,
        "globals": sorted(file.stem for file in _callable(project)),
        "provided": [PurePosixPath(name).stem for name in program.provided if name.endswith(".m")],
        "asked": [name for _, _, name in program.ask],
        "data": [] if whole else _data_files(program),
        "refusal": _refusal(reading),
        "whole": whole,
        "main": entry.stem * (whole and (entry.kind == "script" or entry.has_main)),
        "script": entry.kind == "script",
        "variables": dict(program.variables or {}),
    }
    files = _untouched(program, reading)
    files |= {path: text.encode(errors="replace") for path, text in written.items()}
    texts = {
        chunk: text
        for file in project.files
        if file.name not in program.provided
        for chunk, text in file.chunks.items()
    }
    request = {"plan": MATLAB.literal(plan)}
    return Layout(texts, files, request, project, reading.left_out, script.is_run, own)


def _folders(project: Project) -> dict[MFile, str]:
    """Each file has one to itself, but those of a class's @folder stay together."""
    numbers: dict[str, int] = {}
    folders = {}
    for file in project.files:
        owner = f"@{file.class_folder}" if file.class_folder else file.name
        folders[file] = f".octave/{numbers.setdefault(owner, len(numbers))}"
    return folders


def _refusal(reading: Reading) -> str:
    entry = reading.project.entry
    if entry.name in reading.left_out:
        return TOO_LARGE
    return why_unreadable(entry.chunks.values()) or ""


def _callable(project: Project) -> list[MFile]:
    files = [file for file in project.files if file is project.entry or not file.packages]
    return [file for file in files if file.kind == "function" and not file.is_method]


def _other_names(project: Project) -> list[str]:
    """The classes, methods and packages, which only a rubric's own lines can use."""
    names = {file.class_name for file in project.files} | project.methods.keys()
    names |= {file.packages[0][1:] for file in project.files if file.packages}
    return sorted(names - {""})


def _data_files(program: Program) -> list[str]:
    """Ours come first, and then those nearest the top."""
    names = [name for name in program.files if not name.endswith(".m")]
    return sorted(names, key=lambda name: (name not in program.provided, name.count("/"), name))


def _untouched(program: Program, reading: Reading) -> dict[str, bytes]:
    """No file stays that, after an addpath, would take the place of one that was read."""
    replaced = {file.name for file in reading.project.files}.union(reading.left_out)
    return {
        name: data
        for name, data in program.files.items()
        if not name.endswith(".m")
        or not (name in replaced or reading.project.file_called(MFile(name, {}).public_name))
    }


def _stubs(program: Program, project: Project) -> dict[tuple[str, str], str]:
    """By module and name, what takes the place of each function that the reference answers for."""
    stubs = {}
    for question, module, name in program.ask:
        stubs[module, name] = library.stub(
            name, f"varargout = grader_ask({quote(question)}, varargin, nargout);"
        )
    for question, module, name in program.borrow:
        file = project.file_called(name)
        is_of_class = name in project.methods or bool(file and file.class_name)
        if not is_of_class and (is_function(project, name) or not setters(project, name)):
            statement = f"varargout = grader_use({quote(question)}, '{name}', varargin, nargout);"
            stubs[module, name] = library.stub(name, statement)
    return stubs


def _asking(stubs: dict[tuple[str, str], str], project: Project, file: MFile, piece: Piece) -> str | None:
    """A stub in place of the piece, if the grader answers for that function."""
    for (module, name), stub in stubs.items() if not file.class_name else ():
        home = project.file_called(PurePosixPath(module).name)
        elsewhere = home is not None and home is not file and name in home.definitions
        if name in (piece.name, PurePosixPath(piece.path).stem) and not (elsewhere and file is project.entry):
            return stub
    return None


def _shims(project: Project, texts: list[str]) -> dict[str, str]:
    def mentioned() -> Iterator[str]:
        yield from ("grader_serve", "__makeinfo__")
        for file in project.files:
            for block in (*file.bodies, *file.functions):
                yield from block.code.mentions
        for text in texts:
            yield from library.own_names(text)

    return library.files_for(mentioned())
