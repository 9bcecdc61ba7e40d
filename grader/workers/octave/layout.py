"""Lays a program out for Octave, with a file for each function, so that a broken one spoils no other.

A source file becomes a folder on the path. Its functions go in that folder's `private`, where, like MATLAB's
local functions, they hide others of their name from this file's code alone.
"""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.files import decode
from grader.languages.matlab.language import MATLAB
from grader.languages.matlab.notation import quote
from grader.languages.matlab.outline import Outline, Routine, outline, parameters
from grader.workers.octave import library
from grader.workers.octave.rewrite import translate
from grader.workers.runtime import Program, Source

OVERRIDES, FALLBACKS = ".octave/overrides", ".octave/fallbacks"

_MOST_FILES, _MOST_BYTES, _MOST_FUNCTIONS = 200, 500_000, 1000
MOST_READ = f"{_MOST_BYTES // 1000} kB or {_MOST_FUNCTIONS} functions of MATLAB, or {_MOST_FILES} .m files"
TOO_LARGE = "the main file is too large to read"
"""What a worker answers when it is asked to load an entry that was left out."""
_GATEWAY = """function [grader_handle, grader_outputs] = grader_local(grader_name)
  grader_handle = builtin('str2func', grader_name);
  grader_outputs = builtin('nargout', grader_name);
end
"""
# All on the line of the first statement. A function, since a script would not see `private`.
_RUN_BODY = (
    "function grader_body(grader_variables), for [grader_value, grader_name] = grader_variables, "
    "eval([grader_name ' = grader_value;']); end, clear grader_*; try, {} catch grader_error; "
    "grader_opaque(whos()); rethrow(grader_error); end, end\n"
)

_decoded = functools.lru_cache(maxsize=256)(decode)


@dataclass(frozen=True)
class _Piece:
    path: str
    text: str
    code: Routine


@dataclass(frozen=True)
class Layout(Source):
    left_out: list[str]
    """The .m files that were past the limits, starting with the entry if that is one."""


def own_texts(program: Program) -> dict[str, str]:
    texts, _ = _read(program)
    return {name: text for name, text in texts.items() if name not in program.provided}


def reachable_texts(program: Program) -> dict[str, str]:
    """With the files in other folders, which the code may add to its path. They come first, so they hide none."""
    texts = {}
    size = 0
    for name, data in program.files.items():
        if name.endswith(".m") and not _is_on_path(name) and size + len(data) <= _MOST_BYTES:
            size += len(data)
            texts[name] = _decoded(data)
    return texts | own_texts(program)


def _read(program: Program) -> tuple[dict[str, str], list[str]]:
    """The entry, ours, and then the smallest, as far as the limits allow; and the names of the rest.

    An entry past the limits is left empty.
    """
    others = (name for name in program.files if _is_on_path(name) and name != program.entry)
    ranked = sorted(others, key=lambda name: (name not in program.provided, len(program.files[name]), name))
    names = [program.entry, *ranked]
    texts, size, functions = {program.entry: ""}, 0, 0
    for count, name in enumerate(names):
        size += len(program.files[name])
        if count == _MOST_FILES or size > _MOST_BYTES:
            return texts, names[count:]
        text = _decoded(program.files[name])
        functions += text.count("function")
        if functions > _MOST_FUNCTIONS:
            return texts, names[count:]
        texts[name] = text
    return texts, []


def _is_on_path(name: str) -> bool:
    return name.endswith(".m") and name.rpartition("/")[0] in ("", "private")


