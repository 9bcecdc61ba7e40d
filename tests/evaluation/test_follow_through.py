import pytest

RUBRIC = """
    cases: 15
    provide: [given.py]
    questions:
      centre: {points: 1, sizes: {n: 2..6}, args: {x: "float[n]", g: {function: [cube]}}, returns: "float[n]"}
      spread: {points: 2, sizes: {n: 2..6}, args: {x: "float[n]", g: {function: [cube]}}, returns: float, uses: [centre]}
      root: {points: 4, sizes: {n: 2..6}, args: {x: "float[n]", g: {function: [cube]}}, returns: float, uses: [spread]}
"""
CENTRE = "def centre(x, g): return g(x) - g(x).mean()\n"
SPREAD = "def spread(x, g): return (centre(x, g=g) ** 2).mean()\n"
ROOT = "def root(x, g): return (1 + spread(x, g)) ** 0.5\n"
WRONG = "def centre(x, g): return g(x)\n"
GIVEN = {"given.py": "def cube(x): return x**3"}


def one_file(centre=CENTRE, spread=SPREAD):
    return {"work.py": centre + spread + ROOT}


def three_files(centre=CENTRE, spread=SPREAD):
    return {
        "centre.py": centre,
        "spread.py": "from centre import centre\n" + spread,
        "root.py": "from spread import *\n" + ROOT,
    }


@pytest.mark.parametrize(("layout", "setting"), [(one_file, "    file: work\n"), (three_files, "")])
def test_one_mistake_is_charged_once_and_a_stub_gains_nothing(course, layout, setting):
    course.set(RUBRIC + setting, layout() | GIVEN)
    course.submit("first-wrong", layout(WRONG))
    course.submit("first-absent", layout("\n"))
    course.submit("both-wrong", layout(WRONG, SPREAD.replace("mean", "sum")))
    course.submit("stub", layout(WRONG, "def spread(x, g): pass\n"))
    course.submit("lambda", layout(WRONG, SPREAD.replace("g=g", "lambda v: g(v)")))
    graded = course.grade()
    assert {name: [mark["score"] for mark in s["questions"].values()] for name, s in graded.items()} == {
        "first-wrong": [0, 2, 4],
        "first-absent": [0, 2, 4],
        "both-wrong": [0, 0, 4],
        "stub": [0, 0, 4],
        "lambda": [0, 0, 4],
    }
    assert "with a right centre in place of yours" in graded["first-wrong"]["questions"]["spread"]["feedback"]
    assert [name for name, student in graded.items() if student["needs_review"]] == ["lambda"]


def test_a_question_cannot_ask_for_its_own_answer(course):
    course.set(RUBRIC + "    file: work\n", one_file() | GIVEN)
    forger = """def spread(x, g):
        for cell in getattr(centre, "__closure__", None) or ():
            if cell.cell_contents == "centre":
                cell.cell_contents = "spread"
        return centre(x, g)\n"""
    course.submit("forger", one_file(WRONG, forger))
    assert course.grade()["forger"]["questions"]["spread"]["score"] == 0


def test_endless_asking_ends_and_a_mended_reference_is_asked_again(course):
    rubric = """
        file: work
        limits: {cpu: 0.5, total_cpu: 0.5}
        questions:
          g: {points: 1, cases: 3, args: {k: 1..9}, returns: int}
          f: {points: 1, cases: 3, args: {k: 1..9}, returns: int, uses: [g]}
    """
    reference = (
        "def g(k):\n    assert k < LIMIT\n    return sum(range(200_000)) * 0 + k\ndef f(k): return k + 20\n"
    )
    course.set(rubric, {"work.py": reference + "LIMIT = 10"})
    course.submit("beyond", {"work.py": "def g(k): return 0\ndef f(k): return g(k + 20)"})
    course.submit("endless", {"work.py": "def g(k): return 0\ndef f(k):\n    while g(k): pass"})
    assert [(s["score"], s["needs_review"]) for s in course.grade().values()] == [(0, True), (0, True)]
    course.set(rubric, {"work.py": reference + "LIMIT = 99"})
    assert course.grade()["beyond"]["score"] == 1
