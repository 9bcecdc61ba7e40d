"""One class, graded once, for all that its markers are shown."""

import csv
import shutil

import pytest

from grader.workers.catalogue import find_interpreter
from tests.evaluation.manual.documents import PDF, code, encoded, notebook, picture, prose
from tests.support import Course, grader, read_students, write

RUBRIC = """
    file: hw
    cases: 5
    starters: [template.ipynb]
    submission: {other_files: {penalty: 1}, must_load: assignment}
    questions:
      double: {points: 1, args: {x: float}}
      plot: {points: 1, manual: true, show: figures, after: Question 2}
      why: {points: 2, manual: true, show: answer, after: Question 3, about: Says why the line rises.}
      report: {points: 1, manual: true, show: [pdf, images]}
"""
DOUBLE = "def double(x): return 2 * x"
SCRIPT = "<script>document.title = 'ran'</script>"
LONG = "So it goes on. " * 3000 + "The end."


def work(plot=(), answer=("*Your answer here*",), heading="## Question 3"):
    first = [code("import matplotlib.pyplot as plt\nplt.plot([3, 1])" if plot else ""), code(DOUBLE)]
    prompt = f"{heading}\nWhy does the line rise?"
    return notebook(
        "## Question 1", *first, "## Question 2\nPlot it.", *plot, prompt, *answer, "## Question 4"
    )


PASTED = prose(
    f"Because x grows. {SCRIPT}\n\n![image.png](attachment:image.png) ![](data:image/png;base64,{encoded('pasted')})"
    "\n![](figs/own%20one.png) ![](lost.png)",
    attachments={"image.png": {"image/png": encoded("attached")}},
)
DRAWS = (
    "plt.plot([1, 2])\nplt.title('One')\nplt.show()\nplt.bar([1, 2], [2, 1])\nplt.clf()\nplt.hist([1, 2, 2])"
)
STUDENTS = {
    "sample-stored": {
        "hw.ipynb": work([code("1 / 0", {"image/png": encoded("stored") + "\n"})], [PASTED]),
        "figs/own one.png": picture("own"),
        "report.pdf": PDF,
    },
    "sample-drawn": {
        "hw.ipynb": work([code("absent"), code(DRAWS, {"image/svg+xml": f"<svg>{SCRIPT}</svg>"})], [LONG]),
        "report.pdf": PDF,
    },
    "sample-untouched": {"hw.ipynb": work(), "report.pdf": SCRIPT.encode()},
    "sample-retitled": {"hw.ipynb": work(answer=["My own words."], heading="## Third")},
    "sample-script": {
        "hw.py": f"{DOUBLE}\nimport pandas\n# Question 2\npandas.Series([1, 2]).plot()\n# Question 3\n# It rises."
    },
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("showing"))
    course.set(RUBRIC, {"hw.py": DOUBLE, "template.ipynb": work()})
    for student, files in STUDENTS.items():
        course.submit(student, files)
    course.grade()
    return course


def exhibit(course, student, question):
    shown = read_students(course.out)[f"sample-{student}"]["questions"][question]["exhibit"]
    files = [(course.out / "marking/files" / each["file"]).read_bytes() for each in shown["attachments"]]
    text = "".join(each["text"] for each in shown["writings"] if each["sort"] == "prose")
    return shown | {"files": files, "text": text, "notes": " ".join(shown["notes"])}


def test_an_answer_comes_with_its_pictures(marked):
    shown = exhibit(marked, "stored", "why")
    assert shown["state"] == "found" and shown["text"].startswith("Because x grows.")
    assert shown["files"] == [picture("attached"), picture("pasted"), picture("own")]
    assert "lost.png, which is not in the submission" in shown["notes"]


def test_saved_figures_are_shown_and_others_are_drawn_from_the_questions_own_cells(marked):
    assert exhibit(marked, "stored", "plot")["files"] == [picture("stored")]
    drawn = exhibit(marked, "drawn", "plot")
    assert drawn["state"] == "found" and [data[1:4] for data in drawn["files"]] == [b"PNG"] * 3
    assert "NameError: name 'absent'" in drawn["notes"]
    assert len(exhibit(marked, "script", "plot")["files"]) == 1


def test_nothing_is_blank_or_cut_in_silence(marked):
    states = [exhibit(marked, "untouched", name)["state"] for name in ("plot", "why", "report")]
    assert states == ["unanswered", "unanswered", "not found"]
    lost = exhibit(marked, "retitled", "why")
    assert lost["state"] == "not found" and "My own words." in lost["text"] and "Plot it" not in lost["text"]
    long = exhibit(marked, "drawn", "why")
    assert "Only the first 30,000" in long["notes"] and long["files"][0].endswith(b"The end.")
    assert "cut short" not in (marked.out / "marking/why.html").read_text()


