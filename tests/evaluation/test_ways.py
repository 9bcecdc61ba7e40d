"""Which way of loading counts, what the student is told of it, and when a person is."""

from tests.quality.habits import notebook

RUBRIC = """
file: hw
cases: 6
limits: {cpu: 0.5, total_cpu: 10}
questions:
  double: {points: 4, args: {x: float}, returns: float}
"""
RIGHT = "def double(x):\n    return 2 * x\n"
WRONG = "def double(x):\n    return 3 * x\n"
SCALED = "def double(x):\n    return K * x\n"


def graded(course, rubric=RUBRIC, **students):
    course.set(rubric, {"hw.py": RIGHT, "k.txt": "2"})
    for name, work in students.items():
        file = "hw.ipynb" if str(work).startswith('{"cells') else "hw.py"
        course.submit(name, work if isinstance(work, dict) else {file: work})
    return course.grade()


def scores(students):
    return {name: student["score"] for name, student in students.items()}


def feedback(student):
    return student["questions"]["double"]["feedback"]


def test_statements_that_end_the_worker_cost_only_themselves(course):
    students = graded(
        course,
        loops=f"K = 2\nwhile K:\n    K = 2\n{SCALED}",
        asks_for_ever=f"{RIGHT}while True:\n    try:\n        n = int(input())\n    except:\n        pass",
        sleeps=f"import time\nif __name__ == '__main__':\n    time.sleep(99)\n    K = 2\n{SCALED}",
        floods=f"while True:\n    print('x' * 9999)\nglobals()['K'] = 2\n{SCALED}",
        crashes=f"import ctypes\nctypes.string_at(0)\nexec('K = 2')\n{SCALED}",
        in_a_helper={"hw.py": "from mine import double", "mine.py": f"while True:\n    pass\n{RIGHT}"},
    )
    assert scores(students) == dict.fromkeys(students, 4)
    assert not any(student["review"] for student in students.values())
    assert "Graded with the whole file run, going past" in feedback(students["sleeps"])


def test_statements_that_change_what_a_function_uses(course):
    table = "def double(x):\n    return T[0] * x"
    students = graded(
        course,
        method=notebook("T = [9, 2]", "T.pop(0)", table),
        deleted=notebook("T = [9, 2]", "del T[0]", table),
        own_function=notebook("T = [9]\ndef fix(t):\n    t[0] = 2", "fix(T)", table),
        set_below=notebook("K = 10", SCALED, "K = 2\nprint(double(1))", "K = 5"),
        default_set_below=notebook("def double(x, k=K):\n    return k * x", "K = 2"),
        stale_helper=notebook("K = 2", "K = 3", SCALED, counts=[7, 1, 8]),
    )
    assert scores(students) == dict.fromkeys(students, 4)
    assert feedback(students["method"]) == feedback(students["default_set_below"]) == ""
    assert "as they stood at hw.ipynb, cell 3, line 2" in feedback(students["set_below"])


def test_what_the_rest_of_the_file_spoils_or_provides(course):
    students = graded(
        course,
        closed_output="import sys\nwith open('log', 'w') as sys.stdout:\n    pass\ndouble = lambda x: print(x) or 2 * x",
        guarded_imports="try:\n    import absent\n    import math\nexcept ImportError:\n    exit()\n"
        "double = lambda x: math.ldexp(x, 1)",
        circular={
            "hw.py": "import mine\nK = 2\ndouble = lambda x: mine.K * x",
            "mine.py": "from hw import K",
        },
        standard_folder={"code/hw.py": "from code.Mine import double", "code/mine.py": RIGHT},
        indented="  def double(x):\n  \xa0 \xa0 return 2 * x".encode(),
    )
    assert scores(students) == dict.fromkeys(students, 4)


def test_a_way_that_takes_too_long_is_flagged(course):
    slow = ["import time", *["time.sleep(0.3)"] * 9]
    work = notebook("T = []", "(lambda t: t.append(2))(T)", *slow, "def double(x):\n    return T[0] * x")
    students = graded(course, RUBRIC.replace("total_cpu: 10", "total_cpu: 1"), sample=work)
    assert "might be right with the whole file run" in students["sample"]["review"][0]


def test_a_second_definition_is_named_to_a_person(course):
    students = graded(course, cells=notebook(RIGHT, WRONG), script=RIGHT + WRONG, both=notebook(WRONG, WRONG))
    assert scores(students) == {"cells": 4, "script": 0, "both": 0}
    assert "hw.ipynb, cell 1, line 1 and at hw.ipynb, cell 2, line 1" in students["cells"]["review"][0]
    assert "hw.py, line 1 and at hw.py, line 3" in students["script"]["review"][0]
    assert students["both"]["review"] == []


