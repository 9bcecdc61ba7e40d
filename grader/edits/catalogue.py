"""The editor of each language."""

from grader.edits.edit import Editor
from grader.edits.matlab.editor import MatlabEditor
from grader.edits.python.editor import PythonEditor
from grader.edits.r.editor import REditor
from grader.languages.language import Language

EDITORS: dict[str, type[Editor]] = {"python": PythonEditor, "matlab": MatlabEditor, "r": REditor}


def editor_for(language: Language) -> type[Editor] | None:
    return EDITORS.get(language.name)
