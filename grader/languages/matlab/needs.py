"""Which steps of a script's body can make a difference to one function."""

import functools
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from grader.languages.matlab.lines import names_read
from grader.languages.matlab.names import COMMON, GRAPHICS, TOOLBOX_OF
from grader.languages.matlab.outline import Routine, assigned
from grader.languages.matlab.project import Block, Project
from grader.languages.matlab.usage import calls

_ONLY_LOOK = (COMMON | GRAPHICS | {*TOOLBOX_OF, "display", "summary", "head", "writetable"}) - {"fgetl"}
SET_ANYTHING = {"load", "eval", "evalc", "evalin", "assignin"}
_SETTINGS = {"clear", "clearvars", "rng"}
_READ_ANYTHING = {"evalin", "getappdata"}


class Needs:
    """The steps that set a function's globals, or the function itself as a handle, and all that those read.

    Each step and each function is visited once.
    """

    def __init__(self, project: Project, function: str, skipped: Sequence[str] = ()) -> None:
        """Nothing is reached through the `skipped` names."""
        self.globals: set[str] = set()
        """Those that it can reach."""
        self.reached: set[Block] = set()
        """Its own code, its helpers and the steps."""
        self._project = project
        self._skipped = skipped
        self._all_steps = project.entry.steps
        self._numbers = {step: number for number, step in enumerate(self._all_steps)}
        self._pending: list[Block] = []
        self._index()
        self._add(project.resolve(function, project.entry) if is_function(project, function) else [])
        if made := handles(project)[function]:
            self._add(made)  # and not `f = f(x)`, after which the handle still counts
        elif not self.reached:
            self._need_variable(function, len(self._all_steps))
            self._need_callers(self._script_setters.pop(function, []))
        while self._pending:
            self._visit(self._pending.pop())
        if is_variable(project, function):
            last = max((self._numbers.get(block, 0) for block in self.reached), default=0)
            self._add([step for step in self._all_steps[:last] if step.code.mentions & _SETTINGS])

    @property
    def steps(self) -> list[Block]:
        return [step for step in self._all_steps if step in self.reached]

    def _index(self) -> None:
        self._setters: dict[str, deque[int]] = defaultdict(deque)
        self._loaders: deque[int] = deque()
        for number, step in enumerate(self._all_steps):
            for name in changed_by(step.code):
                self._setters[name].append(number)
            if step.code.mentions & SET_ANYTHING:
                self._loaders.append(number)
        self._callers: dict[Block, list[Block]] = defaultdict(list)
        self._global_setters: dict[str, list[Block]] = defaultdict(list)
        self._script_setters: dict[str, list[Block]] = defaultdict(list)
        self._followed: set[Block] = set()
        others = [body for file in self._project.files[1:] for body in file.bodies]
        functions = [block for file in self._project.files for block in file.definitions.values()]
        for block in (*self._all_steps, *others, *functions):
            for callee in self._callees(block):
                self._callers[callee].append(block)
        for block in others:
            for name in set(_targets(block.code)):
                self._script_setters[name].append(block)
        for block in functions:
            for name in _declared(block.code).intersection(_targets(block.code, declarations=False)):
                self._global_setters[name].append(block)

    def _callees(self, block: Block) -> Iterator[Block]:
        for name in {name for name, _ in calls(block.code)}.difference(self._skipped):
            yield from self._project.resolve(name, block.file)
        if block in block.file.bodies and block.file.kind == "classdef":
            yield from block.file.methods

    def _add(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            if block not in self.reached:
                self.reached.add(block)
                self._pending.append(block)

    def _visit(self, block: Block) -> None:
        self._add(list(self._callees(block)))
        if block.code.mentions & _READ_ANYTHING and not self.reached.issuperset(self._all_steps[-1:]):
            self._add(self._all_steps)
        if block in self._numbers:
            for name in block.code.mentions - _only_parameters(block.code):
                self._need_variable(name, self._numbers[block])
                self._need_callers(self._script_setters.pop(name, []))
            self._take(self._loaders, self._numbers[block])
            return
        for name in _declared(block.code) - self.globals:
            self.globals.add(name)
            self._need_global(name)

    def _need_global(self, name: str) -> None:
        if self._setters[name]:  # it is declared there, so `load` may set it
            self._take(self._loaders, len(self._all_steps))
        self._need_variable(name, len(self._all_steps))
        self._need_callers(self._script_setters.pop(name, []) + self._global_setters.pop(name, []))

    def _need_variable(self, name: str, before: int) -> None:
        if name not in self._skipped:
            self._take(self._setters[name], before)

    def _take(self, numbers: deque[int], before: int) -> None:
        while numbers and numbers[0] < before:
            self._add([self._all_steps[numbers.popleft()]])

    def _need_callers(self, setters: list[Block]) -> None:
        """The steps that lead to any of these."""
        while setters:
            block = setters.pop()
            if block in self._numbers:
                self._add([block])
            elif block not in self._followed:
                self._followed.add(block)
                setters += self._callers[block]


def is_function(project: Project, name: str) -> bool:
    file = project.file_called(name)
    return name in project.entry.definitions or (file is not None and file.kind != "script")


def is_variable(project: Project, name: str) -> bool:
    """Whether the script gives the name a value, other than by `name = @...`."""
    return not is_function(project, name) and bool(setters(project, name)) and not handles(project)[name]


def setters(project: Project, name: str) -> list[Block]:
    """The steps that give a variable a value, or change it."""
    return [step for step in project.entry.steps if name in changed_by(step.code)]


@functools.lru_cache(maxsize=4096)
def changed_by(code: Routine) -> set[str]:
    """With the object in `stack.push(1)` and in `push(stack, 1)`, and the file in `fgetl(file)`."""
    changed = set(_targets(code))
    for statement in code.statements:
        first, *rest = statement.tokens[:4]
        if first.kind != "name" or len(rest) < 2 or any(assigned(statement, anonymous_parameters=False)):
            continue
        if rest[0].text == ".":
            changed.add(first.text)
        elif rest[0].text == "(" and rest[1].kind == "name" and rest[-1].text in (",", ")"):
            changed.update([] if first.text in _ONLY_LOOK else [rest[1].text])
    return changed


def read_by(step: Routine) -> set[str]:
    """With what it changes only in part, or only perhaps."""
    read = {name for statement in step.statements for name in names_read(statement)}
    first, *rest = step.statements[0].tokens
    replaces = first.text == "[" or [token.text for token in rest[:1]] == ["="]
    return read if replaces else read | changed_by(step)


def handles(project: Project) -> dict[str, list[Block]]:
    """The steps of the form `name = @...`, by name."""
    found = defaultdict(list)
    for step in project.entry.steps:
        name, *rest = step.code.statements[0].tokens[:3]
        if [token.text for token in rest] == ["=", "@"]:
            found[name.text].append(step)
    return found


def _declared(code: Routine) -> set[str]:
    return {name for each in code.statements if each.keyword == "global" for name in assigned(each)}


def _targets(code: Routine, declarations: bool = True) -> Iterator[str]:
    for statement in code.statements:
        if statement.keyword != "function" and (declarations or statement.keyword != "global"):
            yield from assigned(statement, anonymous_parameters=False)


def _only_parameters(code: Routine) -> set[str]:
    """In `f = @(x) ...`, x is not the script's variable."""
    is_handle = len(code.statements) == 1 and [t.text for t in code.statements[0].tokens[1:3]] == ["=", "@"]
    return set(code.variables).difference(_targets(code)) if is_handle else set()
