"""Python's edits, on code of every shape."""

import ast
import difflib

import pytest

from grader.edits.python.editor import PythonEditor
from tests.quality.slips.corpus import beginners, boosting
from tests.support import ROOT

OWN = ["grader/edits/python/names.py", "grader/values/wire.py", "grader/course/parallel.py"]
ODD = """\
@decorated(1)
async def f(a, /, *b, c=[], **d) -> int:
    if a: return; pass
    elif (n := a[::2, ...]) is not None: yield from n
    else:
\t\tpass
x = lambda: (yield); y = f"{x!r:>{1 + 2}} é" 'z'; z = 1e999 + 2j
class C(B, metaclass=M): a: int = 1
def g(): "only a docstring"
with a as b, c: del b[()]
while x: continue
else: print(*(), **{})
"""


def edits_of(text):
    editor = PythonEditor({"hw.py": text}, [])
    return [edit for piece in editor.pieces(None) for edit in editor.edits(piece)]


@pytest.mark.parametrize(
    "text", [ODD, *((ROOT / name).read_text("utf-8") for name in OWN)], ids=["odd", *OWN]
)
def test_any_code_has_edits_and_each_lies_in_its_piece(text):
    edits = edits_of(text)
    assert len(edits) > 50
    for edit in edits:
        assert 0 <= edit.start <= edit.end <= len(edit.piece.text) and edit.lines[0] in edit.piece.lines


def test_nearly_every_edit_is_python_and_changes_something_near_the_line_that_it_names():
    tried = broken = 0
    for program in [*beginners()[::20], *boosting()[::20]]:
        for edit in edits_of(program.code)[::3]:
            edited = edit.applied({"hw.py": program.code})["hw.py"]
            tried += 1
            try:
                ast.parse(edited)
            except SyntaxError:
                broken += 1
            matcher = difflib.SequenceMatcher(None, program.code.split("\n"), edited.split("\n"))
            changed = [(start, end) for sort, start, end, _, _ in matcher.get_opcodes() if sort != "equal"]
            assert not changed or changed[0][0] - 6 <= edit.lines[0] <= changed[-1][1] + 6, edited
    assert tried > 1000 and broken < tried / 25


@pytest.mark.parametrize(
    "text", ["def f(:", "(" * 5000, "x = " + "1 + " * 4000 + "1", "a\rb = 1", "\0", "x = 1\n" * 30_000]
)
def test_what_cannot_be_read_or_is_too_long_has_no_edits(text):
    assert edits_of(text) == []
