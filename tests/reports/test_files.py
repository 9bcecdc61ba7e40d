"""Which files the pages are, what they hold, and when they are written."""

import copy
import html
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.marks.findings import Place
from grader.marks.results import Passage, Penalty, Results, SimilarPair
from grader.reports.colours import coloured, language_of
from grader.reports.groups import group_mistakes
from grader.reports.names import student_page
from grader.reports.overview import summarise
from tests.reports.samples import publish, right, still_open, student, write_pages, wrong
from tests.support import files_in

PAIR = SimilarPair(("sample-a", "sample-b"), 0.9, [Passage(("a.py", "b.py"), (1, 1), (1, 1))])
SOURCES = {"sample-a": {"a.py": "first = 1"}, "sample-b": {"b.py": "second = 1"}}


def two(folder, sources=SOURCES, mark=None, **fields):
    students = [student("sample-a", mark or right(), **fields), student("sample-b")]
    return publish(folder, students, sources, similar=[PAIR])


def rewritten(folder, action):
    def identities():
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.rglob("*.html")}

    before = identities()
    action()
    return {
        path.stem.partition("pair-")[0] or "pair" for path, now in identities().items() if before[path] != now
    }


@pytest.mark.parametrize("id", ["sample", "k12345678", "sample-loops", "s.ample@example.org", "console"])
def test_an_ordinary_id_is_its_page(id):
    assert student_page(id) == f"{id}.html"


def test_awkward_ids_get_safe_and_distinct_pages(tmp_path):
    ids = [
        "zoe",
        "Zoe",
        "ZOE",
        "zoë",
        "zoe\u0308",
        "zoe ",
        "zoe.",
        "zoe\n",
        "../zoe",
        "a/b",
        "a\\b",
        "a:b",
        "",
        ".",
        "..",
    ]
    ids += [
        "con",
        "nul.x",
        "COM1",
        "李",
        "王",
        "\ud800",
        "\\ud800",
        "x" * 300,
        "x" * 301,
        student_page("Zoe")[:-5],
    ]
    pages = [each.page for each in publish(tmp_path, [student(id) for id in ids]).students]
    assert len({unicodedata.normalize("NFKD", page).casefold() for page in pages}) == len(ids)
    assert sorted(files_in(tmp_path / "students")) == sorted(pages)
    assert all(re.fullmatch(r"\w[\w.~-]{0,90}\.html", page, re.ASCII) for page in pages)
    assert not {page.partition(".")[0] for page in pages} & {"con", "nul", "com1"}


def test_a_students_page_is_the_same_whatever_is_known_of_others(tmp_path):
    publish(tmp_path / "alone", [student("sample-a")], SOURCES)
    two(tmp_path / "together", review=["may have cheated"])
    alone, together = (
        files_in(tmp_path / each / "students")["sample-a.html"] for each in ("alone", "together")
    )
    assert alone == together


def test_only_what_changed_is_written_again(tmp_path):
    two(tmp_path)
    assert rewritten(tmp_path, lambda: two(tmp_path)) == set()
    assert rewritten(tmp_path, lambda: two(tmp_path, review=["look"])) == {"index"}
    assert rewritten(tmp_path, lambda: two(tmp_path, mark=wrong())) == {"index", "sample-a"}
    edited = SOURCES | {"sample-b": {"b.py": "second = 2"}}
    assert rewritten(tmp_path, lambda: two(tmp_path, edited, wrong())) == {"index", "sample-b", "pair"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:500]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"sample-", b"other-")),
    ],
)
def test_a_damaged_page_comes_back(tmp_path, damage):
    two(tmp_path)
    pages = {path: path.read_bytes() for path in tmp_path.rglob("*.html")}
    for path in pages:
        damage(path)
    two(tmp_path)
    assert len(pages) == 4
    assert {path: path.read_bytes() for path in pages} == pages


def test_stale_pages_go_and_nothing_else(tmp_path):
    two(tmp_path)
    (tmp_path / "students" / "copy.html").write_bytes((tmp_path / "students" / "sample-b.html").read_bytes())
    (tmp_path / "similar" / "pair-notes.html").write_text("mine")
    publish(tmp_path, [student("sample-a")])
    assert sorted(files_in(tmp_path / "students")) == ["copy.html", "sample-a.html"]
    assert list(files_in(tmp_path / "similar")) == ["pair-notes.html"]
    assert "sample-b" not in (tmp_path / "index.html").read_text("utf-8")


def test_groups_are_largest_first_and_keep_to_one_question():
    kinds = ["rare", "common", "common", "", ""]
    students = [
        student(f"s{n}", wrong(kind), wrong("common", question="predict")) for n, kind in enumerate(kinds)
    ]
    students.append(student("ours", wrong("rare", None, "ungraded"), right("predict")))
    groups = [(group.example.id, [s.id for s in group.students]) for group in group_mistakes(students)]
    assert groups == [("predict", ["s0", "s1", "s2", "s3", "s4"]), ("fit", ["s1", "s2"]), ("fit", ["s0"])]


