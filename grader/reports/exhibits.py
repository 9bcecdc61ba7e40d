"""The pictures and PDFs that markers are shown. Each is stored once, under a digest of its bytes."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.files import remove_digested, write_whole
from grader.marks.findings import Attachment

FOLDER = "marking/files"
_NAME = re.compile(r"([0-9a-f]{24})\.\w+")


def write_attachments(attachments: Iterable[Attachment], results: Path) -> bool:
    """Says whether there were any."""
    new = {each.file: each.data for each in attachments if each.data}
    for name, data in new.items():
        path = results / FOLDER / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
    return bool(new)


def remove_attachments_but(names: Collection[str], results: Path) -> None:
    remove_digested(results / FOLDER, _NAME, names)
