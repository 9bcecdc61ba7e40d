"""The files that Octave is given in place of one of the program's."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.languages.matlab.notation import quote
from grader.languages.matlab.outline import Routine
from grader.languages.matlab.project import Block, MFile
from grader.workers.octave import classes, library
from grader.workers.octave.rewrite import translate

# These start on the line of the first statement. They are functions, since a script would not see `private`.
_RUN_BODY = (
    "function grader_body(grader_variables), for [grader_value, grader_name] = grader_variables, "
    "eval([grader_name ' = grader_value;']); end, clear grader_*; try, {} catch grader_error; "
    "grader_opaque(whos()); rethrow(grader_error); end, eval(grader_keeping(who())); end"
)
_RUN_STEP = (
    "function grader_step(), eval(grader_restoring()); unwind_protect, {} unwind_protect_cleanup, "
    "eval(grader_keeping(who())); end_unwind_protect, end"
)


@dataclass(frozen=True)
class Piece:
    path: str
    name: str
    """Of the function that it holds."""
    parts: list[tuple[Block, str]]
    """Each block that it is made of, with its text for Octave."""
    frame: str = "{}"

    @property
    def text(self) -> str:
        code = "".join(text for _, text in self.parts)
        return self.frame.format(code.rstrip("\n")) + "\n"

    def origins(self, path: str) -> Iterator[list[Any]]:
        """For each part: its chunk, what to add to a line to have the student's, its name and its first line."""
        first = 1
        for block, text in self.parts:
            offset = block.line - first if block.code.statements else 0
            yield [path, block.chunk, offset, block.code.name, first]
            first += text.count("\n")


class Writer:
    def __init__(self, file: MFile, stems: frozenset[str], is_watched: bool, is_counted: bool) -> None:
        """`stems` name the program's files. What a file that `is_watched` prints is traced to its lines."""
        self._file = file
        self._defined = stems.union(file.definitions)
        self._is_watched = is_watched
        self._is_counted = is_counted

    def pieces(self) -> list[Piece]:
        if self._file.class_name:
            return [self._of_class()]
        return self._packaged() if self._file.packages else self._plain(run=False)

    def entry_pieces(self, run: bool, steps: Sequence[Block]) -> list[Piece]:
        """With `run`, its body is a function. Its functions have their plain names, even in a package."""
        if self._file.class_name:
            return [self._of_class()]
        pieces = self._plain(run)
        if self._file.packages:
            pieces += self._packaged()
        for number, step in enumerate(steps, 1):
            pieces.append(self._piece(f"grader_step_{number}.m", [step], _RUN_STEP))
        return pieces

    def _plain(self, run: bool) -> list[Piece]:
        file = self._file
        pieces = [self._piece(f"private/{name}.m", [block]) for name, block in file.definitions.items()]
        frame = _RUN_BODY if run and file.kind == "script" else "{}"
        return [*pieces, self._piece(f"{file.stem}.m", file.public, frame)]

    def _packaged(self) -> list[Piece]:
        """Octave sees no `private` from a package, so the functions stay in one file."""
        file = self._file
        path = "/".join([*file.packages, f"{file.stem}.m"])
        return [self._piece(path, file.functions if file.kind == "function" else file.bodies)]

    def _of_class(self) -> Piece:
        """A class, or one file of its @folder. Here too the functions stay in one file."""
        file = self._file
        folders = list(file.packages)
        if file.class_folder:
            is_private = file.name.endswith(f"/private/{file.stem}.m")
            folders += [f"@{file.class_name}", *["private"] * is_private]
        path = "/".join([*folders, f"{file.stem}.m"])
        parts = self._piece(path, file.functions).parts
        if file.kind == "classdef":
            if feature := classes.lacking(file):
                stub = library.stub(file.stem, f"grader_gap({quote(feature)});").replace("\n", ", ", 2)
                return Piece(path, "", [(file.bodies[0], stub)])
            for code, text in classes.declarations(file, self._defined):
                parts.append((Block(file, file.name, code), text))
        return Piece(path, "", sorted(parts, key=lambda part: part[0].code.statements[0].number))

    def translated(self, block: Block) -> str:
        watched = block.chunk if self._is_watched else None
        return _translated(block.code, self._defined, watched, self._is_counted)

    def _piece(self, path: str, blocks: Sequence[Block], frame: str = "{}") -> Piece:
        parts = [(block, self.translated(block)) for block in blocks]
        name = blocks[0].code.name if blocks else ""
        is_broken = any(block.code.fault for block in blocks)
        return Piece(path, name, parts, "{}" if is_broken else frame)


@functools.lru_cache(maxsize=4096)
def _translated(code: Routine, defined: frozenset[str], file: str | None, is_counted: bool) -> str:
    if code.fault:  # a text that Octave too refuses, at that line
        return "\n" * (code.fault[0] - code.lines.start) + ")\n"
    return translate(code, defined, file, is_counted)
