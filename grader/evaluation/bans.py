"""Banned modules, functions and loops, found in the code and never in its comments or strings."""

from collections.abc import Sequence

from grader.languages.python.scan import DOUBTFUL
from grader.marks.findings import Failure, Run
from grader.workers.runtime import Uses

_OPAQUE = {"eval", "exec", "__import__", "importlib", "globals", "vars", "builtins", "sys.modules"}
_OPAQUE |= {
    "getattr",
    "feval",
    "evalin",
    "evalc",
    "str2func",
    "get",
    "do.call",
    "match.fun",
    ".run_cell_magic",
    ".run_line_magic",
}
_IN_WORDS = {"for": "a for loop", "while": "a while loop", "comprehension": "a comprehension"}


def banned_run(uses: Uses, bans: Sequence[str]) -> Run | None:
    """What a question gets if it uses something that is banned."""
    for name, place in uses:
        for ban in bans:
            if _covers(ban, name):
                what = _IN_WORDS.get(ban, ban.lstrip("."))
                if name.startswith("comprehension::"):  # in R it is a function, such as sapply
                    what = f"{name.partition('::')[2]} to loop"
                failure = Failure(f"uses {what}, which is not allowed in this question", trace=[place])
                return Run("error", failure=failure, behaviour=f"ban {ban}", banned=True)
    return None


def doubts(uses: Uses, bans: Sequence[str]) -> list[str]:
    """Ways of reaching a name that no reading of the code can follow."""
    for name, place in uses:
        plain = name.removesuffix(DOUBTFUL)
        may_be_banned = plain != name and any(_covers(ban, plain) for ban in bans)
        if may_be_banned and plain == "for":
            return [
                f"line {place.line} of {place.file} has a comprehension, which the ban on `for` may mean too"
            ]
        if may_be_banned and plain == "recursion":
            return [
                f"line {place.line} of {place.file} calls a method of the same name, which may be recursion"
            ]
        if may_be_banned or name in _OPAQUE or name.startswith("importlib."):
            return [f"{plain.lstrip('.')} on line {place.line} of {place.file} could hide a banned function"]
    return []


def _covers(ban: str, name: str) -> bool:
    owner, _, method = ban.rpartition(".")
    if owner in ("list", "str", "dict", "set") and name == f".{method}":
        return True  # the type of what a method is called on is not known
    return name == ban or name.startswith((f"{ban}.", f"{ban}::"))
