"""File names for pages. Each depends on nobody else in the class, and is distinct on every file system."""

import re
import unicodedata

from grader.files import digest
from grader.marks.results import SimilarPair

_ORDINARY = re.compile(r"[a-z0-9_][a-z0-9_.@+-]{0,79}")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def student_page(student: str) -> str:
    if _ORDINARY.fullmatch(student) and not _WINDOWS_DEVICE.match(student):
        return f"{student}.html"
    letters = unicodedata.normalize("NFKD", student).encode("ascii", "ignore").decode().lower()
    readable = "-".join(re.findall("[a-z0-9]+", letters))[:40] or "student"
    # No ordinary id has a tilde, so none can take this name.
    return f"{readable}~{digest(student.encode(errors='surrogatepass'))}.html"


def marking_address(question: str, student: str) -> str:
    """From the results folder: the student's place on the page that shows every answer to the question."""
    return f"marking/{student_page(question)}#{student_page(student).removesuffix('.html')}"


def pair_page(pair: SimilarPair) -> str:
    return f"pair-{digest(*map(student_page, pair.students))}.html"
