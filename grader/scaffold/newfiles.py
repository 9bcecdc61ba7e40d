"""Writes files among a person's own, and never over them."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.errors import GraderError
from grader.intake.unpack import some


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes nothing unless each is absent or the same already."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise GraderError(f"{folder} is not a folder, so nothing was written. Choose a new folder.")
    in_the_way: set[str] = set()
    for name, data in files.items():
        in_the_way.update(_obstacles(folder, name, data))
    if in_the_way:
        raise GraderError(
            f"{folder} already holds {some(sorted(in_the_way))}, so nothing was written. Choose a new folder."
        )
    for name, data in files.items():
        path = folder / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:  # fails, and does not overwrite, if one has appeared since
                file.write(data)


def _obstacles(folder: Path, name: str, data: bytes) -> Iterator[str]:
    path = folder / name
    is_the_same = path.is_file() and path.read_bytes() == data
    if os.path.lexists(path) and not is_the_same:
        yield name
    for parent in Path(name).parents[:-1]:
        if os.path.lexists(folder / parent) and not (folder / parent).is_dir():
            yield parent.as_posix()
