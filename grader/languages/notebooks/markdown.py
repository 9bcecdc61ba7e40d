"""Notebooks kept as Markdown, by Jupytext, MyST or marimo."""

import re

from grader.languages.notebooks.fences import blocks
from grader.languages.notebooks.form import Chunk, Contents, Form, language_named
from grader.languages.python.language import PYTHON

_CODE_CELL = re.compile(r"\{code-cell\}(?P<language>.*)")
_SIGN = re.compile(r"^(?:```+\{code-cell\}|[ \t]*(?:jupytext|kernelspec|marimo-version):)", re.MULTILINE)
_KERNEL = re.compile(r"^[ \t]+language:[ \t]*(\w+)", re.MULTILINE)


class MarkdownNotebook(Form):
    suffixes = (".md",)
    needs_sign = True

    def has_sign(self, text: str) -> bool:
        return bool(_SIGN.search(text))

    def read(self, text: str) -> Contents:
        stated = _KERNEL.search(text)
        kernel = (language_named(stated[1]) if stated else None) or PYTHON
        is_myst = "{code-cell}" in text  # which runs those, and only shows other blocks
        chunks = []
        for block in blocks(text, _CODE_CELL):
            cell = _CODE_CELL.fullmatch(block.info)
            if cell:
                language = language_named(cell["language"].strip()) or kernel
                chunks.append(Chunk(block.place, language, _without_options(block.lines)))
            elif block.language:
                chunks.append(
                    Chunk(block.place, block.language, "\n".join(block.lines), switched_off=is_myst)
                )
        return Contents(kernel, chunks)


def _without_options(lines: list[str]) -> str:
    """They come first, as lines such as `:tags: [a]` or between two lines of dashes."""
    count = 0
    if lines[:1] == ["---"] and "---" in lines[1:]:
        count = lines.index("---", 1) + 1
    while count < len(lines) and lines[count].startswith(":"):
        count += 1
    return "\n" * count + "\n".join(lines[count:])
