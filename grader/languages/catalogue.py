"""The languages that there are."""

from grader.languages.language import Language
from grader.languages.matlab.language import MATLAB
from grader.languages.python.language import PYTHON
from grader.languages.r.language import R

LANGUAGES: list[Language] = [PYTHON, MATLAB, R]


def language_of_script(suffix: str) -> Language | None:
    return next((language for language in LANGUAGES if language.suffix.lower() == suffix.lower()), None)