def test_a_report_breaks_no_rule_and_is_stored_once(marked):
    assert [each["penalties"] for each in read_students(marked.out).values() if "stored" in each["id"]] == [
        []
    ]
    assert exhibit(marked, "drawn", "report")["files"] == [PDF]
    assert len(list(marked.out.rglob("*.pdf"))) == 1


def test_the_marks_file_points_to_the_page(marked):
    with (marked.root / "out-marks.csv").open(encoding="utf-8-sig") as file:
        details = {(row["student"], row["question"]): row["details"] for row in csv.DictReader(file)}
    assert details["sample-script", "why"].startswith(
        "See marking/why.html#sample-script in the results.\nFound"
    )
    assert details["sample-script", "why"].endswith("It rises.")
    assert 'id="sample-script"' in (marked.out / "marking/why.html").read_text()


def test_a_browser_shows_the_pictures_and_runs_no_script(marked):
    sync_api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is missing")
    with sync_api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for name, count in {"marking/why.html": 3, "students/sample-stored.html": 5}.items():
            page.goto((marked.out / name).as_uri())
            for image in page.locator("img").all():
                image.scroll_into_view_if_needed()
            page.wait_for_function("() => [...document.images].every(image => image.complete)")
            assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == count
            assert page.title() != "ran" and SCRIPT in page.inner_text("main")


def test_files_are_removed_when_stale_and_made_again_when_lost(marked, tmp_path):
    shutil.copytree(marked.root, tmp_path, dirs_exist_ok=True)
    course = Course(tmp_path)
    write(course.out, {"marking/files/mine.png": picture("mine")})
    next(course.out.rglob("*.pdf")).unlink()
    (course.submissions / "sample-drawn.zip").unlink()
    (tmp_path / "out-marks.csv").unlink()
    course.grade()
    stored = {path.read_bytes() for path in (course.out / "marking/files").iterdir()}
    assert PDF in stored and picture("mine") in stored
    assert stored.isdisjoint(exhibit(marked, "drawn", "plot")["files"])


def test_check_and_a_kit_say_whether_it_was_found(marked, run_kit):
    kit = marked.root / "hw.pyz"
    assert grader("kit", marked.rubric, "--out", kit, "--jobs", 1).status == 0
    for student, said in {
        "untouched": "Unanswered: hw.ipynb",
        "retitled": '"Question 3" was not found',
    }.items():
        path = marked.submissions / f"sample-{student}.zip"
        assert said in grader("check", marked.rubric, path, "--question", "why").out
        assert said in run_kit(kit, path).out
    zipped = run_kit(kit, marked.submissions / "sample-stored.zip", "--zip", "handed")
    assert "report.pdf" in zipped.out.partition("\n")[0] and "Found: hw.ipynb" in zipped.out


def test_too_many_pictures_and_a_broken_notebook_are_named(course):
    course.set("questions: {why: {points: 1, manual: true, show: answer}}", {"notes.txt": ""})
    many = "".join(f"![](data:image/png;base64,{encoded(str(number))})" for number in range(300))
    marks = course.marks("hw.ipynb", "why", many=notebook(prose(many, tags=["why"])), broken=b"{")
    shown = marks["many"]["exhibit"]
    assert len(shown["attachments"]) == 24 and "more files than are shown" in shown["notes"][0]
    assert "hw.ipynb cannot be read: it is not valid JSON" in marks["broken"]["exhibit"]["notes"][0]


def test_python_2_survives_running_a_script_from_the_top(course):
    if not find_interpreter("python2.7"):
        pytest.skip("python2.7 is not installed")
    course.set(
        "runtimes: [python2.7]\nquestions: {q1: {points: 1, manual: true, show: figures}}", {"notes.txt": ""}
    )
    shown = course.marks("hw.py", "q1", old="# Q1\nprint 1 / 0")["old"]["exhibit"]
    assert "ZeroDivisionError" in " ".join(shown["notes"])


def test_a_function_under_capture_draws_and_a_long_print_is_said_to_be_cut(course):
    course.set(
        "file: hw\nquestions: {draw: {points: 1, manual: true, capture: true, show: figures}}", {"hw.py": ""}
    )
    drawing = "import matplotlib.pyplot as plt\nplt.plot([1])\ndef draw():\n    plt.plot([2, 1])\n    print('x' * 5000)"
    course.submit("sample-absent", {"notes.txt": "None yet."})
    marks = course.marks("hw.py", "draw", drawing=drawing, blank="def draw(): pass")
    assert [each["title"] for each in marks["drawing"]["exhibit"]["attachments"]] == ["drawn by draw"]
    assert marks["drawing"]["captured"].endswith("characters that it printed are kept.]")
    assert marks["blank"]["exhibit"]["state"] == "unanswered"
    assert "hw.py was not found" in marks["sample-absent"]["captured"]
