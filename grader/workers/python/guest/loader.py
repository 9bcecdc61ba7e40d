"""Runs the code of the student's modules, in the way of loading that was asked for."""

import ast
import re
import sys

from grader.languages.python import definitions, statements
from grader.languages.python.scopes import IMPORTS, binds, may_change, sets

MYPY = False
if MYPY:
    from typing import Any, Callable

_ABSENT_NAME = re.compile(
    r"name '(\w+)' is not defined|cannot import name '?(\w+)|module'? .*has no attribute '(\w+)'"
)
_MOST_RETRIES = 3


class Stopped(Exception):
    """A statement ended an earlier worker, so this one does not run it."""


class Loader(object):
    """It remembers why each name was not defined, so that a later error can be traced to its root."""

    def __init__(self, request, announce):
        # type: (dict[str, Any], Callable[[str, int], None]) -> None
        self.goes_on = request["way"] not in ("whole", "nothing")
        self._request = request
        self._announce = announce
        self._stopped = {(file, line): reason for file, line, reason in request["stopped"]}
        self._failures = {}  # type: dict[str, Any]
        """By name, the error and the traceback."""
        self._entry = []  # type: list[tuple[str, ast.stmt]]
        self._failed = {}  # type: dict[ast.stmt, Any]
        self._replacements = {}  # type: dict[ast.stmt | None, dict[str, Any]]
        self._running = []  # type: list[tuple[str, int]]

    def run_entry(self, chunks, namespace, replacements):
        # type: (list[tuple[str, str]], dict[str, Any], dict[str, Any]) -> None
        """The `replacements` take the place of the file's own values as soon as it has made those."""
        if chunks and chunks[0][1].startswith(definitions.UNREADABLE):
            raise ValueError(chunks[0][1][len(definitions.UNREADABLE) :])
        if not self.goes_on:
            self.run_module(chunks, namespace)
            return
        if self._request["way"] == "past imports":
            self._run_past_imports(chunks, namespace)
            return
        self._entry = statements.parse(chunks, self._failures)
        if self._request["way"] == "past failures":
            self._entry = statements.as_main(self._entry)
        for name, value in replacements.items():
            last = _last_to_make(self._entry, name)
            self._replacements.setdefault(last, {})[name] = value
        namespace.update(self._replacements.get(None, {}))
        if self._request["way"] == "definitions":
            selection = definitions.Selection(self._entry, self._request["functions"], self._request["until"])
            self._run_all(self._entry, selection.numbers, namespace, selection.binders)
        else:
            self._run_all(self._entry, range(len(self._entry)), namespace, {})

    def _run_past_imports(self, chunks, namespace):
        # type: (list[tuple[str, str]], dict[str, Any]) -> None
        """A program's own errors are its answer, so nothing else is forgiven."""
        for file, source in chunks:
            compile(source, file, "exec", dont_inherit=True)
        parsed = statements.parse(chunks, {})
        for number, (file, node) in enumerate(parsed):
            if _is_import(node):
                self._run(parsed, number, namespace, {})
            else:
                self._execute(file, node, namespace)

    def run_module(self, chunks, namespace):
        # type: (list[tuple[str, Any]], dict[str, Any]) -> None
        if self.goes_on:
            parsed = statements.parse(chunks, self._failures)
            self._run_all(parsed, range(len(parsed)), namespace, {})
            return
        for file, source in chunks:
            exec(compile(source, file, "exec", dont_inherit=True), namespace)

    def _run_all(self, parsed, numbers, namespace, binders):
        # type: (list[tuple[str, ast.stmt]], Any, dict[str, Any], dict[str, list[int]]) -> None
        for _ in range(1 + _MOST_RETRIES):
            too_early = [number for number in numbers if not self._run(parsed, number, namespace, binders)]
            # Cells are run in any order, so what a statement lacked may be set further down.
            numbers = [number for number in too_early if self._can_run_now(parsed[number][1], namespace)]

    def _can_run_now(self, node, namespace):
        # type: (ast.stmt, dict[str, Any]) -> bool
        names = binds(node)
        lacked = self._failed[node][2]
        return lacked in namespace and bool(names) and not names.intersection(namespace)

    def _run(self, parsed, number, namespace, binders):
        # type: (list[tuple[str, ast.stmt]], int, dict[str, Any], dict[str, list[int]]) -> bool
        """Whether the statement succeeded."""
        file, node = parsed[number]
        before = {name: namespace[name] for name in binds(node, True) if name in namespace}
        self._failed.pop(node, None)
        try:
            self._execute(file, node, namespace)
        except BaseException:
            error, stack = sys.exc_info()[1:]
            root = self.root_of(error, stack)
            self._failed[node] = root + (_absent_name(error),)
            self._failures.update(dict.fromkeys(binds(node), root))
            if type(node).__name__ in (
                "Try",
                "TryExcept",
            ):  # one absent package must not cost the imports below it
                inner = [(file, each) for each in vars(node)["body"] if _is_import(each)]
                self._run_all(inner, range(len(inner)), namespace, {})
        # What it sets in passing must not replace a function or a constant.
        for name, value in before.items():
            is_lost = (
                name in self._request["functions"] and callable(value) and not callable(namespace.get(name))
            )
            if is_lost or number not in binders.get(name, [number]):
                namespace[name] = value
        namespace.update(self._replacements.get(node, {}))
        return node not in self._failed

    def _execute(self, file, node, namespace):
        # type: (str, ast.stmt, dict[str, Any]) -> None
        place = (file, node.lineno)
        if place in self._stopped:
            code = "\n" * (node.lineno - 1) + "raise error"  # so that the trace names its line
            exec(compile(code, file, "exec"), {"error": Stopped(self._stopped[place])})
        module = ast.parse("")
        module.body = [node]
        self._running.append(place)
        self._announce(*place)
        try:
            exec(compile(module, file, "exec", futures(namespace), True), namespace)
        finally:
            self._running.pop()
            if self._running:  # an import goes on with the statement that made it
                self._announce(*self._running[-1])

    def failure_of(self, name):
        # type: (str) -> Any
        """The error and traceback that kept `name` from being defined, if any."""
        return self._failures.get(name)

    def failed_statements(self):
        # type: () -> list[tuple[str, int, Any]]
        """The file, the line and the error of each."""
        return [
            (file, node.lineno, self._failed[node][0]) for file, node in self._entry if node in self._failed
        ]

    def root_of(self, error, stack):
        # type: (Any, Any) -> tuple[Any, Any]
        """A missing name is explained by the statement that should have set it."""
        name = _absent_name(error)
        root = self._failures.get(name) if name else None  # type: Any
        starred = self._failures.get("*")
        if name and not root and type(error) is NameError and starred and isinstance(starred[0], ImportError):
            root = starred
        return root or (error, stack)

    def failures_behind(self, names):
        # type: (list[str]) -> list[tuple[Any, Any]]
        """Those of the statements that should have changed what these names use, which may now be stale."""
        if not self._failed:
            return []
        needed = definitions.Selection(self._entry, names, self._request["until"]).statements
        nodes = [node for _, node in needed if node in self._failed and not _is_import(node)]
        return [self._failed[node][:2] for node in nodes]


def _last_to_make(parsed, name):
    # type: (list[tuple[str, ast.stmt]], str) -> ast.stmt | None
    """Its last assignment, or a later change to it in the same cell. Another cell is another answer."""
    last, cell = None, None
    for file, node in parsed:
        if name in sets(node) or (file == cell and name in binds(node) | may_change(node)):
            last, cell = node, file
    return last


def _is_import(node):
    # type: (ast.stmt) -> bool
    return isinstance(node, IMPORTS)


def _absent_name(error):
    # type: (Any) -> str
    if not isinstance(error, (NameError, ImportError, AttributeError)) or isinstance(
        error, UnboundLocalError
    ):
        return ""
    absent = _ABSENT_NAME.search(repr(error.args[:1]))
    return "".join(absent.groups("")) if absent else ""


def futures(namespace):
    # type: (dict[str, Any]) -> int
    features = [namespace.get(name) for name in ("division", "print_function", "annotations")]
    return sum(getattr(feature, "compiler_flag", 0) for feature in features)
