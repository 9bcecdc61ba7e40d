"""Where code that is laid out for patching says that it has entered a block, so that its steps can be counted."""

from collections import Counter, defaultdict

from grader.languages.matlab.lexer import BRANCHES, CLOSERS, OPENERS
from grader.languages.matlab.notation import quote
from grader.languages.matlab.outline import Routine

START = -1
"""In place of a statement's position, for what lies in no block."""
# Octave takes as long over a short block as Python does over several lines.
_FOR_A_BLOCK = 5
_TOKENS_IN_A_STEP = 2


def counters(code: Routine, file: str) -> dict[int, str]:
    """By a statement's position, the call to put after it. Each names the lines that lie directly in its block."""
    lines: dict[int, set[int]] = defaultdict(set)
    tokens: Counter[int] = Counter()
    blocks = [START]
    for at, statement in enumerate(code.statements):
        keyword = "" if statement.declares else statement.keyword
        if (keyword in CLOSERS or keyword in BRANCHES or keyword == "until") and len(blocks) > 1:
            blocks.pop()
        if keyword not in CLOSERS:
            owner = at if keyword == "function" else blocks[-1]
            lines[owner].update(range(statement.line, statement.tokens[-1].line + 1))
            tokens[owner] += len(statement.tokens)
        if keyword in OPENERS or keyword in BRANCHES or keyword == "do":
            blocks.append(at)
            lines.setdefault(at, set())
    calls = {}
    for at, own in lines.items():
        if at == START or code.statements[at].keyword != "switch":  # nothing may come before a case
            name = " ".join(map(str, sorted(own)))
            steps = _FOR_A_BLOCK + tokens[at] // _TOKENS_IN_A_STEP
            calls[at] = f" grader_entered({steps}, {quote(f'{name}:{file}')});"
    return calls
