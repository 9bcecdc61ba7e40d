"""Which global names a Python statement sets and reads."""

import ast

MYPY = False
if MYPY:
    from typing import Any, Iterable, Iterator

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, getattr(ast, "AsyncFunctionDef", ast.FunctionDef))  # type: Any
IMPORTS = (ast.Import, ast.ImportFrom)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = DEFINITIONS + _COMPREHENSIONS + (ast.Lambda,)
_CHANGES = ("append", "extend", "insert", "update", "add", "setdefault", "remove", "sort", "reverse", "fill")
_CHANGES_ARGUMENT = ("fill_diagonal", "copyto", "put", "place", "putmask", "heapify", "heappush")
_SHOWS = ("head", "tail", "sample", "info", "describe", "corr", "summary", "to_csv")  # type: tuple[str, ...]
_SHOWS += ("plot", "hist", "bar", "boxplot", "scatter", "show", "savefig")


def binds(statement, in_passing=False):
    # type: (ast.AST, bool) -> set[str]
    """The global names that a statement sets or changes; `*` if it must always run.

    A loop's own variable is set only in passing.
    """
    if getattr(statement, "module", "") == "__future__":
        return {"*"}
    nodes = list(_same_scope([statement]))
    names = {name for node in nodes for name in _set_by(node) + _changed_by(node)}
    return names if in_passing else names - _loop_variables(nodes)


def sets(statement):
    # type: (ast.AST) -> set[str]
    """The names that a statement gives a new value, as against changing the one that they have."""
    return {name for node in _same_scope([statement]) for name in _set_by(node)}


def may_change(statement):
    # type: (ast.AST) -> set[str]
    """The globals that a statement might change in place; `*` if it changes where modules and files are found.

    A call whose result is thrown away is there for its effect, unless it is one that only shows something.
    """
    names = set()  # type: set[str]
    for node in _same_scope([statement]):
        if isinstance(node, ast.Delete):
            names.update(_root(target) for target in node.targets if not isinstance(target, ast.Name))
        if not isinstance(node, ast.Expr) or not isinstance(node.value, ast.Call):
            continue
        call = node.value
        method = getattr(call.func, "attr", "")
        if method == "chdir" or _is_sys_path(getattr(call.func, "value", None)):
            names.add("*")
        elif method == "shuffle" and call.args:
            names.add(_root(call.args[0]))
        elif method and method not in _SHOWS:
            names.add(_root(call.func))
    return names - {""}


def _is_sys_path(node):
    # type: (Any) -> bool
    return isinstance(node, ast.Attribute) and node.attr == "path" and _root(node) == "sys"


def _root(node):
    # type: (Any) -> str
    """The variable that `a.b[0].c` lies in, if any."""
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def reads(statement):
    # type: (ast.AST) -> set[str]
    """The global names that a statement may read; a function's own variables are not among them."""
    return _free([statement]) - _loop_variables(_same_scope([statement]))


def kept_at_once(statement):
    # type: (ast.AST) -> set[str]
    """The global names that a statement reads as it runs, other than to call them."""
    nodes = list(_same_scope([statement]))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    read = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    return {node.id for node in read if node not in called}


def changes(function):
    # type: (ast.AST) -> set[str]
    """The global containers that a function fills or alters."""
    return {name for node in ast.walk(function) for name in _changed_by(node)} - own_names(function)


def _free(roots):
    # type: (list[Any]) -> set[str]
    names = set()  # type: set[str]
    for node in _same_scope(roots):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.AugAssign):
            names.update(_set_by(node.target))
        elif isinstance(node, SCOPES):
            inside = inside_of(node)
            # A class's variables are hidden from its methods, and its body may read a global of their name.
            names.update(_free(inside) - (set() if isinstance(node, ast.ClassDef) else own_names(node)))
    return names


def _same_scope(roots):
    # type: (list[Any]) -> Iterator[ast.AST]
    pending = list(roots)
    while pending:
        node = pending.pop()
        yield node
        inside = set(inside_of(node)) if isinstance(node, SCOPES) else ()
        pending.extend(child for child in ast.iter_child_nodes(node) if child not in inside)
        if isinstance(node, _COMPREHENSIONS):
            pending.append(node.generators[0].iter)


def inside_of(scope):
    # type: (Any) -> list[Any]
    if isinstance(scope, _COMPREHENSIONS):
        return list(ast.iter_child_nodes(scope))
    return scope.body if isinstance(scope.body, list) else [scope.body]


def own_names(scope):
    # type: (Any) -> set[str]
    nodes = list(_same_scope(inside_of(scope)))
    names = {name for node in nodes for name in _set_by(node)}
    if hasattr(scope, "args"):
        given = scope.args
        listed = given.args + getattr(given, "kwonlyargs", []) + getattr(given, "posonlyargs", [])
        # A node in Python 3; a Name or a string in 2.7.
        names.update(
            getattr(a, "arg", getattr(a, "id", a)) for a in listed + [given.vararg, given.kwarg] if a
        )
    return names - {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def _set_by(node):
    # type: (Any) -> list[str]
    if isinstance(node, IMPORTS):
        return [(alias.asname or alias.name).split(".")[0] for alias in node.names]
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    named = isinstance(node, DEFINITIONS + (ast.ExceptHandler,)) and isinstance(node.name, str)
    return [node.name] if named else []


def _changed_by(node):
    # type: (Any) -> list[str]
    call = node.value if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) else None
    method = getattr(call and call.func, "attr", "")
    if call and method in _CHANGES:
        node = call.func
    elif call and call.args and method in _CHANGES_ARGUMENT:
        node = call.args[0]
    elif not isinstance(node, (ast.Subscript, ast.Attribute)) or not isinstance(node.ctx, ast.Store):
        return []
    root = _root(node)
    return [root] if root else []


def _loop_variables(nodes):
    # type: (Iterable[ast.AST]) -> set[str]
    targets = [node.target for node in nodes if isinstance(node, ast.For)]
    return {name for node in _same_scope(targets) for name in _set_by(node)}
