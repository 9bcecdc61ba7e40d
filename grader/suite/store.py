"""A suite as a file: a line with the format, a line with the key, and one wire value."""

from typing import Any

from grader.errors import GraderError
from grader.files import digest
from grader.suite.model import Case, Suite
from grader.values import wire

FORMAT = 1
_NAME = b"grader suite"


def dump(suite: Suite, key: str) -> bytes:
    """`key` stands for everything that the suite was built from."""
    groups = {name: _plain(cases) for name, cases in suite.groups.items()}
    body = wire.encode({"cases": _plain(suite.cases), "trials": _plain(suite.trials), "groups": groups})
    return b"%s %d\n%s %s\n" % (_NAME, FORMAT, key.encode(), digest(body).encode()) + body


def parse(data: bytes, key: str) -> Suite | None:
    """The suite, unless it is damaged or was built from something else."""
    title, keys, body = [*data.split(b"\n", 2), b"", b""][:3]
    name, _, version = title.rpartition(b" ")
    if name == _NAME and version.isdigit() and int(version) > FORMAT:
        raise GraderError(
            f"A stored suite has format {int(version)}, which is newer than this grader. Upgrade it."
        )
    content = digest(body)
    if name != _NAME or keys != f"{key} {content}".encode():
        return None
    plain = wire.decode(body)
    groups = {group: _cases(cases) for group, cases in plain["groups"].items()}
    return Suite(_cases(plain["cases"]), _cases(plain["trials"]), groups, content)


def _plain(cases: list[Case]) -> list[dict[str, Any]]:
    return [vars(case) for case in cases]


def _cases(plain: list[dict[str, Any]]) -> list[Case]:
    return [Case(**fields) for fields in plain]
