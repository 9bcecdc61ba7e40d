"""What the instructor's Python files are called in an import, and what they import."""

import ast
import importlib.util
import sys
from collections.abc import Iterable, Mapping

from grader.files import decode


def module_name(path: str) -> str:
    return path.removeprefix("src/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def importable(files: Iterable[str]) -> dict[str, str | None]:
    """The path of each module. A folder without an __init__.py is a package that has none."""
    scripts = sorted((path for path in files if path.endswith(".py")), key=len, reverse=True)
    paths: dict[str, str | None] = {module_name(path): path for path in scripts}
    # src/ is either where the packages lie, or a package itself.
    paths |= {module_name(f"src/{path}"): path for path in scripts if path.startswith("src/")}
    for name in list(paths):
        top = name.partition(".")[0]
        if top not in paths and is_installed(top):
            continue  # as in Python, a mere folder hides no library
        paths |= {parent: None for parent in lineage(name) if parent not in paths}
    return {name: path for name, path in paths.items() if name.partition(".")[0] in paths}


def lineage(name: str) -> list[str]:
    """a, a.b and a.b.c for a.b.c."""
    parts = name.split(".")
    return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]


def origin(statement: ast.ImportFrom, path: str) -> str:
    """The full name of the module that a statement in this file imports from."""
    if not statement.level:
        return statement.module or ""
    parts = path.removeprefix("src/").split("/")[:-1]
    start = parts[: max(0, len(parts) - statement.level + 1)]
    return ".".join(filter(None, [*start, statement.module]))


def imported(statements: Iterable[ast.AST], path: str) -> set[str]:
    """The full name of each module that these may import, anywhere in them."""
    names = []
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{origin(node, path)}.{alias.name}" for alias in node.names]
    return {each for name in names for each in lineage(name) if each}


def libraries_among(names: Iterable[str], own: Mapping[str, object]) -> list[str]:
    """The top-level packages that are neither the instructor's nor part of Python."""
    packages = {name.partition(".")[0] for name in names}
    return sorted(packages - own.keys() - sys.stdlib_module_names - {""})


def libraries_of(file: str, files: Mapping[str, bytes]) -> list[str]:
    """What a file imports, itself or through the other files."""
    own = importable(files)
    names: set[str] = set()
    pending = [file]
    while pending:
        path = pending.pop()
        try:
            found = imported([ast.parse(decode(files[path]))], path) - names
        except (SyntaxError, ValueError):
            continue  # loading it will say where
        names |= found
        pending += filter(None, map(own.get, found))
    return libraries_among(names, own)


def foreign_packages(file: str, files: Mapping[str, bytes]) -> list[str]:
    """Those of a file's libraries that the Python running this does not have."""
    return [name for name in libraries_of(file, files) if not is_installed(name)]


def is_installed(package: str) -> bool:
    return package in sys.modules or (
        package.isidentifier() and importlib.util.find_spec(package) is not None
    )
