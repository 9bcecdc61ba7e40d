"""What can be told about R files without R. Whatever needs a real parse is asked of a worker."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from grader.languages.r.language import R

_NAME = re.compile(r"[\w.]+|%[^%\s]{1,20}%")
_TOP_FUNCTION = re.compile(
    r"^[`'\"]?([\w.%|]{1,80})[`'\"]?[ \t]{0,20}(?:<-|=)\s{0,20}(?:[\w.:]{1,40}\()?(?:function[ \t]{0,20}|\\)\(",
    re.MULTILINE,
)
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def neighbours(entry: str, chunks: Iterable[str], others: Mapping[str, str]) -> dict[str, str]:
    """The file for each function of the `others` that the entry names, or that such a file names in turn."""
    if not others:
        return {}
    pending = list(chunks)
    own = {name for text in pending for name in _TOP_FUNCTION.findall(text)}
    defined = {file: set(_TOP_FUNCTION.findall(text)) for file, text in others.items()}

    def remoteness(file: str) -> tuple[bool, bool, int, str]:
        is_draft = not own.isdisjoint(defined[file])
        return is_draft, posixpath.dirname(file) != posixpath.dirname(entry), len(file), file

    homes: dict[str, str] = {}
    nearest = sorted(others, key=remoteness)
    for file in nearest:
        stem = posixpath.splitext(posixpath.basename(file))[0]
        if stem in defined[file]:
            homes.setdefault(stem, file)
    for file in nearest:
        for name in defined[file]:
            homes.setdefault(name, file)

    found = {}
    unread = dict(others)
    while pending:
        for name in _NAME.findall(pending.pop()):
            if name in homes and name not in own:
                found[name] = homes[name]
                pending.append(unread.pop(homes[name], ""))
    return found


def holds_only_functions(texts: Iterable[str]) -> bool:
    """Whether every statement is plainly a `library` call or defines a function, and none does so twice."""
    names = set()
    for text in texts:
        depth = 0
        for line in text.split("\n"):
            tokens = [token for token in R.tokens(line) if not token.startswith("#")]
            if depth == 0 and tokens and tokens[0] not in ("library", "{"):
                if tokens[1:3] not in (["<-", "function"], ["=", "function"]) or tokens[0] in names:
                    return False
                names.add(tokens[0])
            for token in tokens:
                depth += _DEPTH.get(token, 0)
                is_open_string = token[0] in "'\"" and (len(token) == 1 or token[-1] != token[0])
                if is_open_string or token == "<<-" or (token == ";" and depth == 0):
                    return False
        if depth:
            return False
    return True
