"""A notebook's cell without IPython's own syntax, line for line."""

import re

from grader.languages.python.tokens import end_of_statement

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun", "debug"}
_INDENT = re.compile(r"[^\S\n]*")
_TIMED = re.compile(r"(?P<targets>(?:[\w, ]+=[ \t]*)?)%time[ \t]+")
_MAGIC = re.compile(r"[%!?]|[\w, ]+=[ \t]*[%!]|[\w.*]+\?+[ \t]*$", re.MULTILINE)
_MAGIC_SIGN = re.compile(r"[%!?]")
_CONTINUED_LINES = re.compile(r"(?:[^\n]*\\\n)*[^\n]*\n?")


def plain_python(cell: str) -> str:
    magic = _CELL_MAGIC.match(cell)
    if magic and magic[1] not in _PYTHON_CELL_MAGICS and not magic[2].strip().endswith(".py"):
        return "\n".join(f"# {line}" for line in cell.split("\n"))
    if magic:
        cell = cell.replace("%%", "# %%", 1)
    lines = cell.split("\n")
    first = next((line for line in lines if line.strip()), "")
    margin = first[: len(first) - len(first.lstrip())]  # IPython forgives a cell that is indented as a whole
    cell = "\n".join(line.removeprefix(margin) for line in lines)
    return _without_magics(cell) if _MAGIC_SIGN.search(cell) else cell


def _without_magics(cell: str) -> str:
    """Only the start of a statement can be a magic. Elsewhere % and != are operators or text."""
    pieces = []
    start = 0
    while start < len(cell):
        indent = _INDENT.match(cell, start)
        assert indent
        pieces.append(indent[0])
        start = indent.end()
        timed = _TIMED.match(cell, start)
        if timed:
            pieces.append(timed["targets"])
            start = timed.end()
        if _MAGIC.match(cell, start):
            magic = _CONTINUED_LINES.match(cell, start)
            assert magic
            pieces.append("pass  # " + magic[0].replace("\\\n", "\\\n# "))
            start = magic.end()
        else:
            end = end_of_statement(cell, start)
            pieces.append(cell[start:end])
            start = end
    return "".join(pieces)
