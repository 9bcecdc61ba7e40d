"""The forms that there are."""

from collections.abc import Sequence

from grader.languages.language import Language
from grader.languages.notebooks.form import Form
from grader.languages.notebooks.jupyter import Jupyter
from grader.languages.notebooks.knitr import RMarkdown, Sweave
from grader.languages.notebooks.live import LiveScript
from grader.languages.notebooks.marimo import Marimo
from grader.languages.notebooks.markdown import MarkdownNotebook

FORMS: list[Form] = [Jupyter(), Marimo(), RMarkdown(), MarkdownNotebook(), Sweave(), LiveScript()]


def form_of(suffix: str, text: str) -> Form | None:
    """None for a script, and for a file that holds no code."""
    for form in FORMS:
        if suffix.lower() in map(str.lower, form.suffixes) and (not form.needs_sign or form.has_sign(text)):
            return form
    return None


def suffixes_of(languages: Sequence[Language]) -> list[str]:
    """Of all the files that can hold code in these languages. Those of their scripts come first, in order."""
    suffixes = [language.suffix for language in languages]
    for form in FORMS:
        if not set(form.languages).isdisjoint(languages):
            suffixes += form.suffixes
    return list(dict.fromkeys(suffixes))
