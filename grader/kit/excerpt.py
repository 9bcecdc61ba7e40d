"""Cuts the instructor's Python files down to what some of their functions need."""

import ast
from collections.abc import Iterable, Iterator, Mapping

from grader.files import decode
from grader.languages.python import definitions
from grader.suite.instructor.python import imported

_CODE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)

Excerpt = dict[str, list[ast.stmt]]
"""Some of the statements of each module."""


class Modules:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._statements = {
            name.removesuffix(".py"): definitions.parse([(name, decode(data))], {})
            for name, data in files.items()
            if name.endswith(".py")
        }

    def whole(self) -> Excerpt:
        return {module: [node for _, node in found] for module, found in self._statements.items()}

    def needed_by(self, functions: Iterable[str]) -> Excerpt:
        """Follows each module.function through imports of the other modules."""
        wanted: dict[str, set[str]] = {}
        excerpt: Excerpt = {}
        pending = [(module, {name}) for module, _, name in (each.partition(".") for each in functions)]
        while pending:
            module, names = pending.pop()
            if module in self._statements and (module not in wanted or not names <= wanted[module]):
                wanted[module] = wanted.get(module, set()) | names
                found = definitions.needed(self._statements[module], sorted(wanted[module]))
                excerpt[module] = [node for _, node in found]
                pending += self._taken(excerpt[module], wanted[module])
        return excerpt

    def _taken(self, statements: list[ast.stmt], wanted: set[str]) -> Iterator[tuple[str, set[str]]]:
        """The names that these statements take from each module that they import."""
        nodes = [node for statement in statements for node in ast.walk(statement)]
        read = [node.id for node in nodes if isinstance(node, ast.Name)]
        dotted = [
            (n.value.id, n.attr)
            for n in nodes
            if isinstance(n, ast.Attribute) and isinstance(n.value, ast.Name)
        ]
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                names = {alias.name for alias in node.names}
                yield node.module or "", {*read, *wanted} if "*" in names else names
            for alias in node.names if isinstance(node, ast.Import) else []:
                local = alias.asname or alias.name
                used = [attribute for owner, attribute in dotted if owner == local]
                passed_around = read.count(local) > len(used)
                yield alias.name, self._names_in(alias.name) if passed_around else set(used)

    def _names_in(self, module: str) -> set[str]:
        return {name for _, node in self._statements.get(module, []) for name in definitions.binds(node)}

    def libraries(self, excerpt: Excerpt) -> list[str]:
        """What it imports that is neither one of these modules nor part of Python."""
        statements = [statement for found in excerpt.values() for statement in found]
        return sorted(imported(statements) - self._statements.keys())


def shared_code(one: Excerpt, other: Excerpt) -> list[str]:
    """The functions and classes that both hold, as module.name."""
    return [
        f"{module}.{name}"
        for module, statements in one.items()
        for statement in statements
        if statement in other.get(module, []) and any(isinstance(n, _CODE) for n in ast.walk(statement))
        for name in sorted(definitions.binds(statement))
    ]


def as_files(excerpt: Excerpt) -> dict[str, bytes]:
    """Without comments."""
    return {f"{module}.py": "\n".join(map(ast.unparse, found)).encode() for module, found in excerpt.items()}
