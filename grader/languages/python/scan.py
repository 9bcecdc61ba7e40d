"""Lists the outside names that a function can reach, through aliases and helpers, without running it."""

import ast

from grader.languages.python import definitions, reach, recursion, scopes

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterator

DOUBTFUL = "?"
"""Ends a name that may be the student's own: a method of one of their classes, or a name set only sometimes."""
_DEFINE_UNSEEN = ("exec", "Exec", "globals", "vars", "setattr", "run_cell_magic", "Global")
_LOOPS = {"For": "for", "AsyncFor": "for", "While": "while"}
# Some courses ban loops in order to teach comprehensions, and others ban both.
_COMPREHENSIONS = ("ListComp", "SetComp", "DictComp", "GeneratorExp")
_LOOPS.update(dict.fromkeys(_COMPREHENSIONS, "for" + DOUBTFUL))


def names_used(modules, module, request, is_installed):
    # type: (dict[str, list[tuple[str, str]]], str, dict[str, Any], Callable[[str], bool]) -> list[tuple[str, str, int]]
    """Each dotted name (`numpy.linalg.inv`, `sorted`, `.sort` for a method) with its file and line.

    `modules` holds the chunks of each of the student's modules, by dotted name. The request gives the `function`,
    the way of loading, and the `skipped` functions, whose bodies are not read because the grader will answer for them.
    """
    found = set()  # type: set[tuple[str, str, int]]
    parsed = {}  # type: dict[str, _Module]
    pending = [(module, request["function"])]
    seen = set(pending)
    while pending:
        name, wanted = pending.pop()
        if name not in parsed:
            parsed[name] = _Module(
                name, modules[name], request["skipped"], request if name == module else None
            )
        for used, imported, file, line in parsed[name].uses(
            wanted, request["members"] if name == module else None
        ):
            found.add((used, file, line))  # even if a file has its name, since that file may be a decoy
            targets = _own_targets(used, modules, is_installed) if imported else []
            pending.extend(target for target in targets if target not in seen)
            seen.update(targets)
    return sorted(found, key=lambda use: use[::-1])


def _own_targets(dotted, modules, is_installed):
    # type: (str, dict[str, Any], Callable[[str], bool]) -> list[tuple[str, str]]
    """The modules of the student's that an imported name may lie in, each with the name inside it.

    A script may add any folder to its path, so `h.sort` may be in `util/h.py`. And an import that fails is tried
    by its last names, so `course.util.h.sort` may be there too.
    """
    parts = dotted.split(".")
    for length in range(len(parts), 0, -1):
        start = ".".join(parts[:length])
        matches = [name for name in modules if name == start or name.endswith("." + start)]
        if matches:
            inside = parts[length] if length < len(parts) else ""
            return [(name, inside) for name in matches]
    if is_installed(parts[0]):
        return []
    targets = []
    folded = dotted.lower().split(".")
    for name in modules:
        last = name.rpartition(".")[2].lower()
        if last in folded:
            following = parts[folded.index(last) + 1 :]
            targets.append((name, following[0] if following else ""))
        elif name == "__init__":
            targets.extend((name, part) for part in parts)
    return targets


