"""Lists the outside names that a function can reach, through helpers and other files, without running it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from grader.languages.matlab.lexer import Statement
from grader.languages.matlab.outline import Routine, outline
from grader.marks.findings import Place

_LOOPS = {"for": "for", "parfor": "for", "while": "while", "do": "while"}
_CALL_BY_NAME = {"feval", "str2func", "builtin", "cellfun", "arrayfun", "bsxfun"}


def names_used(
    texts: Mapping[str, str], entry: str, function: str, skipped: Sequence[str]
) -> list[tuple[str, Place]]:
    files = {PurePosixPath(file).stem: file for file in texts}
    outlines = {file: outline(text) for file, text in texts.items()}
    # Cut each line once: one long line may hold any number of calls.
    lines = {file: [line.strip()[:200] for line in text.split("\n")] for file, text in texts.items()}

    def resolve(name: str, file: str) -> tuple[str, Routine] | None:
        if local := outlines[file].definitions.get(name):
            return file, local
        if name not in files:
            return None
        other = outlines[files[name]]
        return files[name], other.functions[0] if other.kind == "function" else other.body

    found: dict[tuple[str, Place], None] = {}
    pending, seen = [resolve(function, entry)], set()
    while pending:
        if not (target := pending.pop()) or id(target[1]) in seen:
            continue
        file, code = target
        seen.add(id(code))
        for name, line in _calls(code):
            if name in skipped:
                continue
            if own := resolve(name, file):
                pending.append(own)
            else:
                found[name, Place(file, line, code.name, lines[file][line - 1])] = None
    return list(found)


def _calls(code: Routine) -> Iterator[tuple[str, int]]:
    for statement in code.statements:
        tokens = statement.tokens
        if statement.keyword in _LOOPS:
            yield _LOOPS[statement.keyword], statement.line
        for at, token in enumerate(() if statement.keyword == "function" else tokens):
            if token.kind == "name" and token.text != "end" and not _is_variable(code, statement, at):
                yield token.text, token.line
            elif token.kind in ("string", "characters") and at > 1 and tokens[at - 2].text in _CALL_BY_NAME:
                yield token.text[1:-1], token.line
            elif token.text == "\\":
                yield "mldivide", token.line


def _is_variable(code: Routine, statement: Statement, at: int) -> bool:
    tokens = statement.tokens
    first_set_by = code.variables.get(tokens[at].text)
    if first_set_by is not statement:
        return first_set_by is not None
    # In `range = range(x)`, the second is still the function.
    return not (at > 1 and tokens[0].text == tokens[at].text and tokens[1].text == "=")
