"""Excerpts of Python files."""

import ast
from collections.abc import Iterator, Sequence

from grader.files import decode
from grader.kit.excerpt.cutter import Cutter, Excerpt, Located
from grader.languages.python import definitions
from grader.suite.assignment import Assignment
from grader.suite.instructor import imports

_CODE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)

_Chosen = dict[str, list[ast.stmt]]
"""Some of the statements of each file."""
_Wanted = tuple[str, set[str]]
"""A file, and some of its names."""


class PythonCutter(Cutter):
    def __init__(self, assignment: Assignment, solutions: Sequence[Located]) -> None:
        super().__init__(assignment, solutions)
        files = assignment.instructor_files
        self._paths = imports.importable(files)
        self._statements = {
            path: definitions.parse([(path, decode(files[path]))], {})
            for path in set(self._paths.values())
            if path
        }

    def excerpt(self, functions: Sequence[Located]) -> Excerpt:
        chosen = self._needed_by(functions)
        names = {name for path, found in chosen.items() for name in imports.imported(found, path)}
        libraries = [name for name in imports.libraries_among(names, self._paths) if name != "numpy"]
        files = {path: "\n".join(map(ast.unparse, found)).encode() for path, found in chosen.items()}
        return Excerpt(files, libraries, self._of_reference(chosen))

    def _of_reference(self, chosen: _Chosen) -> list[str]:
        secret = self._needed_by(self.solutions)
        names = []
        for path in sorted(chosen.keys() & secret.keys() - self.assignment.provided.keys()):
            for statement in chosen[path]:
                if statement in secret[path] and any(isinstance(n, _CODE) for n in ast.walk(statement)):
                    module = imports.module_name(path)
                    names += [f"{module}.{name}" for name in sorted(definitions.binds(statement))]
        return names

    def _needed_by(self, functions: Sequence[Located]) -> _Chosen:
        wanted: dict[str, set[str]] = {}
        chosen: _Chosen = {}
        pending = [(path, {function}) for path, function in functions]
        while pending:
            path, names = pending.pop()
            if path not in self._statements or (path in wanted and names <= wanted[path]):
                continue
            wanted[path] = wanted.get(path, set()) | names
            chosen[path] = [
                node for _, node in definitions.needed(self._statements[path], sorted(wanted[path]))
            ]
            pending += self._taken(path, chosen[path], wanted[path])
        return chosen

    def _taken(self, path: str, statements: list[ast.stmt], wanted: set[str]) -> Iterator[_Wanted]:
        """The names that these statements take from each module that they import."""
        for name in imports.imported(statements, path):
            yield self._paths.get(name) or "", set()  # the import must succeed, even if nothing is used
        nodes = [node for statement in statements for node in ast.walk(statement)]
        uses = _dotted_names(nodes) | wanted
        for local, full in _imported_names(nodes, path):
            if local == "*":
                yield self._paths.get(full.removesuffix(".*")) or "", {use.partition(".")[0] for use in uses}
                continue
            module, _, name = full.rpartition(".")
            yield self._paths.get(module) or "", {name}
            for use in uses:
                if local in imports.lineage(use):
                    yield from self._along(full + use.removeprefix(local))

    def _along(self, name: str) -> Iterator[_Wanted]:
        """What a.b.c takes from a and from a.b. A module that is passed around may be asked for anything."""
        for each in imports.lineage(name):
            module, _, last = each.rpartition(".")
            yield self._paths.get(module) or "", {last}
        for module, path in self._paths.items():
            if path and name in imports.lineage(module):
                yield path, {each for _, node in self._statements[path] for each in definitions.binds(node)}


def _imported_names(nodes: list[ast.AST], path: str) -> Iterator[tuple[str, str]]:
    """Each name that an import sets, and its full name."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield alias.asname or alias.name, f"{imports.origin(node, path)}.{alias.name}".lstrip(".")
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (top, top)


def _dotted_names(nodes: list[ast.AST]) -> set[str]:
    """Each name with all the attributes that follow it."""
    inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    names = set()
    for node in nodes:
        start = node
        while isinstance(start, ast.Attribute):
            start = start.value
        if node not in inner and isinstance(start, ast.Name):
            names.add(ast.unparse(node))
    return names
