"""Moves a person's file out of the way of one that grader must write."""

import itertools
import os
import shutil
from pathlib import Path

from grader.files import holds_something


class Kept:
    """The folder `kept` among the results. Nothing in it is ever replaced or deleted."""

    FOLDER = "kept"

    def __init__(self, results: Path) -> None:
        self._results = results
        self.moved: dict[Path, Path] = {}
        """Where each file went in this run."""

    def take(self, path: Path) -> None:
        """Frees `path`, which lies among the results. An absent or empty file has nothing to keep."""
        if not holds_something(path):
            return
        wanted = self._results / self.FOLDER / path.relative_to(self._results)
        place = wanted
        numbers = itertools.count(2)
        while os.path.lexists(place):
            place = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, place)
        self.moved[path] = place