class _Module(object):
    """One of the student's modules, parsed once."""

    def __init__(self, name, chunks, skipped, loading):
        # type: (str, list[tuple[str, str]], Any, dict[str, Any] | None) -> None
        statements = definitions.parse(chunks, {})
        if loading and loading["until"]:  # a name that is set only later is not the student's own
            statements = definitions.Selection(statements, loading["functions"], loading["until"]).statements
        self._statements = _without_bodies(statements, skipped)
        is_package = any(file.endswith("__init__.py") for file, _ in chunks)
        self._package = name.split(".") if is_package else name.split(".")[:-1]
        self._own = set()  # type: set[str]
        self._sure = set()  # type: set[str]
        for _, node in statements:
            self._own |= scopes.binds(node, True)
            if isinstance(node, ast.Delete):
                self._sure -= {getattr(target, "id", "") for target in node.targets}
            elif _cannot_fail(node):
                self._sure |= scopes.binds(node, True)

    def uses(self, wanted, members):
        # type: (str, Any) -> Iterator[tuple[str, bool, str, int]]
        """What `wanted` can reach here: each name, whether it was imported, and its file and line.

        An empty `wanted` stands for the module itself, of which anything may be used. With `members`, a
        method counts only if it is among those, or is named by code that counts.
        """
        reached = self._statements
        if wanted in self._own or (wanted and not self._may_define_unseen()):
            if members is not None:
                reached = reach.with_only(reached, reach.members_reached(reached, [wanted], members))
            reached = definitions.Selection(reached, [wanted]).statements
        for file, line, is_sure in recursion.recursive_calls(reached):
            yield "recursion" if is_sure else "recursion" + DOUBTFUL, False, file, line
        nodes = [node for _, node in reached]
        aliases = self._aliases(nodes)
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        methods = {"." + getattr(inner, "name", "") for node in classes for inner in node.body}
        is_variable = members is not None and not any(getattr(node, "name", None) == wanted for node in nodes)
        earlier = set()  # type: set[str]
        for file, statement in reached:
            # A loop that fills a table for a function is not that function's. One that works out the answer is.
            is_answer = is_variable and not isinstance(statement, scopes.DEFINITIONS + scopes.IMPORTS)
            if isinstance(statement, scopes.IMPORTS):  # it may only pass `wanted` on from elsewhere
                for name in self._passed_on(statement, wanted):
                    yield _without_builtins(name), True, file, statement.lineno
            for name, imported, line in self._uses(statement, aliases, earlier, set(), is_answer):
                yield name + DOUBTFUL if name in methods else name, imported, file, line
            earlier |= scopes.binds(statement, True)

    def _may_define_unseen(self):
        # type: () -> bool
        for _, statement in self._statements:
            for node in ast.walk(statement):
                word = getattr(node, "id", None) or getattr(node, "attr", type(node).__name__)
                if word in _DEFINE_UNSEEN:
                    return True
        return False

    def _passed_on(self, statement, wanted):
        # type: (ast.stmt, str) -> list[str]
        aliases = self._aliases([statement])
        starred = [star[:-1] + wanted for star in aliases.get("*", []) if wanted not in self._own]
        return aliases.get(wanted, []) + starred

    def _aliases(self, statements):
        # type: (list[ast.stmt]) -> dict[str, list[str]]
        """The dotted names that each imported name may stand for."""
        aliases = {"__builtins__": ["builtins"]}
        nodes = [node for statement in statements for node in ast.walk(statement)]
        for node in nodes:
            if isinstance(node, ast.Import):
                for alias in node.names:
                    local = alias.asname or alias.name.split(".")[0]
                    aliases.setdefault(local, []).append(alias.name if alias.asname else local)
            elif isinstance(node, ast.ImportFrom):
                source = self._source_of(node)
                for alias in node.names:
                    aliases.setdefault(alias.asname or alias.name, []).append(".".join(source + [alias.name]))
        for node in nodes:
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                root, rest = _dotted(node.value)
                if root in aliases:
                    aliases[node.targets[0].id] = [name + rest for name in aliases[root]]
        return aliases

    def _source_of(self, node):
        # type: (ast.ImportFrom) -> list[str]
        written = node.module.split(".") if node.module else []
        if not node.level:
            return written
        kept = max(0, len(self._package) - node.level + 1)
        return self._package[:kept] + written

    def _uses(self, node, aliases, earlier, local, deferred):
        # type: (Any, dict[str, list[str]], set[str], set[str], bool) -> Iterator[tuple[str, bool, int]]
        """Code in a function is `deferred`: it sees every global. Other code sees only the `earlier` ones."""
        if type(node).__name__ in _LOOPS and deferred:
            yield _LOOPS[type(node).__name__], False, node.lineno
        if type(node).__name__ in _COMPREHENSIONS and deferred:
            yield "comprehension", False, node.lineno
        root, rest = _dotted(node)
        if root in aliases:
            for name in aliases[root]:
                yield _without_builtins(name + rest), True, node.lineno
            if root in definitions.BUILT_IN:  # which it still is if the import fails
                yield root + DOUBTFUL, False, node.lineno
            return
        is_own = root in local or root in (self._own if deferred else earlier)
        if root and not is_own:
            yield root + rest, False, node.lineno
            for star in aliases.get("*", []):
                yield _without_builtins(star[:-1] + root + rest), True, node.lineno
        elif isinstance(node, ast.Attribute):
            yield "." + node.attr, False, node.lineno
        elif root and deferred and root not in local and root not in self._sure:
            yield root + DOUBTFUL, False, node.lineno
        # A function's own names hide others in its body, but not in its default values.
        is_function = isinstance(node, scopes.SCOPES) and not isinstance(node, ast.ClassDef)
        body = set(scopes.inside_of(node)) if is_function else set()
        within = local | scopes.own_names(node) if body else local
        for child in ast.iter_child_nodes(node):
            if child in body:
                inner = self._uses(child, aliases, earlier, within, True)
            else:
                inner = self._uses(child, aliases, earlier, local, deferred)
            for use in inner:
                yield use


def _cannot_fail(node):
    # type: (Any) -> bool
    """Loading may go past a statement that fails, which leaves a built-in function of that name in reach."""
    if isinstance(node, ast.Assign):
        node = node.value
    if not isinstance(node, (ast.FunctionDef, ast.Lambda)) or getattr(node, "decorator_list", None):
        return False
    parts = [inner for default in node.args.defaults for inner in ast.walk(default)]
    return not any(isinstance(part, (ast.Call, ast.Name, ast.BinOp, ast.Subscript)) for part in parts)


def _without_bodies(statements, skipped):
    # type: (list[tuple[str, ast.stmt]], Any) -> list[tuple[str, ast.stmt]]
    """A function that is read while the file loads may be kept under another name, so it is never skipped."""
    read_early = set()  # type: set[str]
    for _, node in statements:
        read_early |= scopes.kept_at_once(node)
    left_out = set(skipped) - read_early
    return [(file, node) for file, node in statements if getattr(node, "name", None) not in left_out]


def _without_builtins(name):
    # type: (str) -> str
    return name.split(".", 1)[1] if name.startswith(("builtins.", "__builtin__.")) else name


def _dotted(node):
    # type: (ast.AST) -> tuple[str, str]
    """The name at the root of `a.b.c`, and the rest. The root is empty for any other expression."""
    if isinstance(node, ast.Attribute):
        root, rest = _dotted(node.value)
        return root, rest + "." + node.attr
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        return node.id, ""
    return "", ""