def lay_out(program: Program) -> Layout:
    texts, left_out = _read(program)
    whole = program.variables is not None
    stems = frozenset(PurePosixPath(name).stem for name in texts)
    written: dict[str, str] = {}
    origins = []
    for number, (name, text) in enumerate(texts.items()):
        watched = None if name in program.provided else name
        for piece in _pieces(text, PurePosixPath(name).stem, stems, watched, whole and not number):
            path = f".octave/{number}/{piece.path}"
            written[path] = _asking(program, texts, name, piece) or piece.text
            origins.append(
                [path, name, piece.code.lines.start - 1 if piece.code.statements else 0, piece.code.name]
            )
    main = outline(texts[program.entry])
    folders = [*(f".octave/{n}" for n in range(len(texts))), OVERRIDES]
    written[".octave/0/grader_local.m"] = _GATEWAY
    written |= {f"{OVERRIDES}/{name}.m": _asker(name, question) for question, _, name in program.ask}
    written = _shims(texts, written) | written
    plan = {
        "folders": [folder for folder in folders if any(path.startswith(f"{folder}/") for path in written)],
        "fallbacks": FALLBACKS * any(path.startswith(FALLBACKS) for path in written),
        "origins": origins,
        "locals": list(main.definitions),
        "globals": sorted(
            PurePosixPath(name).stem for name in texts if outline(texts[name]).kind == "function"
        ),
        "provided": [PurePosixPath(name).stem for name in program.provided if name.endswith(".m")],
        "refusal": TOO_LARGE if program.entry in left_out else "",
        "whole": whole,
        "main": PurePosixPath(program.entry).stem * (whole and _can_run(main)),
        "script": main.kind == "script",
        "variables": dict(program.variables or {}),
    }
    files = {
        name: data for name, data in program.files.items() if name not in texts and not _is_on_path(name)
    }
    files |= {path: text.encode(errors="replace") for path, text in written.items()}
    return Layout(own_texts(program), files, {"plan": MATLAB.literal(plan)}, left_out)


def _can_run(main: Outline) -> bool:
    return main.kind == "script" or (main.kind == "function" and not parameters(main.functions[0]))


@functools.lru_cache(maxsize=256)
def _pieces(text: str, stem: str, stems: frozenset[str], file: str | None, run: bool) -> list[_Piece]:
    parsed = outline(text)
    if parsed.kind == "classdef":
        return [_Piece(f"{stem}.m", text, Routine("", []))]
    defined = stems | parsed.definitions.keys()
    pieces = [
        _Piece(f"private/{name}.m", _translated(function, defined, file), function)
        for name, function in parsed.definitions.items()
    ]
    public = parsed.functions[0] if parsed.kind == "function" else parsed.body
    code = _translated(public, defined, file)
    if run and parsed.kind == "script" and not public.fault:
        code = _RUN_BODY.format(code.rstrip("\n"))
    return [*pieces, _Piece(f"{stem}.m", code, public)]


def _translated(code: Routine, defined: frozenset[str], file: str | None) -> str:
    if code.fault:  # a text that Octave too refuses, at that line
        return "\n" * (code.fault[0] - code.lines.start) + ")\n"
    return translate(code, defined, file)


def _asking(program: Program, texts: dict[str, str], file: str, piece: _Piece) -> str | None:
    """A stub in place of the piece, if the grader answers for that function."""
    for question, module, name in program.ask:
        home = f"{module}.m"
        elsewhere = file != home and home in texts and name in outline(texts[home]).definitions
        if name in (piece.code.name, PurePosixPath(piece.path).stem) and not (
            elsewhere and file == program.entry
        ):
            return _asker(name, question)
    return None


def _asker(name: str, question: str) -> str:
    return library.stub(name, f"varargout = grader_ask({quote(question)}, varargin, nargout);")


def _shims(texts: dict[str, str], written: dict[str, str]) -> dict[str, str]:
    def mentioned() -> Iterator[str]:
        yield from ("grader_serve", "__makeinfo__")
        for parsed in map(outline, texts.values()):
            for code in (parsed.body, *parsed.functions):
                yield from code.mentions
        for text in written.values():
            yield from library.own_names(text)

    names = sorted(library.needed(mentioned()))
    shelves = {OVERRIDES: library.overrides(), FALLBACKS: library.fallbacks()}
    return {
        f"{folder}/{name}.m": shelf[name]
        for folder, shelf in shelves.items()
        for name in names
        if name in shelf
    }
