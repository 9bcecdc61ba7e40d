"""MATLAB as a language."""

import re
from collections.abc import Sequence

from grader.languages.language import Language, Names, Syntax, words
from grader.languages.matlab import lexer
from grader.languages.matlab.lines import names_in
from grader.languages.matlab.notation import MatlabNotation
from grader.languages.matlab.overlay import overlay
from grader.values.notation import Dialect


class Matlab(Language):
    name = "matlab"
    suffix = ".m"
    command = "octave"
    definition = re.compile(
        rb"(?:function[ \t\[](?:[\w \t,~\[\]]{0,200}=)?[ \t]{0,20}"
        rb"|classdef[ \t]{0,20}(?:\([^()\n]{0,200}\))?[ \t]{0,20}"
        rb"|(?<![\w.])(?=\w{1,63}[ \t]{0,20}=[ \t]{0,20}@))(\w+)"
    )
    dialect = Dialect(first_index=1, loose=True)
    passes_by_value = True
    functions_stand_alone = True
    notation = MatlabNotation()
    assignment = "{} = {};\n"
    syntax = Syntax(
        blocks="end",
        comment=("%", "#"),
        continuation=("...",),
        keywords=words(
            "break case catch continue else elseif end false for function global if otherwise parfor "
            "persistent return switch true try while"
        ),
        idle=words("disp display fprintf printf assert clc"),
    )

    def tokens(self, text: str) -> list[str]:
        statements, comments = lexer.statements_and_comments(text)
        tokens = []
        line = 1
        for statement in statements:
            tokens += ["\n"] * (statement.line - line)
            line = statement.line
            for token in statement.tokens:
                tokens += ["...\n"] * (token.line - line)
                tokens.append(token.text)
                line = token.line
            tokens.append(";")
        return [*tokens, *comments]

    def starter(
        self, function: str, arguments: Sequence[str], outputs: Sequence[str], notes: Sequence[str]
    ) -> str:
        results = ""
        if len(outputs) == 1:
            results = f"{outputs[0]} = "
        elif outputs:
            results = f"[{', '.join(outputs)}] = "
        comment = "".join(f"    % {note}\n" for note in notes)
        unwritten = "    error('This function has not been written yet.');\n"
        return f"function {results}{function}({', '.join(arguments)})\n{comment}{unwritten}end\n"

    def error_among(self, wanted: Sequence[str], types: Sequence[str]) -> str | None:
        """An identifier, such as Stack:empty, must be the same. Any other name stands for any error."""
        fitting = [name for name in wanted if name in types] + [name for name in wanted if ":" not in name]
        return fitting[0] if types and fitting else None

    def names_in(self, lines: str) -> Names:
        return names_in(lines)

    def overlay(self, base: str, changes: str) -> str:
        return overlay(base, changes)


MATLAB = Matlab()
