"""Reads a Python file's statements outside its functions. It runs in a worker, under 2.7 or 3.

Python's parser needs hundreds of bytes for each byte of text, and deep nesting can crash it.
"""

import ast
import hashlib

_FREE = (ast.FunctionDef, ast.Import, ast.ImportFrom)
_CONSTANTS = ("Constant", "Str", "Num")


def body(text):
    # type: (str) -> list[str]
    """A digest of each statement, without comments or spacing."""
    return [_digest(node) for node in ast.parse(text).body if not _is_free(node)]


def _is_free(node):
    # type: (ast.stmt) -> bool
    if isinstance(node, ast.Expr):
        return type(node.value).__name__ in _CONSTANTS  # such as a docstring
    return isinstance(node, _FREE)


def _digest(node):
    # type: (ast.stmt) -> str
    try:
        tree = ast.dump(node)
    except (RuntimeError, ValueError):  # nested too deeply, or a number with too many digits to write out
        tree = type(node).__name__
    return hashlib.sha256(tree.encode("utf-8")).hexdigest()[:16]
