"""The scripts that hold counterexamples too large to write out. Each is named by a digest of its text."""

import re
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.files import digest, is_plain_file, write_whole
from grader.marks.findings import Failure
from grader.marks.results import QuestionMark

_NAME = re.compile(r"inputs_([0-9a-f]{24})\.\w+")


def write_inputs(failures: Iterable[Failure], folder: Path) -> bool:
    """Says whether there were any."""
    attached = {failure.file: failure.file_text for failure in failures if failure.file and failure.file_text}
    for name, text in attached.items():
        if not (folder / name).exists():
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, text.encode())
    return bool(attached)


def remove_inputs_but(names: Collection[str], folder: Path) -> None:
    """One that has been edited is somebody's own."""
    for path in list(folder.glob("inputs_*")):
        named = _NAME.fullmatch(path.name)
        if path.name not in names and named and is_plain_file(path) and digest(path.read_bytes()) == named[1]:
            path.unlink()


def inputs_in_temporary_folder(mark: QuestionMark) -> list[str]:
    """For a terminal, which has no page to attach them to. Gives a line on where each is."""
    failures = [each for each in mark.failure.with_further() if each.file_text] if mark.failure else []
    if not failures:
        return []
    folder = Path(tempfile.mkdtemp(prefix="counterexample-"))
    write_inputs(failures, folder)
    return [f"That file is {folder / failure.file}" for failure in failures if failure.file]
