"""What students' code expects of its surroundings works, in grading and in a kit alike."""

import subprocess
import sys
import textwrap

import pytest

from grader.workers.catalogue import find_interpreter
from tests.quality.habits import notebook
from tests.support import write

RUBRIC = """
file: hw
cases: 4
questions:
  double: {points: 4, args: {x: float}, returns: float}
"""
RIGHT = "def double(x):\n    return 2 * x\n"


def inside(*lines, above=""):
    return f"{above}\ndef double(x):\n" + textwrap.indent("\n".join(lines), "    ") + "\n    return 2 * x\n"


STANDARD = {
    "streams": inside(
        "assert isinstance(sys.stdout, io.TextIOWrapper) and not sys.stderr.isatty()",
        "sys.stdout.reconfigure(encoding='ascii', errors='replace')",
        "sys.stdout.buffer.write(b'bytes')",
        "print('é', file=sys.__stdout__, flush=True)",
        "logging.basicConfig(stream=sys.stderr); logging.warning('noted')",
        above="import faulthandler, io, logging, sys\nfaulthandler.enable()",
    ),
    "reopened": inside("print(x)", above="import sys\nsys.stdout = open(sys.stdout.fileno(), 'w')"),
    "codecs": inside(
        "print(x)", above="import codecs, sys\nsys.stdout = codecs.getwriter('utf8')(sys.stdout.detach())"
    ),
    "executors": inside(
        "for kind in (ProcessPoolExecutor, ThreadPoolExecutor):",
        "    with kind(max_workers=2) as pool:",
        "        assert list(pool.map(abs, [-1])) == [1]",
        above="from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor",
    ),
    "context": inside(
        "assert mp.get_context('spawn').Pool(2).map(abs, [-1]) == [1]", above="import multiprocessing as mp"
    ),
    "pool": inside(
        "assert Pool(2).starmap(max, [(1, 2)]) == [2]", above="from multiprocessing.pool import Pool"
    ),
    "breakpoint": inside("breakpoint()"),
    "asyncio": inside("asyncio.run(asyncio.to_thread(abs, x))", above="import asyncio"),
    "copies": inside(
        "shutil.copytree(tempfile.mkdtemp(), 'a', dirs_exist_ok=True); shutil.copy2(__file__, 'a'); shutil.rmtree('a')",
        above="import shutil, tempfile",
    ),
    "own traceback": inside(
        "try: import absent", "except ImportError: traceback.print_exc()", above="import traceback"
    ),
    "old numpy": inside(
        "assert np.float(1) == np.product([1]) == mat([1])[0, 0] < Inf",
        above="import numpy as np\nfrom numpy import *",
    ),
    "colab": inside(
        "files.download('x')", above="from google.colab import drive, files\ndrive.mount('/content')"
    ),
    "notebook names": inside(
        "display(x); get_ipython().system('ls')",
        "clear_output()",
        above="from IPython.display import clear_output",
    ),
    "pickles": inside(
        "pickle.loads(pickle.dumps(Box(x)))",
        above="import dataclasses, pickle\n@dataclasses.dataclass\nclass Box:\n    x: float",
    ),
}
SHOWING = {
    "window": inside(
        "figure, (left, right) = plt.subplots(1, 2); left.plot([x]); plt.pause(60); plt.show(); plt.close()",
        above="import matplotlib\nmatplotlib.use('Qt5Agg')\nimport matplotlib.pyplot as plt",
    ),
    "setting": inside(
        "plt.figure(); plt.close()",
        above="import matplotlib.pyplot as plt\nplt.rcParams['backend'] = 'TkAgg'",
    ),
    "bars": inside(
        "assert list(tqdm(range(2))) == list(trange(2)) == list(tqdm_notebook([0, 1]))",
        "with tqdm(total=2) as bar: bar.update(1)",
        above="from tqdm.notebook import tqdm, trange\nfrom tqdm import tqdm_notebook",
    ),
}


def marks(course, solutions, rubric=RUBRIC, *options):
    course.set(rubric, {"hw.py": RIGHT})
    for name, code in solutions.items():
        course.submit(name, code if isinstance(code, dict) else {"hw.py": code})
    return course.grade("--jobs", 1, *options)