@pytest.mark.parametrize(
    ("marks", "warning"),
    [
        (
            [wrong()] * 3 + [right()] * 2,
            "fit: 3 of 5 students agree on an answer that differs from the reference",
        ),
        ([wrong()] * 3 + [wrong("", verdict="missing")] * 4, "fit: 3 of 3 students agree"),
        ([wrong(verdict="error")] * 3, "fit: 3 of 3 students fail in the same way"),
        ([wrong()] * 3 + [right()] * 3, None),
        ([wrong()] * 2, None),
        ([wrong(kind) for kind in "abcd"], None),
    ],
)
def test_a_warning_when_most_agree(tmp_path, marks, warning):
    results = publish(
        tmp_path, [student(f"s{n}", mark) for n, mark in enumerate(marks)], warnings=["earlier"]
    )
    assert [text[: len(warning or "")] for text in results.warnings[1:]] == ([warning] if warning else [])
    assert all(text in (tmp_path / "index.html").read_text("utf-8") for text in results.warnings)


def test_the_histogram_keeps_full_marks_apart():
    overview = summarise([student("s", wrong(score=score)) for score in (0, 0.9, 3, 9.9, 10, 12)])
    assert {lowest: count for lowest, count in overview.histogram if count} == {0: 2, 3: 1, 9: 1, 10: 2}
    assert (overview.mean, overview.median) == (5.97, 6.45)


@pytest.mark.parametrize(
    ("file", "runtime", "language"),
    [
        ("k1.m", "", "matlab"),
        ("mil.R", "", "r"),
        ("helper.py", "r", "python"),
        ("mil.ipynb, cell 3", "python3", "python"),
        ("mil.ipynb, cell 3", "r", "r"),
        ("mil.ipynb, cell 3.R", "", "r"),
        ("mil.Rmd, chunk 2 (fit)", "r", "r"),
        ("mil.qmd, chunk 2", "python3", "python"),
    ],
)
def test_the_language_of_a_file(file, runtime, language):
    assert language_of(file, runtime) == language


WORDS = [
    "function",
    "def",
    "end",
    "x",
    "<b>",
    "&amp;",
    '"""',
    "%{",
    "%}",
    "...",
    "f'",
    *"\n\n \t'\"\\()[]{}=%#`1é",
]


@pytest.mark.parametrize("language", ["python", "matlab", "r"])
@given(words=st.lists(st.sampled_from(WORDS), max_size=30))
def test_colouring_changes_no_code(language, words):
    lines = coloured("".join(words), language)
    bare = [re.sub(r'<span class="\w">([^<]*)</span>', r"\1", line) for line in lines]
    assert bare == html.escape("".join(words)).split("\n")


@pytest.mark.parametrize("text", ["<" * 3_000_000, "\n" * 300_000, ("\x00&" * 500 + "\n") * 3000], ids=len)
def test_a_page_is_bounded(tmp_path, text):
    files = {"fit.py": text} | {f"{n}.py": text[:2000] for n in range(500)}
    part = text[:5000]
    mark = wrong(call=text, details=[text], trace=[Place("fit.py", 2, part, part)] * 100)
    big = student("sample-a", mark, still_open(text), name=text, review=[part] * 100)
    big.penalties = [Penalty("printing", 1, part)] * 500
    pair = SimilarPair(PAIR.students, 1, [Passage(("fit.py", "fit.py"), (1, 1), (10**6, 10**6))], [text])
    other = student("sample-b", right(), still_open())
    publish(tmp_path, [big, other], dict.fromkeys(pair.students, files), similar=[pair])
    assert max(path.stat().st_size for path in tmp_path.rglob("*.html")) < 1_500_000


@pytest.mark.parametrize("place", [("a.py", 0), ("a.py", -5), ("a.py", 2), ("a.py", 10**30), ("gone.py", 1)])
def test_a_line_that_is_not_there_is_shown_as_reported(tmp_path, place):
    two(tmp_path, mark=wrong(trace=[Place(*place, text="reported()")]))
    assert ">reported()\n</mark>" in (tmp_path / "students" / "sample-a.html").read_text("utf-8")


def test_the_class_page_names_those_not_fully_compared(tmp_path):
    publish(tmp_path, [student("a"), student("b")], too_short_to_compare=["a"], partly_compared=["b"])
    short, long = (
        (tmp_path / "index.html").read_text("utf-8").split("Too short to tell: 1")[1].split("only a part")
    )
    assert "students/a.html" in short
    assert "students/b.html" in long


def test_writing_the_pages_changes_nothing_in_the_results(tmp_path):
    results = Results(1, "homework", students=[student(f"sample-{letter}", wrong()) for letter in "abc"])
    before = copy.deepcopy(results)
    write_pages(results, {}, tmp_path)
    assert results == before
    assert len(files_in(tmp_path / "students")) == 3


def test_a_run_warns_when_most_agree(course):
    course.set("cases: 3\nquestions: {f: {points: 1, args: {x: float}}}", {"f.py": "def f(x): return 2 * x"})
    course.marks("f.py", "f", **dict.fromkeys(["sample-a", "sample-b", "sample-c"], "def f(x): return 3 * x"))
    for name in ("results.json", "index.html"):
        assert (course.out / name).read_text("utf-8").count("f: 3 of 3 students agree") == 1
