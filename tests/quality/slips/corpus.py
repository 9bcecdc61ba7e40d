"""Reads the model-written wrong programs by which the search for a mending edit is measured."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

HERE = Path(__file__).parent
BEGINNERS = HERE / "beginners" / "rubric.yaml"
OTHER = HERE / "other" / "rubric.yaml"
FILE_NAMES = {"matlab": "hw.m", "r": "hw.R"}


@dataclass(frozen=True)
class Program:
    question: str
    name: str
    file_name: str
    code: str
    places: tuple[tuple[int, ...], ...] | None = None
    """The places that must change, each as the lines (from 1) of which any will do. None if not labelled."""


def beginners():
    """Each is named by its number. Odd ones are for development, and even ones are held out."""
    return [
        Program(path.stem, number, "hw.py", code)
        for path in sorted((HERE / "beginners" / "programs").glob("*.txt"))
        for number, code in _sections(path)
    ]


def other(language):
    """The wrong programs in "matlab" or "r"."""
    programs = []
    for heading, code in _sections(HERE / "other" / f"{language}.txt"):
        question, name, _, lines = heading.split()
        places = tuple((int(line),) for line in lines.split(","))
        programs.append(Program(question, name, FILE_NAMES[language], code, places))
    return programs


def other_right(language):
    """A right program for each question, in "matlab" or "r"."""
    return [
        Program(heading.split()[0], "right", FILE_NAMES[language], code, ())
        for heading, code in _sections(HERE / "other" / f"{language}-right.txt")
    ]


def boosting():
    """The bugs of `rubrics/boosting.yaml`."""
    programs = []
    for key, places in yaml.safe_load((HERE / "boosting-lines.yaml").read_text(encoding="utf-8")).items():
        question, name = key.split("/")
        code = (HERE.parent / "corpus" / "bugs" / f"{key}.py").read_text(encoding="utf-8")
        if places is not None:
            places = tuple(tuple(place) if isinstance(place, list) else (place,) for place in places)
        programs.append(Program(question, name, f"{question}.py", code, places))
    return programs


def _sections(path):
    """Each `### heading` with the code under it."""
    _, *parts = re.split(r"^### (.+)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return zip(parts[::2], parts[1::2], strict=True)
