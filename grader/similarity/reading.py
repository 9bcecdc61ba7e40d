"""A student's files -> features that renaming, reordering and reformatting leave alone."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.languages.language import Language
from grader.similarity.flow import MEMBER_OF, UPDATES, is_name, starts_function, trace
from grader.similarity.statements import Clause, Splitter

MAX_CHARACTERS = 200_000
"""Per student. The smallest scripts and cells are read first, so that a pasted data set hides nothing else."""

# Tokens are numbers because a tuple of numbers, unlike a string, has the same hash in every process.
_VARIABLE, _FREE_NAME, _EDGE, _OMITTED = range(4)
_SAME_AS = {"<-": "=", "xrange": "range"}


@dataclass(frozen=True)
class Document:
    """The code of one file, whatever its form. Where it is cut into chunks changes no score."""

    name: str
    language: Language
    chunks: Mapping[str, str]
    """In order, under the names that pages show: a script's one, or a notebook's cells."""


@dataclass(slots=True)
class Step:
    """A statement without its names."""

    document: str
    statement: Clause
    shape: int
    features: list[int]


@dataclass
class Reading:
    steps: list[Step] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    complete: bool = True


def read(documents: Sequence[Document]) -> Reading:
    reading = Reading()
    lengths = _lengths_to_read(documents)
    traced = []
    for document in sorted(documents, key=lambda document: document.name):
        language = document.language
        statements = []
        for name, text in document.chunks.items():
            reading.complete &= lengths[name] == len(text)
            split = Splitter(name, text[: lengths[name]].removeprefix("\ufeff"), language)
            statements += split.statements
            reading.comments += split.comments
        trace(statements, language)
        traced.append((document.name, language, statements))
    everything = [statement for _, _, statements in traced for statement in statements]
    codes = {language: _Codes(language, everything) for language in {entry[1] for entry in traced}}
    for name, language, statements in traced:
        reading.steps += _steps(name, statements, codes[language])
    return reading


def _lengths_to_read(documents: Sequence[Document]) -> dict[str, int]:
    """How much of each chunk there is room for."""
    sizes = [(len(text), name) for document in documents for name, text in document.chunks.items()]
    lengths = {}
    room = MAX_CHARACTERS
    for size, name in sorted(sizes):
        lengths[name] = min(size, room)
        room -= lengths[name]
    return lengths


class _Codes(dict[str, int]):
    """A number for each token: one for all the student's names, another for all other names."""

    def __init__(self, language: Language, statements: list[Clause]) -> None:
        own_names = {name for statement in statements for name in statement.writes}
        super().__init__(dict.fromkeys(own_names - language.syntax.keywords, _VARIABLE))
        self["("] = self[")"] = _OMITTED  # Spare ones can be added anywhere.
        self.keywords = language.syntax.keywords
        self.functions = {name for s in statements if s.tokens[0] == "def" for name in s.tokens[1:2]}

    def __missing__(self, token: str) -> int:
        self[token] = _FREE_NAME if is_name(token) and token not in self.keywords else _spelled(token)
        return self[token]


def _spelled(token: str) -> int:
    if "." in token:
        token = token.strip("0")  # 0.50 is .5
    return zlib.crc32(_SAME_AS.get(token, token).encode(errors="replace"))


def _steps(document: str, statements: list[Clause], codes: _Codes) -> Iterator[Step]:
    """A statement's features: its runs of four tokens, and where each variable that it uses came from."""
    origins: dict[str, int] = {}
    for statement in statements:
        if statement.tokens[0] in ("import", "from"):
            continue
        if starts_function(statement) and not statement.level:
            origins = {}
        tokens = _without_shorthand(statement.tokens)
        plain = _anonymous(tokens, codes)
        shape = hash(tuple(plain))
        features = list(map(hash, zip(plain, plain[1:], plain[2:], plain[3:], strict=False)))
        features += [hash((origins[name], shape)) for name in tokens if name in origins]
        if statement.live:
            origins.update(dict.fromkeys(statement.writes, shape))
        yield Step(document, statement, shape, features)


def _without_shorthand(tokens: list[str]) -> list[str]:
    """`a += b` as `a = a + b`."""
    if UPDATES.isdisjoint(tokens):
        return tokens
    at = next(i for i, token in enumerate(tokens) if token in UPDATES)
    return [*tokens[:at], "=", *tokens[:at], tokens[at][:-1], *tokens[at + 1 :]]


def _anonymous(tokens: list[str], codes: _Codes) -> list[int]:
    """Keeps only the names that a copier cannot change: library functions, members and keyword arguments."""
    plain = [_EDGE, *map(codes.__getitem__, tokens), _EDGE]
    padded = ["", *tokens, ""]
    for i in [i for i, code in enumerate(plain) if code in (_VARIABLE, _FREE_NAME)]:
        is_member = padded[i - 1] in MEMBER_OF
        is_free = plain[i] == _FREE_NAME
        if padded[i + 1] in (".", "::") and (plain[i - 1] == _OMITTED if is_member else is_free):
            plain[i] = plain[i + 1] = _OMITTED  # A module, under whatever alias.
        elif is_member:
            is_own = padded[i - 2] == "self" or padded[i] in codes.functions
            plain[i] = _VARIABLE if is_own else _spelled(padded[i])
        elif is_free:
            plain[i] = _spelled(padded[i]) if padded[i + 1] in ("(", "=") else _VARIABLE
    return [code for code in plain if code != _OMITTED]
