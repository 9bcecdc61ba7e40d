"""Makes a course folder with a small assignment and a sample class."""

import re
import secrets
from pathlib import Path

from grader.kit.archive import template
from grader.reports.console import say
from grader.rubric.schema import schema_text
from grader.scaffold.newfiles import write_new
from grader.text import printable

_FILE_HEADING = re.compile(r"^=== (\S+)\n", re.MULTILINE)
_NEXT = """\
Made a course in {folder}. From that folder, try:

    grader grade rubrics/warmup.yaml submissions/warmup --out results    # then open results/index.html
    grader verify rubrics/warmup.yaml
    grader kit rubrics/warmup.yaml --out warmup.pyz"""


def init(folder: Path) -> None:
    text = template("scaffold", "course.txt").decode().replace("SEED", str(secrets.randbits(52)))
    _, *parts = _FILE_HEADING.split(text)
    files = {name: content.encode() for name, content in zip(parts[::2], parts[1::2], strict=True)}
    write_new(folder, files | {"rubric.schema.json": f"{schema_text()}\n".encode()})
    say(printable(_NEXT.format(folder=folder)))
