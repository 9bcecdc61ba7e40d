"""Lays a program out for Octave, with a file for each function, so that a broken one spoils no other.

A source file becomes a folder on the path. Its functions go in that folder's `private`, where, like MATLAB's
local functions, they hide others of their name from this file's code alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from grader.languages.matlab.language import MATLAB
from grader.languages.matlab.needs import Needs
from grader.languages.matlab.notation import quote
from grader.languages.matlab.project import MFile, Project
from grader.languages.notebooks import why_unreadable
from grader.workers.loading import Loading, Way
from grader.workers.octave import library
from grader.workers.octave.pieces import Piece, Writer, is_method
from grader.workers.octave.reading import Reading, read
from grader.workers.runtime import Program, Source

OVERRIDES, FALLBACKS = ".octave/overrides", ".octave/fallbacks"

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


def runs_steps(loading: Loading) -> bool:
    """Whether the statements of the script's body that the functions need are run."""
    return loading.way is Way.PAST_FAILURES or bool(loading.until or loading.order)


def lay_out(program: Program) -> Layout:
    reading = read(program)
    project = reading.project
    entry = project.entry
    whole = program.variables is not None
    stems = frozenset(file.stem for file in project.files if not file.packages)
    has_steps = runs_steps(program.loading) and not whole
    needs = {name: Needs(project, name) for name in program.loading.functions} if has_steps else {}
    wanted = {step for each in needs.values() for step in each.steps if entry.is_in_time(step)}
    steps = [step for step in entry.steps if step in wanted] if wanted else []
    written: dict[str, str] = {}
    origins: list[list[Any]] = []
    for number, file in enumerate(project.files):
        writer = Writer(file, stems, file.name not in program.provided)
        pieces = writer.entry_pieces(whole, steps) if file is entry else writer.pieces()
        for piece in pieces:
            path = f".octave/{number}/{piece.path}"
            written[path] = _asking(program, project, file, piece) or piece.text
            origins += piece.origins(path)
    written[".octave/0/grader_local.m"] = _GATEWAY
    written |= {f"{OVERRIDES}/{name}.m": _asker(name, question) for question, _, name in program.ask}
    written = _shims(project, list(written.values())) | written
    numbered = [(f".octave/{number}", file) for number, file in enumerate(project.files)]
    plan = {
        "steps": [[step.chunk, step.line] for step in steps],
        "needs": [
            [name, [n for n, step in enumerate(steps, 1) if step in each.reached], sorted(each.globals)]
            for name, each in needs.items()
        ],
        "folders": [*(folder for folder, file in numbered if file not in project.spare), OVERRIDES],
        "spare": [[file.stem, folder] for folder, file in numbered if file in project.spare],
        "fallbacks": FALLBACKS * any(path.startswith(FALLBACKS) for path in written),
        "origins": origins,
        "locals": list(entry.definitions),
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
    return Layout(texts, files, {"plan": MATLAB.literal(plan)}, project, reading.left_out, has_steps)


def _refusal(reading: Reading) -> str:
    entry = reading.project.entry
    if entry.name in reading.left_out:
        return TOO_LARGE
    return why_unreadable(entry.chunks.values()) or ""


def _callable(project: Project) -> list[MFile]:
    files = [file for file in project.files if file is project.entry or not file.packages]
    return [file for file in files if file.kind == "function"]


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
        or is_method(name)
        or not (name in replaced or reading.project.file_called(MFile(name, {}).public_name))
    }


def _asking(program: Program, project: Project, file: MFile, piece: Piece) -> str | None:
    """A stub in place of the piece, if the grader answers for that function."""
    for question, module, name in program.ask:
        home = project.file_called(PurePosixPath(module).name)
        elsewhere = home is not None and home is not file and name in home.definitions
        if name in (piece.name, PurePosixPath(piece.path).stem) and not (elsewhere and file is project.entry):
            return _asker(name, question)
    return None


def _asker(name: str, question: str) -> str:
    return library.stub(name, f"varargout = grader_ask({quote(question)}, varargin, nargout);")


def _shims(project: Project, texts: list[str]) -> dict[str, str]:
    def mentioned() -> Iterator[str]:
        yield from ("grader_serve", "__makeinfo__")
        for file in project.files:
            for block in (*file.bodies, *file.functions):
                yield from block.code.mentions
        for text in texts:
            yield from library.own_names(text)

    names = sorted(library.needed(mentioned()))
    shelves = {OVERRIDES: library.overrides(), FALLBACKS: library.fallbacks()}
    return {
        f"{folder}/{name}.m": shelf[name]
        for folder, shelf in shelves.items()
        for name in names
        if name in shelf
    }
