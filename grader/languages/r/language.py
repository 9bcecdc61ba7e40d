"""R as a language."""

import re
from collections.abc import Sequence

from grader.languages.language import NUMBER, Language, Syntax, token_pattern, words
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


class RLanguage(Language):
    name = "r"
    suffix = ".R"
    kernels = r"i?r\b|xr$|ark$"
    definition = re.compile(rb"(?<![\w.])([\w.]{1,80})[ \t]{0,20}(?:<-|=)[ \t]{0,20}(?:function[ \t]*|\\+)\(")
    dialect = Dialect(first_index=1, loose=True)
    passes_by_value = True
    notation = RNotation()
    assignment = "{} <- {}\n"
    syntax = Syntax(
        blocks="braces",
        comment=("#",),
        continuation=(),
        keywords=words("FALSE Inf NA NULL TRUE break else for function if in next repeat return while"),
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


R = RLanguage()
