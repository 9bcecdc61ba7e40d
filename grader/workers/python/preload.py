"""Chooses the libraries that are loaded before a worker is forked, and so once for the class."""

import re
from collections.abc import Mapping, Sequence

from grader.rubric.libraries import libraries_of
from grader.workers.python.modules import Chunks, as_module
from grader.workers.runtime import Program

_WORD = re.compile(r"\w+")
_SLOW_TO_IMPORT = ("pandas", "matplotlib.pyplot", "seaborn", "sklearn", "torch")
"""Whether or not the rubric promises them."""
_REST_OF_TORCH = "torch._dynamo"
"""torch imports this, or parts of it such as SymPy, only when it needs them. That takes as long as torch itself."""
_NEEDS_THE_REST = re.compile(
    r"optim\b|\.backward\(\s*[^\s)]|autograd|\bfunc\b|deterministic|checkpoint|attention\.|\bfx\b|\bexport\b"
    r"|unravel_index|broadcast_shapes|skip_init|\bmeta\b|nested|torch[a-z_]|lightning|transformers|einops"
)


def libraries_to_preload(
    program: Program, modules: Mapping[str, Chunks], promised: Sequence[str]
) -> list[str]:
    """No more than the entry can reach, since a fork takes longer with each library."""
    entry = as_module(program.entry)
    questions = [each for each in program.questions if f"{each.module}.py" == entry] or program.questions
    lines = [question.lines_for("python3") or "" for question in questions]
    shared = program.provided if program.share_provided else ()
    code = _reached(lines, modules, [entry, *shared])
    needed = {library for question in questions for library in libraries_of(question)}
    chosen = []
    for library in dict.fromkeys([*promised, *_SLOW_TO_IMPORT]):
        if library in needed or any(library.partition(".")[0] in text for text in code):
            chosen.append(library)
    if "torch" in chosen and any(map(_NEEDS_THE_REST.search, code)):
        chosen.append(_REST_OF_TORCH)
    return chosen


def _reached(lines: list[str], modules: Mapping[str, Chunks], first: Sequence[str]) -> list[str]:
    """The lines, the code of the `first` modules, and that of any module which is named on the way."""
    waiting: dict[str, list[str]] = {}
    for path in modules:
        words = _WORD.findall(path.lower().removesuffix(".py"))
        is_first = path in first or path.endswith("__init__.py") or not words
        waiting.setdefault("" if is_first else words[-1], []).append(path)
    code = list(lines)
    pending = ["", *_WORD.findall("\n".join(lines).lower())]
    while pending:
        for path in waiting.pop(pending.pop(), []):
            code += modules[path].values()
            pending += set(_WORD.findall("\n".join(modules[path].values()).lower()))
    return code
