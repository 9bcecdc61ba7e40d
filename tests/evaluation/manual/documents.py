"""Notebooks as Jupyter saves them."""

import base64
import json

DOT = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
PDF = b"%PDF-1.4\n%%EOF\n"


def picture(name):
    """A PNG that differs from those of other names."""
    return DOT + name.encode()


def encoded(name):
    return base64.b64encode(picture(name)).decode()


def prose(text, sort="markdown", attachments=None, **metadata):
    cell = {"cell_type": sort, "source": text.splitlines(keepends=True), "metadata": metadata}
    return cell | {"attachments": attachments} if attachments else cell


def code(text, *figures, **metadata):
    outputs = [{"output_type": "display_data", "data": each} for each in figures]
    return prose(text, "code", **metadata) | {"outputs": outputs}


def notebook(*cells):
    cells = [prose(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps(
        {"cells": cells, "metadata": {"kernelspec": {"language": "python"}}, "nbformat": 4}
    ).encode()
