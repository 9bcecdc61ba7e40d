RUBRIC = """
    file: work
    starters: [starter/work.py]
    submission: {body: true, printing: {penalty: 2}, whole_file: true}
    questions:
      f: {points: 5, cases: 5, args: {x: float}}
      say: {points: 1, manual: true, capture: true}
"""
FUNCTIONS = "def f(x):\n    return 2 * x\ndef say():\n    print('my view')\n"
BODY = "if __name__ == '__main__':\n    print('licence')\n    f(1), say()\n"


def grade(course, **students):
    course.set(RUBRIC, {"work.py": FUNCTIONS, "starter/work.py": "def f(x): pass\n" + BODY})
    for name, code in students.items():
        course.submit(name, {"work.py": code})
    return course.grade()


def test_printing_costs_once_for_each_statement_and_other_rules_only_flag(course):
    graded = grade(
        course,
        plain=FUNCTIONS + BODY,
        bodiless=FUNCTIONS,
        prints=FUNCTIONS.replace("    return", "    for _ in range(3): print(x)\n    return") + BODY,
        crashes=FUNCTIONS + BODY + "    1 / 0\n",
    )
    assert {name: (s["points_so_far"], len(s["review"])) for name, s in graded.items()} == {
        "plain": (5, 0),
        "bodiless": (5, 0),
        "prints": (3, 0),
        "crashes": (5, 2),
    }
    assert (graded["plain"]["score"], graded["plain"]["questions"]["say"]["captured"]) == (None, "my view")


def test_a_body_that_most_students_share_is_not_held_against_them(course):
    graded = grade(course, a=FUNCTIONS + "N = 1", b=FUNCTIONS + "N = 1  # same", c=FUNCTIONS + "N = 2")
    assert [student["needs_review"] for student in graded.values()] == [False, False, True]
    assert "2 students share a body" in (course.out / "results.json").read_text()
