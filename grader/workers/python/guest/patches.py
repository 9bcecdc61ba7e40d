"""Makes a call with one statement of the program changed, and counts its steps."""

import sys
import types

from grader.workers.python.guest.loader import futures

MYPY = False
if MYPY:
    from typing import Any, Callable

_ABSENT = object()


class OutOfSteps(BaseException):
    pass


class PatchedCall(object):
    def __init__(self, request, namespaces, file_of):
        # type: (dict[str, Any], dict[str, dict[str, Any]], Callable[[str], str]) -> None
        """`namespaces` has that of each of the student's files or cells that has been loaded."""
        self._most = request["steps"]
        self.covers = request["covers"]
        self._namespaces = namespaces
        self._modules = list({id(each): each for each in namespaces.values()}.values())
        self._file_of = file_of
        self._files = {}  # type: dict[str, str]
        self._left = self._entered = 0
        self._reached = set()  # type: set[tuple[str, int]]

    def __call__(self, patch, fetch, arguments):
        # type: (Any, Callable[[], Any], list[Any]) -> Any
        """`fetch` gives the function, which the patch may have replaced."""
        self._left, self._entered = self._most, 0
        self._reached = set()
        replaced = []  # type: list[tuple[dict[str, Any], str, Any]]
        sys.settrace(self._enter)
        try:
            if patch:
                self._apply(patch, replaced)
            result = fetch()(*arguments)
            return list(result) if isinstance(result, types.GeneratorType) else result
        finally:
            sys.settrace(None)
            for namespace, name, value in replaced:
                if value is _ABSENT:
                    namespace.pop(name, None)
                else:
                    namespace[name] = value

    def _apply(self, patch, replaced):
        # type: (Any, list[tuple[dict[str, Any], str, Any]]) -> None
        file, line, text = patch
        namespace = self._namespaces[file]
        code = compile("\n" * (line - 1) + text + "\n", file, "exec", futures(namespace), True)
        before = [(name, namespace.get(name, _ABSENT)) for name in code.co_names]
        replaced.extend((namespace, name, value) for name, value in before)
        exec(code, namespace)
        for other in self._modules:  # which may have imported what was replaced
            for name, value in before if other is not namespace else ():
                if value is not _ABSENT and other.get(name) is value:
                    replaced.append((other, name, value))
                    other[name] = namespace[name]

    def _enter(self, frame, _event, _argument):
        # type: (Any, str, Any) -> Any
        self._entered += 1
        path = frame.f_code.co_filename
        if path not in self._files:
            self._files[path] = self._file_of(path)
        if not self._files[path]:
            return None
        return self._cover if self.covers else self._count

    def _count(self, _frame, _event, _argument):
        # type: (Any, str, Any) -> Any
        self._left -= 1
        if self._left < 0:
            raise OutOfSteps
        return self._count

    def _cover(self, frame, event, argument):
        # type: (Any, str, Any) -> Any
        self._count(frame, event, argument)
        self._reached.add((self._files[frame.f_code.co_filename], frame.f_lineno))
        return self._cover

    def extras(self):
        # type: () -> dict[str, Any]
        """The calls inside libraries count towards what it cost, though not towards its limit."""
        if not self.covers:
            return {}
        return {"steps": self._most - self._left + self._entered, "reached": sorted(self._reached)}
