"""Finds a function that can call itself, directly or through others."""

import graphlib
from collections.abc import Iterator, Mapping, Sequence

from grader.languages.matlab.names import COMMON
from grader.languages.matlab.outline import parameters
from grader.languages.matlab.project import Block, Project
from grader.languages.python.scan import DOUBTFUL

Graph = dict[Block, dict[Block, int]]
"""What each function calls, and on which line."""

_MOST_NAMESAKES = 20


def recursion(
    project: Project, reached: Mapping[Block, Sequence[tuple[str, int]]]
) -> list[tuple[str, Block, int]]:
    """One call that closes a circle, if any does. `reached` has the names that each block uses, with their lines.

    `depth(node.left)` inside `depth` is doubtful, since the class of `node.left` is not known.
    """
    sure: Graph = {block: {} for block in reached if block.code.name}
    possible: Graph = {block: {} for block in sure}
    for block in sure:
        for callee, line, is_sure in _callees(project, block, reached[block]):
            possible[block].setdefault(callee, line)
            if is_sure:
                sure[block].setdefault(callee, line)
    for name, graph in (("recursion", sure), (f"recursion{DOUBTFUL}", possible)):
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            callee, caller = error.args[1][:2]
            return [(name, caller, graph[caller][callee])]
    return []


def _callees(
    project: Project, block: Block, names: Sequence[tuple[str, int]]
) -> Iterator[tuple[Block, int, bool]]:
    qualified = {(name.partition(".")[0], line) for name, line in names if "." in name}
    for name, line in names:
        for callee in project.resolve(name, block.file):
            if not (callee.file.class_name and (name, line) in qualified):  # `Node.empty` makes no Node
                yield callee, line, True
    if project.methods:
        yield from _methods_called(project, block)


def _methods_called(project: Project, block: Block) -> Iterator[tuple[Block, int, bool]]:
    own_class = block.file.class_name
    is_method = own_class and block.code.name not in block.file.definitions
    selves = [own_class, *parameters(block.code)[:1]] if is_method else []
    for statement in block.code.statements[1:]:
        texts = [token.text for token in statement.tokens]
        for at, token in enumerate(statement.tokens):
            if token.kind == "field":
                is_own = at > 1 and texts[at - 2] in selves and statement.tokens[at - 2].kind == "name"
            elif texts[at + 1 : at + 2] == ["("] and token.text not in block.code.variables:
                first, *after = texts[at + 2 : at + 4] or [""]
                is_own = first in selves and after in ([","], [")"])
                if token.text in COMMON and not is_own:
                    continue  # as in `numel(obj.items)`, inside the class's own numel
            else:
                continue
            for method in project.methods.get(token.text, [])[:_MOST_NAMESAKES]:
                if "." not in method.code.name:  # `set.count` may assign to count
                    yield method, token.line, is_own and method.file.class_name == own_class
