"""A program's Python code, as the modules that can be imported."""

import functools
import posixpath

from grader.files import decode
from grader.languages.notebooks import chunks, language_of
from grader.languages.python.ipython import written_module
from grader.languages.python.language import PYTHON
from grader.workers.runtime import Program

Chunks = dict[str, str]

_decoded = functools.lru_cache(maxsize=32)(decode)
"""Each question of each submission meets the same provided files."""


def as_module(file: str) -> str:
    """The path that a file of any form would have as a script."""
    return posixpath.splitext(file)[0] + ".py"


def modules_of(program: Program) -> dict[str, Chunks]:
    """By path, starting with the entry."""
    entry = chunks(program.entry, decode(program.files[program.entry]))
    modules = {as_module(program.entry): entry}
    for name, data in program.files.items():
        if name.endswith(".py"):
            modules.setdefault(name, chunks(name, _decoded(data)))
    for name, code in entry.items():
        written = written_module(code)
        if written:
            modules.setdefault(written, {name: code})
    # Another notebook is read only if it may be run or imported, since it is often an old copy, and large.
    for name, data in program.files.items():
        if name.endswith(".ipynb") and as_module(name) not in modules and _is_named(name, entry):
            if language_of(name, data) is PYTHON:
                modules[as_module(name)] = chunks(name, decode(data))
    return modules


def _is_named(file: str, code: Chunks) -> bool:
    stem = posixpath.splitext(posixpath.basename(file))[0]
    lines = (line for text in code.values() for line in text.split("\n"))
    return any(stem in line and "import " in line for line in lines)
