"""A suite as a file: a line with the format, a line with two digests, and one wire value."""

from dataclasses import dataclass
from typing import Any

from grader.errors import GraderError
from grader.files import digest
from grader.suite.model import Case, Suite
from grader.values import kind as values

FORMAT = 2
_NAME = b"grader suite"


@dataclass(frozen=True)
class Stored:
    format: int
    key: str
    """Stands for everything that the suite was built from."""
    body: bytes
    digest: str

    def content(self) -> dict[str, Any]:
        return dict(values.decode(self.body))


def dump(suite: Suite, key: str) -> bytes:
    groups = {name: _plain(cases) for name, cases in suite.groups.items()}
    content = vars(suite) | {"cases": _plain(suite.cases), "groups": groups}
    del content["digest"]
    body = values.encode(content)
    return b"%s %d\n%s %s\n" % (_NAME, FORMAT, key.encode(), digest(body).encode()) + body


def read(data: bytes) -> Stored | None:
    """None if the file is damaged."""
    title, digests, body = [*data.split(b"\n", 2), b"", b""][:3]
    name, _, version = title.rpartition(b" ")
    if name != _NAME or not version.isdigit():
        return None
    if int(version) > FORMAT:
        raise GraderError(
            f"A stored suite has format {int(version)}, which is newer than this grader. Upgrade it."
        )
    key, _, content = digests.decode(errors="replace").partition(" ")
    if content != digest(body):
        return None
    return Stored(int(version), key, body, content)


def parse(data: bytes, key: str) -> Suite | None:
    """The suite, unless it is damaged, has an earlier format or was built from something else."""
    stored = read(data)
    if stored is None or stored.format != FORMAT or stored.key != key:
        return None
    content = stored.content()
    content["cases"] = _cases(content["cases"])
    content["groups"] = {name: _cases(cases) for name, cases in content["groups"].items()}
    return Suite(**content, digest=stored.digest)


def _plain(cases: list[Case]) -> list[dict[str, Any]]:
    return [vars(case) for case in cases]


def _cases(plain: list[dict[str, Any]]) -> list[Case]:
    return [Case(**fields) for fields in plain]