def test_honest_mistakes_are_shown_and_raise_no_flag(course):
    students = graded(
        course,
        nested="class Work:\n    def double(self, x):\n        return 2 * x",
        syntax="def double(x):\n    return 2 x",
        typo="import numpy as np\ndef double(x):\n    return np.multipy(2, x)",
        behind_a_failure=f"import absent_package\n{WRONG}input()",
        absent_file=notebook("t = open('/content/t.txt').read()", "y = t[0]", "K = len(y)", SCALED),
    )
    assert scores(students) == dict.fromkeys(students, 0)
    assert not any(student["review"] for student in students.values())
    assert "at the top level" in feedback(students["nested"])
    assert "SyntaxError" in feedback(students["syntax"])
    assert "expected" in feedback(students["behind_a_failure"])
    assert "/content/t.txt" in feedback(students["absent_file"])


def test_what_may_be_our_fault_is_flagged_with_its_cause(course):
    students = graded(
        course,
        program="import subprocess\ndef double(x):\n    subprocess.run(['true'])\n    return 2 * x",
        process="import multiprocessing\ndef double(x):\n    multiprocessing.Process().start()\n    return 2 * x",
        slow=f"K = max(2 for _ in range(10**10))\n{SCALED}",
        stale=f"K = 1\nK = __import__('absent_package').K\n{SCALED}",
        starred="from absent_package import *\ndef double(x):\n    return twice(x)",
        python2="print 'hello'\ndef double(x):\n    return 5 / 2 * x",
        old_pandas="import pandas as pd\ndef double(x):\n    return pd.Series([x]).append(pd.Series([x])).sum()",
        rubric=RUBRIC.replace("cpu: 0.5,", "cpu: 2,") + "packages: {python3: [pandas]}",
    )
    causes = {
        "program": "confinement refused",
        "process": "confinement refused",
        "slow": "needs a statement that was stopped (hw.py, line 1)",
        "stale": "imports absent_package",
        "starred": "imports absent_package",
        "python2": "Python 2",
        "old_pandas": "an older pandas",
    }
    for name, cause in causes.items():
        assert cause in " ".join(students[name]["review"]), name


def test_a_path_of_the_students_own_leads_to_the_file_of_that_name(course):
    students = graded(
        course,
        RUBRIC.replace("cpu: 0.5,", "cpu: 5,") + "provide: [k.txt]",
        numpy=f"import numpy as np\nK = np.loadtxt('C:\\\\work\\\\k.txt')\n{SCALED}",
        pandas=notebook("import pandas as pd\nK = pd.read_csv('/content/k.txt', header=None)[0][0]", SCALED),
        pathlib=f"from pathlib import Path\nK = int((Path.home() / 'data' / 'k.txt').read_text())\n{SCALED}",
        written="def double(x):\n    open('/sample/out/log.txt', 'w').write('x')\n    return 2 * x",
    )
    assert scores(students) == dict.fromkeys(students, 4)


def test_a_rubric_can_still_require_the_whole_file_to_run(course):
    work = {"fails": RIGHT + "input()", "reuses": f"K = 2\n{SCALED}K = 3"}
    assert scores(graded(course, RUBRIC + "submission: {must_load: assignment}", **work)) == {
        "fails": 0,
        "reuses": 4,
    }
    assert scores(graded(course, RUBRIC + "submission: {whole_file: {penalty: 1}}")) == {
        "fails": 3,
        "reuses": 4,
    }


def test_no_way_of_loading_hides_a_banned_name(course):
    summed = "def double(x):\n    return sum([x, x])\n"
    students = graded(
        course,
        RUBRIC + "ban: [sum]",
        defined_later=notebook(summed, "def sum(items):\n    return 0"),
        in_a_package={"hw.py": "from course.mine import double", "mine.py": summed},
        run={"hw.ipynb": notebook("%run mine.py"), "mine.py": summed},
        failed_shadow=f"sum = 1 / 0\n{summed}",
        failed_import=f"from absent_package import sum\n{summed}",
        in_a_string=f"input()\nexec({summed!r})",
    )
    assert [name for name, each in students.items() if each["score"] and not each["review"]] == []
    assert [students[name]["score"] for name in ("defined_later", "in_a_package", "run")] == [0, 0, 0]
