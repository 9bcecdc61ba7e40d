"""Tells the edits that could only fail, or that repeat another. A try is dear in Octave."""

import bisect
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.edits.edit import Edit, Sort
from grader.edits.tokens.code import Code
from grader.edits.tokens.tree import Kind, Node
from grader.languages.matlab.lexer import Statement
from grader.languages.matlab.outline import assigned

_WORD = re.compile(r"[A-Za-z]\w*")


class Sieve:
    """Knows of each variable of a piece where it has a value, and whether it is surely a number or a matrix."""

    def __init__(self, code: Code, statements: Sequence[Statement]) -> None:
        self._code = code
        self._nodes = {(node.start, node.end): node for node in code.nodes}
        # In a script, another step may have set any variable.
        self._first = _first_mentions(code) if statements[0].keyword == "function" else {}
        self._needed = _set_once_and_used(statements) & self._first.keys()
        self._loops = _loops(code)
        self._numbers = set(self._loops)
        self._matrices: set[str] = set()
        for node in code.nodes:
            if node.operator == "=" and self._is_count(node.parts[1]):
                target, count = node.parts
                is_shape = code.called(count) == "size" and len(count.parts) == 2 and bool(target.name)
                self._numbers.update(each.name for each in [target, *target.parts] if not is_shape)
            elif code.is_index(node) and len(node.parts) > 2:
                self._matrices.add(node.parts[0].name)
        self._numbers.discard("")

    def keeps(self, edit: Edit) -> bool:
        node = self._nodes.get((edit.start, edit.end))
        if node and (self._is_idle_step(node, edit) or self._is_of_other_kind(node, edit)):
            return False
        return not self._leaves_undefined(node, edit)

    def _is_count(self, node: Node | None) -> bool:
        return self._code.called(node) in self._code.table.counts

    def _is_idle_step(self, node: Node, edit: Edit) -> bool:
        code = self._code
        parent = node.parent
        atom = code.atom(node)
        is_number = node.name in self._numbers or self._is_count(node)
        if is_number and edit.text in (f"{atom}'", f"abs({code.text(node)})"):
            return True
        if parent and edit.text in (f"-{atom}", f"(-{atom})"):
            # Another operator, or a sign before the whole product, does the same.
            is_subtracted = parent.operator in ("+", "-") and node is parent.parts[1]
            if is_subtracted or parent.operator in ("*", ".*", "/", "./"):
                return True
        is_range = parent is not None and parent.keyword == "for" and node.operator == ":"
        is_size = self._is_count(parent) or code.called(parent) in code.table.placeholders
        is_step = edit.sort is Sort.FACTOR or any(edit.label == step.label for step in code.table.steps)
        return (is_range or is_size) and is_step

    def _is_of_other_kind(self, node: Node, edit: Edit) -> bool:
        if not node.name or edit.sort is not Sort.NAME:
            return False
        if node.parent and node.parent.keyword == "for" and self._code.is_target(node):
            return edit.text not in self._loops
        name, bracket, _ = edit.text.partition("(")
        if node.is_head or bracket:
            return name in self._numbers
        is_number = node.name in self._numbers or self._code.is_index(node.parent)
        return is_number and name in self._matrices

    def _leaves_undefined(self, node: Node | None, edit: Edit) -> bool:
        old = set(_WORD.findall(edit.piece.text[edit.start : edit.end]))
        new = set(_WORD.findall(edit.text))
        if any(edit.start <= self._first[name].start < edit.end for name in (old - new) & self._needed):
            return True
        is_in_header = edit.start < self._code.tokens[0].start
        is_target = node and node.name and not node.is_head and self._code.is_target(node)
        if is_in_header or is_target or edit.sort in (Sort.STATEMENT, Sort.GUARD):  # these may set a variable
            return False
        return not all(self._has_value(name, edit.start) for name in new - old)

    def _has_value(self, name: str, at: int) -> bool:
        """A loop's variable keeps its last one, but nobody means that."""
        if name in self._loops:
            return any(at in loop for loop in self._loops[name])
        return name not in self._first or at >= self._first[name].stop


def _first_mentions(code: Code) -> dict[str, range]:
    """For each variable but the parameters, from where it is first named to the end of that statement."""
    found: dict[str, range] = {}
    waiting: dict[str, int] = {}
    own = set(code.variables).difference(code.parameters)
    for token in code.tokens:
        if token.kind is Kind.NAME and token.text in own and token.text not in found:
            waiting.setdefault(token.text, token.start)
        elif token.kind is Kind.BREAK:
            found |= {name: range(start, token.start) for name, start in waiting.items()}
            waiting = {}
    return found


def _set_once_and_used(statements: Sequence[Statement]) -> set[str]:
    mentions = Counter(token.text for each in statements for token in each.tokens)
    settings = Counter(name for each in statements[1:] for name in assigned(each))
    return {name for name, count in settings.items() if count == 1 and mentions[name] > 1}


def _loops(code: Code) -> dict[str, list[range]]:
    """By the variable of a `for` over a range, the loops' bodies."""
    headers = {node.start: node for node in code.nodes if node.keyword == "for" and node.operator == "="}
    starts = sorted(headers)
    found = defaultdict(list)
    waiting = list(code.statements)
    while waiting:
        statement = waiting.pop()
        waiting += [inner for block in statement.blocks for inner in block]
        at = bisect.bisect(starts, statement.start)
        if statement.keyword == "for" and at < len(starts) and starts[at] < statement.end:
            counter, values = headers[starts[at]].parts
            if values.operator == ":":
                found[counter.name].append(range(values.end, statement.end))
    return dict(found)
