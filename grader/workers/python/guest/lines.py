"""A rubric's own lines, as something that can be called with a case's arguments."""

import ast
import importlib

from grader.languages.python.definitions import USUAL_IMPORTS

MYPY = False
if MYPY:
    from typing import Any

FILE = "<run>"


class Lines(object):
    """They see the names that they need of the student's, and no others: a student may have rebound `np` or `len`."""

    def __init__(self, request, namespace):
        # type: (dict[str, Any], dict[str, Any]) -> None
        self._request = request
        self._namespace = namespace
        tree = ast.parse(request["code"], FILE)
        self._used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self._last = None
        if not request["outputs"] and isinstance(tree.body[-1], ast.Expr):
            self._last = compile(
                ast.Expression(vars(tree.body.pop())["value"]), FILE, "eval", dont_inherit=True
            )
        self._body = compile(tree, FILE, "exec", dont_inherit=True)

    def __call__(self, *arguments):
        # type: (*Any) -> Any
        scope = {
            name: importlib.import_module(USUAL_IMPORTS[name]) for name in self._used & set(USUAL_IMPORTS)
        }  # type: dict[str, Any]
        scope.update((name, self._namespace[name]) for name in self._request["names"])
        scope.update(zip(self._request["parameters"], arguments))  # noqa: B905 - 2.7 has no `strict`
        scope.update(
            __name__="run", __file__=self._namespace["__file__"]
        )  # so that they import as the work does
        exec(self._body, scope)
        if self._last:
            return eval(self._last, scope)
        values = tuple(scope[name] for name in self._request["outputs"])
        return values if len(values) > 1 else next(iter(values), None)
