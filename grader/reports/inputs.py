"""The scripts that hold counterexamples too large to write out. Each is named by a digest of its text."""

import re
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.files import remove_digested, write_whole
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
    remove_digested(folder, _NAME, names)


def move_inputs(names: Iterable[str], source: Path, destination: Path) -> None:
    for name in names:
        if (source / name).is_file():
            destination.mkdir(parents=True, exist_ok=True)
            (source / name).replace(destination / name)


def inputs_in_temporary_folder(mark: QuestionMark) -> list[str]:
    """For a terminal, which has no page to attach them to. Gives a line on where each is."""
    failures = [each for each in mark.failure.with_further() if each.file_text] if mark.failure else []
    if not failures:
        return []
    folder = Path(tempfile.mkdtemp(prefix="counterexample-"))
    write_inputs(failures, folder)
    return [f"That file is {folder / failure.file}" for failure in failures if failure.file]
