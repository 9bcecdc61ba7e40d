"""Excerpts of R files, which R's own parser reads."""

import pkgutil
import posixpath
from collections.abc import Sequence

from grader.files import decode
from grader.kit.asking import ask
from grader.kit.excerpt.cutter import Located
from grader.kit.excerpt.pieces import Piece, PieceCutter
from grader.kit.imports import r_packages
from grader.languages.notebooks import chunks
from grader.suite.assignment import Assignment
from grader.workers.catalogue import runtime_for
from grader.workers.runtime import Runtime

_LOADERS = frozenset(["library", "require", "p_load"])
_SOURCERS = frozenset(["source", "sys.source"])


class RCutter(PieceCutter):
    def __init__(self, assignment: Assignment, solutions: Sequence[Located], runtime: Runtime) -> None:
        super().__init__(assignment, solutions)
        files = assignment.instructor_files
        scripts = [file for file in files if file.lower().endswith(".r") or assignment.is_solution(file)]
        scripts = [file for file in scripts if runtime_for(file, files[file], [runtime.name])]
        texts = [list(chunks(file, decode(files[file])).values()) for file in scripts]
        reader = pkgutil.get_data(__package__, "statements.R") or b""
        self._pieces: dict[str, list[Piece]] = {file: [] for file in scripts}
        self._sourced: dict[Piece, list[str]] = {}
        for file, statements in zip(scripts, ask(runtime, reader, texts), strict=True):
            for position, (text, sets, reads, strings, holds_code) in enumerate(statements):
                piece = Piece(file, position, text, frozenset(sets), frozenset(reads), holds_code)
                self._pieces[file].append(piece)
                if piece.reads & _SOURCERS:
                    named = set(map(posixpath.basename, strings))
                    self._sourced[piece] = [each for each in scripts if posixpath.basename(each) in named]

    def start(self, file: str, function: str) -> list[Piece]:
        """Also the statements that load packages and other files."""
        pieces = [piece for each in self._run_with(file) for piece in self._pieces[each]]
        start = [piece for piece in pieces if function in piece.sets]
        for piece in pieces:
            if piece.sets or (piece.file != file and self.assignment.is_solution(piece.file)):
                continue
            sourced = self._sourced.get(piece, [])
            if piece.reads & _LOADERS or (sourced and not any(map(self.assignment.is_solution, sourced))):
                start.append(piece)
        # A file that is sourced must be there, even if nothing in it is needed.
        others = [each for each in self._run_with(file)[1:] if not self.assignment.is_solution(each)]
        return start + [Piece(each, -1, "", frozenset(), frozenset(), False) for each in others]

    def definitions(self, name: str, reader: Piece, entry: str) -> list[Piece]:
        files = [*self._run_with(entry), *(each for each in self._pieces if each in self.assignment.provided)]
        found = [piece for file in files for piece in self._pieces[file] if name in piece.sets]
        if found:
            return found
        # A check may call the reference's functions, and the reference those of any file beside it.
        lenders = [
            file
            for file in self._pieces
            if self.assignment.is_solution(file) or self.assignment.is_solution(reader.file)
        ]
        return [
            each for file in lenders for each in self._pieces[file] if each.holds_code and name in each.sets
        ]

    def libraries(self, text: str) -> set[str]:
        return r_packages(text)

    def _run_with(self, file: str) -> list[str]:
        """It, and the files that it sources."""
        files = [file] if file in self._pieces else []
        for each in files:  # it grows
            for piece in self._pieces[each]:
                files += [other for other in self._sourced.get(piece, []) if other not in files]
        return files
