"""A notebook's cell, or a script that was exported from one, without IPython's own syntax, line for line.

IPython's own transformer is not used: a kit has no IPython, and its output moves lines and hides code in strings.
"""

import re

from grader.languages.python.tokens import end_of_statement

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun", "debug"}
_INDENT = re.compile(r"[^\S\n]*")
_PASTED_INDENT = re.compile(r"^ *\xa0[ \xa0]*", re.MULTILINE)
_TIMED = re.compile(r"(?P<targets>(?:[\w, ]+=[ \t]*)?)%time[ \t]+")
_MAGIC = re.compile(r"[%!?]|[\w, ]+=[ \t]*[%!]|[\w.*]+\?+[ \t]*$", re.MULTILINE)
_MAGIC_SIGN = re.compile(r"[%!?]")
_CONTINUED_LINES = re.compile(r"(?:[^\n]*\\\n)*[^\n]*\n?")
_FIRST_PROMPT = re.compile(r"\s*(?:>>>|In \[[\d ]*\]:)(?: |$)", re.MULTILINE)
_PROMPT = re.compile(r"[ \t]*(?:>>>|In \[[\d ]*\]:|\.\.\.+:?)(?: |$)")
_RUN = re.compile(
    r"%run (?:-\w+ )*['\"]?(?:[^\n]*[/\\])?(?P<module>[^\W\d]\w*)(?:\.py|\.ipynb)?(?:['\" ]|$)", re.M
)
_PYLAB = "import numpy, numpy as np, matplotlib, matplotlib.pyplot as plt; from pylab import *; from numpy import *"
_EXPORTED_MAGIC = re.compile(
    r"^([ \t]*)get_ipython\(\)\.(?:run_line_magic\('(run|pylab)', '|magic\(u?'(run|pylab) ?)([^'\n]*)'\)",
    re.M,
)
_COLAB_NOTE = "# Commented out IPython magic to ensure Python compatibility."


def plain_python(cell: str) -> str:
    cell = _without_prompts(cell)
    magic = _CELL_MAGIC.match(cell)
    if magic and magic[1] not in _PYTHON_CELL_MAGICS and not magic[2].strip().endswith(".py"):
        return "\n".join(f"# {line}" for line in cell.split("\n"))
    if magic:
        cell = cell.replace("%%", "# %%", 1)
    return _without_magics(_without_margin(cell))


def written_module(code: str) -> str | None:
    """The file that a cell writes with `%%writefile`, given the cell as plain Python."""
    magic = _CELL_MAGIC.match(code.lstrip().removeprefix("#"))
    if magic and magic[1] in ("writefile", "file") and magic[2].strip().endswith(".py"):
        return magic[2].split()[-1]
    return None


def plain_script(text: str) -> str:
    """Jupyter exports a magic as a call. Colab leaves some as they are, and turns whole cells into comments."""
    text = _EXPORTED_MAGIC.sub(lambda call: f"{call[1]}%{call[2] or call[3]} {call[4]}", text)
    head, *cells = text.split(f"{_COLAB_NOTE}\n")
    text = f"{_COLAB_NOTE}\n".join([head, *map(_uncommented, cells)])
    return _without_magics(_without_margin(text))


def _without_margin(code: str) -> str:
    """IPython forgives code that is indented as a whole. A web page turns indents into other spaces."""
    lines = _PASTED_INDENT.sub(lambda indent: indent[0].replace("\xa0", " "), code).split("\n")
    first = next((line for line in lines if line.strip()), "")
    margin = first[: len(first) - len(first.lstrip())]
    return "\n".join(line.removeprefix(margin) for line in lines)


def _uncommented(text: str) -> str:
    """The text from one of Colab's notes on, with the cell that it starts with as code again."""
    lines = text.split("\n")
    if not lines[0].startswith("# %%"):
        return re.sub(r"^# (?=%run |%pylab)", "", text, flags=re.MULTILINE)
    length = next((number for number, line in enumerate(lines) if not line.startswith("#")), len(lines))
    cell = "\n".join(line[2:] for line in lines[:length])
    return "\n".join([plain_python(cell), *lines[length:]])


def _without_prompts(cell: str) -> str:
    """Of a pasted session, what was typed is kept. Other lines are kept too, since they may well be code."""
    if not _FIRST_PROMPT.match(cell):
        return cell
    lines = []
    for line in cell.split("\n"):
        prompt = _PROMPT.match(line)
        lines.append(line[prompt.end() :] if prompt else line)
    return "\n".join(lines)


def _as_python(magic: str) -> str:
    """Most magics change nothing that a function could see."""
    run = _RUN.match(magic)
    if run:
        return f"from {run['module']} import *"
    return _PYLAB if magic.startswith("%pylab") else "pass"


def _without_magics(cell: str) -> str:
    """Only the start of a statement can be a magic. Elsewhere % and != are operators or text."""
    if not _MAGIC_SIGN.search(cell):
        return cell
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
            pieces.append(f"{_as_python(magic[0])}  # " + magic[0].replace("\\\n", "\\\n# "))
            start = magic.end()
        else:
            end = end_of_statement(cell, start)
            pieces.append(cell[start:end])
            start = end
    return "".join(pieces)
