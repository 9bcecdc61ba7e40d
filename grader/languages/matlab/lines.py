"""Reads a rubric's own lines, in which only a list can tell MATLAB's functions from the student's."""

import itertools

from grader.languages.language import Names
from grader.languages.matlab.lexer import Statement
from grader.languages.matlab.names import COMMON, CONSTANTS
from grader.languages.matlab.outline import Routine, assigned, is_balanced, outline
from grader.languages.matlab.usage import members_in


def read_lines(text: str) -> Routine:
    """Raises ValueError if they cannot be run."""
    parsed = outline(text)
    code = parsed.body
    if parsed.functions or parsed.kind != "script":
        raise ValueError("they may define no function but an anonymous one")
    if code.fault:
        raise ValueError(f"line {code.fault[0]}: {code.fault[1]}")
    if not is_balanced(code.statements):
        raise ValueError("there is an end too few or too many")
    return code


def names_in(text: str) -> Names:
    code = read_lines(text)
    own = CONSTANTS | (COMMON & called(code))
    free: list[str] = []
    variables: list[str] = []
    for statement in code.statements:
        known = own.union(variables)
        free += [name for name in names_read(statement) if name not in known]
        variables += assigned(statement, anonymous_parameters=False)
    return Names(list(dict.fromkeys(free)), variables, sorted(members_in(code)))


def called(code: Routine) -> set[str]:
    """The names that are used as a function is. A bare `beta` or `mean` is a variable."""
    found = set()
    for statement in code.statements:
        for token, following in itertools.pairwise(statement.tokens):
            if token.kind == "name" and (following.text == "(" or following.kind == "words"):
                found.add(token.text)
            elif token.text == "@" and following.kind == "name":
                found.add(following.text)
    return found


def names_read(statement: Statement) -> list[str]:
    """Without what it sets, its anonymous functions' parameters, and the Name of `Name=value`."""
    if statement.keyword == "catch":
        return []
    targets = set(assigned(statement, anonymous_parameters=False))
    parameters = set(assigned(statement)) - targets
    tokens = statement.tokens
    texts = [token.text for token in tokens]
    right_side = texts.index("=") if targets and "=" in texts else 0
    names = []
    for at, token in enumerate(tokens):
        is_set = texts[at + 1 : at + 2] == ["="] or (at < right_side and token.text in targets)
        if token.kind == "name" and token.text != "end" and token.text not in parameters and not is_set:
            names.append(token.text)
    return names