def lost(students):
    return {
        name: each["questions"]["double"]["feedback"] for name, each in students.items() if each["score"] != 4
    }


def test_the_standard_library_and_a_notebooks_names(course):
    assert lost(marks(course, STANDARD)) == {}


def test_plots_and_progress_bars(course):
    assert lost(marks(course, SHOWING, RUBRIC + "packages: {python3: [matplotlib.pyplot, tqdm]}")) == {}


def test_they_are_stood_in_for_where_the_course_lacks_them(course, student_python):
    needs_it = "import matplotlib.pyplot as plt\ndef double(x):\n    return 2 * x * plt.hist([x], 1)[0][0]"
    pylab = {"hw.ipynb": notebook("%pylab inline", "def double(x):\n    plot(x)\n    return 2 * mean([x])")}
    students = marks(
        course, SHOWING | {"needs": needs_it, "pylab": pylab}, RUBRIC, "--interpreter", student_python
    )
    assert list(lost(students)) == ["needs"]
    assert "imports matplotlib" in students["needs"]["review"][0]


def test_notebooks_run_and_write_other_files(course):
    work = {
        "runs": {
            "hw.ipynb": notebook("%run 'lib/tools.ipynb'", "double = twice"),
            "tools.ipynb": notebook("twice = lambda x: 2 * x"),
        },
        "writes": {
            "hw.ipynb": notebook(
                "%%writefile mine.py\nK = 2", "import mine", "def double(x):\n    return mine.K * x"
            )
        },
        "prompts": {
            "hw.ipynb": notebook("In [1]: def double(x):\n   ...:     return 2 * x\n   ...:\nOut[1]: 3")
        },
        "reloads": {
            "hw.py": "import importlib, mine\nimportlib.reload(mine)\ndouble = mine.double",
            "mine.py": RIGHT,
        },
    }
    assert lost(marks(course, work)) == {}


def test_a_wrong_answer_from_a_pool_of_processes_is_flagged(course):
    code = "from multiprocessing import Pool\ndef double(x):\n    return Pool(2).map(abs, [x])[0]"
    assert "pool of processes" in marks(course, {"sample": code})["sample"]["review"][0]


def test_newer_python_is_named_as_the_cause(course):
    if not (old := find_interpreter("python2.7")):
        pytest.skip("python2.7 is not installed")
    work = {
        "syntax": "def double(x):\n    return float(f'{2 * x!r}')",
        "mistake": "def double(x):\n    return 2 x",
        "right": f"from .absent import *\n{RIGHT}print u'caf\\xe9'\nraw_input()",
        "helper": {"hw.py": "from course.mine import double", "mine.py": f"{RIGHT}print 1 / 0"},
    }
    students = marks(course, work, RUBRIC, "--runtime", "python2.7", "--interpreter", old)
    assert sorted(lost(students)) == ["mistake", "syntax"]
    assert "needs a newer Python than Python 2.7" in students["syntax"]["review"][0]
    assert students["mistake"]["review"] == []


@pytest.mark.parametrize("landlock", ["on", "off"])
def test_a_kit_allows_what_grading_allows(course, make_kit, landlock):
    kit = make_kit(RUBRIC, {"hw.py": RIGHT})
    write(course.root, {"elsewhere/k.txt": "2"})
    refused = {
        "file": inside(f"open({str(course.root / 'elsewhere' / 'k.txt')!r})"),
        "program": inside("subprocess.run([sys.executable, '-V'])", above="import subprocess, sys"),
    }
    everything = "".join(
        code.replace("def double", f"def part{n}") + f"part{n}(1.0)\n"
        for n, code in enumerate(STANDARD.values())
    )
    for name, code in {**refused, "allowed": f"{everything}{RIGHT}"}.items():
        write(course.root, {f"{name}/hw.py": code})
        done = subprocess.run(
            [sys.executable, kit, name],
            cwd=course.root,
            env={"GRADER_LANDLOCK": landlock},
            capture_output=True,
            text=True,
        )
        assert ("PermissionError" in done.stdout, done.returncode) == (
            name in refused,
            int(name in refused),
        ), done.stdout
        assert "Graded with" not in done.stdout
