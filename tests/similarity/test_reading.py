"""What the comparison sees in one student's code."""

import random

import pytest

from benchmarks.similarity_data.documents import class_documents, documents
from benchmarks.similarity_data.synthetic import CORPUS, FILES, solution
from grader.similarity.compare import rank
from grader.similarity.reading import MAX_CHARACTERS, read


def features(file, text):
    return {f for step in read(documents({file: text})).steps if step.statement.live for f in step.features}


def lines(file, text, live=True):
    statements = [step.statement for step in read(documents({file: text})).steps]
    return [(s.first_line, s.last_line) for s in statements if s.live == live]


@pytest.mark.parametrize(
    ("file", "one", "other"),
    [
        ("a.py", "T = 1\nb = f(T).T", "test = 1\nc = f(test).T"),
        ("a.py", "a = f(1)\nb = g(2)\nh(a, b)", "b = g(2); a = f(1)\nh(a,\n  b)"),
        ("a.py", "import numpy as np\nw = np.linalg.pinv(1)", "from numpy.linalg import pinv\nw = pinv(1)"),
        ("a.py", "a = f(1) * 2", "a = ((f(1)) * 2)"),
        ("a.py", "a = 0.50\na += 1", "a = .5\na = a + \\\n 1"),
        ("a.py", "def f(self):\n  self.a = 'x#'", 'def g(self):\n\t"""Doc."""\n\tself.b = "y" # note'),
        ("a.py", "for i in xrange(3):\n  print i\n  f(i)", "\ufefffor j in range(3):\n  f(j)"),
        ("a.m", "a = b' * c'; % it's\nf(a)", "%{\nx = 1\n%}\nz = b' * ... more\n c', f(z);"),
        ("a.m", "s = 'it''s 5%'; f(s)", 't = "other"; f(t)'),
        ("a.R", "my.sum <- x %*% y # why", "total = x %*%\n y"),
        ("a.R", "if (a) { f(1) } else { g(2) }", "if (b) {\n f(1)\n} else {\n g(2)\n}"),
    ],
)
def test_disguises_change_no_feature(file, one, other):
    assert features(file, one) == features(file, other) != set()


@pytest.mark.parametrize(
    ("file", "one", "other"),
    [
        ("a.py", "a = np.sum(1)", "a = np.mean(1)"),
        ("a.py", "a = f(1)\nb = g(2)\nh(a)", "a = f(1)\nb = g(2)\nh(b)"),
        ("a.m", "a = 2.*b", "a = 2*b"),
        ("a.R", "f <- function(z) min(z)", "f <- function(z) max(z)"),
    ],
)
def test_real_differences_are_kept(file, one, other):
    assert features(file, one) != features(file, other)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "a.py",
            "def f(x):\n a = 1\n for i in x:\n  a += i\n if False:\n  x = 2\n print(x)\n y = x\n return y",
        ),
        (
            "a.m",
            "function y = f(x)\na = 1;\nfor i = x\na = a + i; end\nif false\nx = 2; end\ndisp(x)\ny = x;",
        ),
        (
            "a.R",
            "f <- function(x) {\na=1\nfor (i in x) {\na=a+i }\nif (FALSE) {\nx=2 }\ncat(x)\ny=x\n}",
        ),
    ],
)
def test_dead_statements(file, text):
    assert lines(file, text, live=False) == [(n, n) for n in range(2, 8)]


def test_line_numbers():
    assert lines("a.py", '\n"""a\nb"""\nx = [1,\n 2]\n\n# c\ny = 1 + \\\n 2\nz = 3') == [
        (4, 5),
        (8, 9),
        (10, 10),
    ]
    assert lines("a.m", "%{\n\n%}\nx = 1 + ...\n 2;\ny = 3") == [(4, 5), (6, 6)]


def test_an_open_bracket_does_not_swallow_the_next_function():
    good = "def g(x):\n    return h(x) + 1\n"
    assert features("a.py", good) <= features("a.py", "def f(x:\n    y = ((x\n" + good)


def test_python_2_and_broken_copies_are_found():
    original = {file.name: file.read_text() for file in (CORPUS / "right2/old_builtins").glob("*.py")}
    broken = {name: text.replace("):", ")", 1) + "'''" for name, text in original.items()}
    [pair] = rank(class_documents({"a": original, "b": broken, "c": solution("py", "c")}), [], {}).pairs
    assert pair.students == ("a", "b")


@pytest.mark.parametrize("language", FILES)
@pytest.mark.parametrize(
    "piece", ["(", "{", "'", '"\\', "'''\"", "%{\n", "9", "a.", "a=a\n", " ", "\0\ud800"]
)
def test_hostile_text_is_cut_and_hides_nothing(language, piece):
    own = solution(language, "a")
    hostile = own | {f"huge.{language}": piece * (5 * MAX_CHARACTERS)}
    ranking = rank(class_documents({"a": own, "b": hostile}), [], {})
    assert ranking.too_long == ["b"]
    assert ranking.pairs[0].score > 0.8


@pytest.mark.parametrize("language", FILES)
def test_any_jumble_of_tokens_is_read(language):
    rng = random.Random(0)
    words = "def function if else end for in False return import self a b 0"
    marks = "( ) [ ] { } = += <- . $ :: , ; ' \" % # ..."
    pieces = [*words.split(), *marks.split(), "\n", "\n", "\n  ", "\\\n", "%{\n"]
    for _ in range(500):
        text = " ".join(rng.choices(pieces, k=rng.randrange(30)))
        for first, last in lines(f"a.{language}", text):
            assert 1 <= first <= last <= text.count("\n") + 1
