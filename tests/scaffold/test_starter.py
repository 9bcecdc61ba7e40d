import pytest

from grader.workers.catalogue import find_interpreter
from tests.support import files_in, grader

RUBRIC = """
    file: hw
    cases: 10
    runtimes: [python3, octave, r]
    provide: [tools.py]
    questions:
      largest:
        points: 1
        about: |
          Where the largest entry is,
          and what it is.
        args: {x: "float[3] in 7..9"}
        returns: {place: index, value: float}
      discussion: {points: 1, manual: true, capture: true}
      essay: {points: 1, manual: true}
"""
FILES = {"hw.py": "def largest(x): return int(x.argmax()), x.max()", "tools.py": "ONE = 1"}


def starters(course, *options):
    return grader("starter", course.rubric, "--out", course.root / "start", "--jobs", 1, *options)


@pytest.mark.parametrize(("runtime", "name"), [("python3", "hw.py"), ("octave", "hw.m"), ("r", "hw.R")])
def test_a_starter_loads_and_earns_nothing(course, runtime, name):
    course.set(RUBRIC, FILES)
    assert starters(course).status == 0
    files = files_in(course.root / "start")
    assert sorted(files) == ["hw.R", "hw.m", "hw.py", "tools.py"]
    text = files[name].decode()
    assert "Where the largest entry is, and what it is." in text
    assert f"counted from {int(runtime != 'python3')}" in text
    assert "discussion" in text and "essay" not in text and "7" not in text
    if not find_interpreter(runtime):
        pytest.skip(f"{runtime} is not installed")
    mark = course.marks(name, "largest", sample=text)["sample"]
    assert (mark["score"], "not been written yet" in mark["feedback"]) == (0, True)


def test_the_instructors_template_is_handed_out_and_edits_are_kept(course):
    course.set(RUBRIC + "    starters: [template.py]", FILES | {"template.py": "def largest(x): pass"})
    assert starters(course, "--runtime", "python3").status == 0
    assert sorted(files_in(course.root / "start")) == ["template.py", "tools.py"]
    (course.root / "start" / "template.py").write_text("edited")
    assert starters(course, "--runtime", "python3").status == 2
    assert (course.root / "start" / "template.py").read_text() == "edited"


def test_a_template_that_holds_a_solution_is_refused(course):
    course.set(RUBRIC + "    starters: [template.py]", FILES | {"template.py": FILES["hw.py"]})
    assert "template.py earns 1 for largest" in starters(course).err
    assert "the reference itself" in grader("kit", course.rubric, "--out", course.root / "hw.pyz").err
    assert not (course.root / "start").exists()
