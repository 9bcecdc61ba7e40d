"""Python as a language."""

import ast
import keyword
import re
from collections.abc import Mapping, Sequence
from typing import Any

from grader.languages.language import NUMBER, Language, Names, Syntax, token_pattern, words
from grader.languages.python import scopes, tokens
from grader.languages.python.definitions import BUILT_IN, USUAL_IMPORTS
from grader.languages.python.ipython import plain_python
from grader.languages.python.notation import PythonNotation
from grader.values.wire import Provided

_TOKEN = token_pattern(
    rf"[rbfuRBFU]{{0,2}}(?:{tokens.STRING})",
    r"[^\W\d]\w*",
    NUMBER,
    tokens.COMMENT,
    tokens.CONTINUATION,
    r"\*\*=?|//=?|->|[-+*/%@&|^<>=!:]=",
)


class Python(Language):
    name = "python"
    suffix = ".py"
    command = "python"
    kernels = r".*(python|pyspark|pyodide|sage)"
    definition = re.compile(rb"(?:def|class)[ \t]+(\w+)[ \t]*[(:]")
    notation = PythonNotation()
    syntax = Syntax(
        blocks="indent",
        comment=("#", '"""', "'''"),
        continuation=("\\\n",),
        keywords=words(
            "False None True and as assert break class continue def del elif else except finally for from "
            "global if import in is lambda nonlocal not or pass print raise return try while with yield"
        ),
        idle=words("print pass assert import from"),
    )

    def tokens(self, text: str) -> list[str]:
        return _TOKEN.findall(text)

    def starter(
        self, function: str, arguments: Sequence[str], outputs: Sequence[str], notes: Sequence[str]
    ) -> str:
        comment = "".join(f"    # {note}\n" for note in notes)
        names = ", ".join(map(self.identifier, arguments))
        return f"def {function}({names}):\n{comment}    raise NotImplementedError\n"

    def identifier(self, name: str) -> str:
        return f"{name}_" if keyword.iskeyword(name) else name

    def names_in(self, lines: str) -> Names:
        try:
            tree = ast.parse(lines)
        except SyntaxError as error:
            raise ValueError(f"line {error.lineno}: {error.msg}") from None
        free: list[str] = []
        assigned: set[str] = set()
        for statement in tree.body:
            own = scopes.sets(statement)
            # In a loop or a block, a name may be set and then read.
            inside = own if hasattr(statement, "body") else set()
            free += sorted(scopes.reads(statement) - assigned - inside - BUILT_IN - USUAL_IMPORTS.keys())
            assigned |= own
        members = [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
        return Names(list(dict.fromkeys(free)), sorted(assigned), members)

    def overlay(self, base: str, changes: str) -> str:
        """A variable is replaced where it is set, so that what is worked out from it changes too."""
        try:
            old, new = ast.parse(base), ast.parse(changes)
        except SyntaxError:  # as Python 2 code may be; its worker will say if it is really wrong
            return super().overlay(base, changes)
        places = {name: at for at, node in enumerate(old.body) for name in scopes.sets(node)}
        is_replaced = False
        for node in new.body:
            replaced = [places[name] for name in scopes.sets(node) if name in places]
            if replaced and isinstance(node, ast.Assign) and not scopes.reads(node) & scopes.sets(node):
                old.body[max(replaced)] = node
                is_replaced = True
            elif isinstance(node, scopes.IMPORTS):
                old.body.insert(0, node)
                places = {name: at + 1 for name, at in places.items()}
            else:
                old.body.append(node)
        return ast.unparse(old) if is_replaced else super().overlay(base, changes)

    def cell(self, code: str) -> str:
        return plain_python(code)

    def assignments(self, values: Mapping[str, Any]) -> str:
        code = super().assignments(values)
        imports = "import numpy as np\n"
        used = set(self.tokens(code))  # a student may not have these, so letters in a string do not count
        if "pd" in used:
            imports += "import pandas as pd\n"
        if "torch" in used:
            imports += "import torch\nfrom torch import nn\n"
        for module in sorted(_modules_of_functions(dict(values))):
            imports += f"import {module}\n"
        return f"{imports}\n{code}"


def _modules_of_functions(value: Any) -> set[str]:
    """The provided modules whose functions it holds, itself or in a record."""
    if isinstance(value, Provided) and "." in value.name:
        return {value.name.rpartition(".")[0]}
    modules: set[str] = set()
    if isinstance(value, dict):
        for field in value.values():
            modules |= _modules_of_functions(field)
    return modules


PYTHON = Python()
