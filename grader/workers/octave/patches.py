"""A patch as the files that a worker writes in place of its own. Only the patched code is read again."""

import dataclasses
from typing import Any

from grader.languages.matlab import lexer
from grader.languages.matlab.lexer import Statement
from grader.languages.matlab.outline import Routine
from grader.languages.matlab.project import Block
from grader.workers.octave import library
from grader.workers.octave.layout import Layout
from grader.workers.patches import Patch


def as_files(layout: Layout, patch: Patch) -> dict[str, Any]:
    """The changed `files` by path, and the `library` files that only the new code needs."""
    file = next(file for file in layout.project.files if patch.file in file.chunks)
    old = file.by_start[patch.file, patch.line].code.lines
    new = lexer.statements(patch.text, patch.line)
    files = {}
    texts: dict[Block, str] = {}  # a file's first function is written twice
    for path, (piece, writer) in layout.pieces.items():
        changed = [block for block, _ in piece.parts if _holds(block, patch.file, old)]
        for block in changed:
            if block not in texts:
                texts[block] = writer.translated(_spliced(block, old, new))
        if changed:
            parts = [(block, texts.get(block, text)) for block, text in piece.parts]
            files[path] = dataclasses.replace(piece, parts=parts).text
    names = {*Routine("", new).mentions, *library.own_names("".join(files.values()))}
    needed = [[path, text] for path, text in library.files_for(names).items() if path not in layout.files]
    return {"files": files, "library": needed}


def _holds(block: Block, chunk: str, lines: range) -> bool:
    """A script's body holds each of its steps, and a function those that are nested in it."""
    code = block.code
    return block.chunk == chunk and bool(code.on_line(lines[0])) and bool(code.on_line(lines[-1]))


def _spliced(block: Block, lines: range, new: list[Statement]) -> Block:
    code = block.code
    before = code.statements[: code.on_line(lines[0]).start]
    after = code.statements[code.on_line(lines[-1]).stop :]
    return dataclasses.replace(block, code=Routine(code.name, [*before, *new, *after]))
