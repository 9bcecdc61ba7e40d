"""R as a language."""

import builtins
import re
from collections.abc import Sequence

from grader.languages.language import NUMBER, Language, Names, Syntax, token_pattern, words
from grader.languages.r.names import KEYWORDS, names_in
from grader.languages.r.notation import RNotation, identifier
from grader.values.notation import Dialect

UNWRITTEN = "not written yet"
"""What a starter's functions stop with."""

# A string or a name that is left open ends with its line, so that no pattern tries again and again.
_TOKEN = token_pattern(
    NUMBER,
    r"[\w.]+|`[^`\n]*`?",
    r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?""",
    r"#[^\n]*|<<?-|%[^%\s]{0,20}%|[<>=!]=|&&|\|[|>]|:::?",
)
_ASSIGNMENT = re.compile(r"\s*([\w.]+)\s*(?:<-|=)")
_OPERATOR_ENDS = tuple("+-*/^%<>=&|~,")


class RLanguage(Language):
    name = "r"
    suffix = ".R"
    command = "Rscript"
    kernels = r"i?r\b|xr$|ark$"
    definition = re.compile(
        rb"(?<![\w.])([\w.]{1,80})[ \t]{0,20}(?:<-|=)[ \t]{0,20}"
        rb"(?:function[ \t]*|\\+|setRefClass|(?:R6::)?R6Class)\("
    )
    dialect = Dialect(first_index=1, loose=True)
    passes_by_value = True
    notation = RNotation()
    assignment = "{} <- {}\n"
    syntax = Syntax(
        blocks="braces",
        comment=("#",),
        continuation=(),
        keywords=KEYWORDS,
        idle=words("print cat message library require stopifnot"),
    )

    def tokens(self, text: str) -> list[str]:
        return _TOKEN.findall(text)

    def starter(
        self, function: str, arguments: Sequence[str], outputs: Sequence[str], notes: Sequence[str]
    ) -> str:
        if len(outputs) > 1:
            notes = [*notes, f"Return list({', '.join(outputs)})."]
        comment = "".join(f"  # {note}\n" for note in notes)
        names = ", ".join(map(identifier, arguments))
        return f'{identifier(function)} <- function({names}) {{\n{comment}  stop("{UNWRITTEN}")\n}}\n'

    def identifier(self, name: str) -> str:
        return identifier(name)

    def error_among(self, wanted: Sequence[str], types: Sequence[str]) -> str | None:
        """A condition's class must be the same. An error of Python's or MATLAB's own stands for any error."""
        foreign = [name for name in wanted if hasattr(builtins, name) or ":" in name]
        fitting = [name for name in types if name in wanted] + foreign
        return fitting[0] if types and fitting else None

    def names_in(self, lines: str) -> Names:
        return names_in(self.tokens(lines))

    def overlay(self, base: str, changes: str) -> str:
        """A variable is set again just after its last assignment, so that what is worked out from it changes too."""
        statements = _statements(base)
        places = {_target(statement): at for at, statement in enumerate(statements)}
        for statement in _statements(changes):
            target = _target(statement)
            if target and target in places:
                statements[places[target]] += f"\n{statement}"
            elif statement.lstrip().startswith("library("):
                statements[0] = f"{statement}\n{statements[0]}"
            else:
                statements.append(statement)
        return "\n".join(statements)


def _statements(code: str) -> list[str]:
    """Those at the top level. A line that ends in an operator goes on."""
    statements = []
    start = depth = 0
    last = ""
    for token in _TOKEN.finditer(code):
        if not token[0].startswith(("\n", "#")):
            last = token[0]
            depth += (last in "([{") - (last in ")]}")
        elif token[0].startswith("\n") and not depth and not last.endswith(_OPERATOR_ENDS):
            statements.append(code[start : token.start()])
            start = token.start() + 1
    return [*statements, code[start:]]


def _target(statement: str) -> str:
    assignment = _ASSIGNMENT.match(statement)
    return assignment[1] if assignment else ""


R = RLanguage()
