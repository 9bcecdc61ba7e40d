"""Reads the examples of docs/how-to.md, for their test and their benchmark."""

import re
import textwrap
from dataclasses import dataclass

from tests.support import ROOT

_SOLUTION = re.compile(r"^`([\w.]+)`.*:\n\n```python\n((?s:.*?))```", re.M)
_QUESTIONS = re.compile(r"```yaml\n(.*?)```", re.S)


@dataclass
class Example:
    title: str
    solutions: dict[str, str]
    questions: str


def examples():
    page = (ROOT / "docs" / "how-to.md").read_text("utf-8")
    found = []
    for section in re.split(r"^## ", page, flags=re.M)[1:]:
        title = section.splitlines()[0]
        found.append(Example(title, dict(_SOLUTION.findall(section)), "".join(_QUESTIONS.findall(section))))
    return found


def rubric_of(chosen):
    """It lacks only its `reference` line."""
    questions = "".join(example.questions for example in chosen)
    return f"seed: 1\nquestions:\n{textwrap.indent(questions, '  ')}"
