"""Writes code into each form, laid out as the form's own editor saves it."""

import json
import textwrap

from tests.intake.zips import zipped

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def notebook(*cells, kernel="python", outputs=(), counts=None):
    counts = counts or range(1, len(cells) + 1)
    document = {
        "cells": [
            {
                "cell_type": "code",
                "execution_count": count,
                "metadata": {},
                "outputs": outputs,
                "source": code,
            }
            for code, count in zip(cells, counts, strict=True)
        ],
        "metadata": {"kernelspec": {"name": kernel, "language": kernel}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(document, indent=1)


def knitr(*chunks):
    """R Markdown or Quarto. Each chunk is its header and its code."""
    blocks = [f"Some prose.\n\n```{{{header}}}\n{code}\n```\n" for header, code in chunks]
    return "---\ntitle: Sample\n---\n\n" + "\n".join(blocks)


def sweave(*chunks):
    blocks = [f"Some prose.\n<<{header}>>=\n{code}\n@\n" for header, code in chunks]
    return "\\documentclass{article}\n\\begin{document}\n" + "".join(blocks) + "\\end{document}\n"


def marimo_cell(code, takes="", gives=""):
    return f"@app.cell\ndef _({takes}):\n{textwrap.indent(code, '    ')}\n    return {gives}"


def marimo(*cells):
    start = 'import marimo\n\n__generated_with = "0.14.0"\napp = marimo.App(width="medium")'
    return "\n\n\n".join([start, *cells, 'if __name__ == "__main__":\n    app.run()\n'])


def live_script(*blocks, prologue=""):
    def paragraph(style, text):
        return (
            f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t><![CDATA[{text}]]></w:t></w:r></w:p>'
        )

    body = "".join(paragraph("text", "Some prose.") + paragraph("code", code) for code in blocks)
    document = f'<?xml version="1.0" encoding="UTF-8"?>{prologue}<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "matlab/document.xml": document})


def with_conflict(ours, theirs):
    """Two texts of as many lines, as git leaves them after a failed merge."""
    lines = []
    for one, other in zip(ours.split("\n"), theirs.split("\n"), strict=True):
        lines += [one] if one == other else ["<<<<<<< HEAD", one, "=======", other, ">>>>>>> main"]
    return "\n".join(lines)
