"""What a slip does to marks, pages and commands."""

from grader.course import grade
from grader.slips import find
from tests.slips.test_python import RIGHT, RUBRIC
from tests.support import grader, read_students
from tests.tasks.support import feedback, graded, scores

SLIPPED = RIGHT.replace(">", ">=")
WITHOUT_CREDIT = RUBRIC.replace("deductions: {slip: 0.4}", "")


def test_the_student_sees_the_line_and_staff_see_the_edit(course):
    renamed = SLIPPED.replace("item >", "each >").replace("item in", "each in")
    students = graded(course, RUBRIC, RIGHT, one=SLIPPED, other=renamed, third=RIGHT.replace("= 0", "= 1"))
    assert students["one"]["questions"]["above"]["slip"] == {"file": "hw.py", "lines": [4]}
    page = (course.out / "students" / students["one"]["page"]).read_text("utf-8")
    assert "One change on line 4 makes this right." in page
    assert "in place of" not in page and "<ins>" not in page
    assert "item > limit" not in feedback(students, "one")
    groups = (course.out / "index.html").read_text("utf-8").partition('id="slips"')[2]
    assert groups.count("<details") >= 2 and "2 <small>students" in groups
    assert "&gt;= in place of &gt;" in groups and "<ins>+        if item &gt; limit:</ins>" in groups
    checked = grader("check", course.rubric, course.submissions / "one.zip")
    assert "+        if item > limit:" in checked.out and "6 / 10" in checked.out


def test_the_key_moves_marks_without_running_code_and_never_lowers_one(course):
    only_empty = RIGHT.replace("    count = 0", "    count = items[0] * 0")
    rubric = WITHOUT_CREDIT + "    examples: [{args: {items: [], limit: 1}, edge: true}]\n"
    students = graded(course, rubric, RIGHT, slipped=SLIPPED, only_empty=only_empty)
    assert scores(students) == {"slipped": 0, "only_empty": 7.5}
    assert all(student["questions"]["above"]["slip"] for student in students.values())
    course.set(rubric + "deductions: {slip: 0.4}")
    ran = grader("grade", course.rubric, course.submissions, "--out", course.out)
    assert "0 examined now" in ran.out
    assert scores(read_students(course.out)) == {"slipped": 6, "only_empty": 7.5}


def test_no_slips_skips_the_search_and_a_later_run_makes_it(course):
    course.set(RUBRIC, {"hw.py": RIGHT})
    course.submit("sample", {"hw.py": SLIPPED})
    ran = grader("grade", course.rubric, course.submissions, "--out", course.out, "--no-slips")
    assert "may lack the credit for one" in ran.out
    assert read_students(course.out)["sample"]["questions"]["above"]["slip"] is None
    assert (
        "One change"
        not in grader("check", course.rubric, course.submissions / "sample.zip", "--no-slips").out
    )
    assert scores(course.grade()) == {"sample": 6}


def test_marks_that_no_slip_can_move_are_written_before_the_search(course, monkeypatch):
    seen = []

    def watched(grading, plan, findings):
        seen.append(scores(read_students(course.out)))
        return find.with_slips(grading, plan, findings)

    monkeypatch.setattr(grade, "with_slips", watched)
    students = graded(course, WITHOUT_CREDIT, RIGHT, sample=SLIPPED, right=RIGHT)
    assert seen == [{"sample": 0, "right": 10}] and "One change" in feedback(students, "sample")
    assert not (course.out / "kept").exists()


def test_a_search_that_runs_out_of_time_is_flagged_where_it_could_cost_marks(course):
    rubric = RUBRIC.replace("{cpu: 1}", "{cpu: 5, total_cpu: 1}").replace("cases: 20", "cases: 5")
    slow = "import time\n" + RIGHT.replace("    count = 0", "    time.sleep(0.06)\n    count = 7 ** limit")
    students = graded(course, rubric, RIGHT, slow=slow.replace("return count", "return str(count) * 3"))
    assert students["slow"]["review"] == [
        "above: the search for a slip could not be finished, so it may be one"
    ]


def test_a_hidden_question_tells_the_line_and_a_kit_does_not_search(course, make_kit, run_kit):
    students = graded(course, RUBRIC + "    hidden: true\n", RIGHT, sample=SLIPPED)
    assert "One change on line 4" in feedback(students, "sample") and "expected" not in feedback(
        students, "sample"
    )
    kit = make_kit(RUBRIC, {"hw.py": RIGHT})
    said = run_kit(kit, course.submissions / "sample.zip").out
    assert "0 / 10" in said and "One change" not in said


def test_a_cluster_finds_the_same_slip(course):
    from distributed import LocalCluster

    course.set(RUBRIC, {"hw.py": RIGHT})
    course.submit("sample", {"hw.py": SLIPPED})
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, dashboard_address=None) as cluster:
        students = course.grade("--scheduler", cluster.scheduler_address)
    assert students["sample"]["questions"]["above"]["slip"] == {"file": "hw.py", "lines": [4]}
