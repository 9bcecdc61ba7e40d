"""Python as a language."""

import keyword
import re
from collections.abc import Mapping, Sequence
from typing import Any

from grader.languages.language import NUMBER, Language, Syntax, token_pattern, words
from grader.languages.python import tokens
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
    kernels = r".*(python|pyspark|pyodide|sage)"
    definition = re.compile(rb"def[ \t]+(\w+)[ \t]*\(")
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

    def cell(self, code: str) -> str:
        return plain_python(code)

    def assignments(self, values: Mapping[str, Any]) -> str:
        code = super().assignments(values)
        imports = "import numpy as np\n"
        if "pd" in self.tokens(
            code
        ):  # a student may not have it, so the same letters in a string do not count
            imports += "import pandas as pd\n"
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
