"""MATLAB's live scripts, once `intake/live.py` has taken their code out of the zip that they are."""

from grader.languages.matlab.language import MATLAB
from grader.languages.notebooks.form import Chunk, Contents, Form


class LiveScript(Form):
    suffixes = (".mlx",)
    languages = (MATLAB,)

    def has_sign(self, text: str) -> bool:
        return False  # by now it reads as any script does

    def read(self, text: str) -> Contents:
        # The Live Editor numbers the lines of code straight through, from one block to the next.
        return Contents(MATLAB, [Chunk("", MATLAB, text)])
