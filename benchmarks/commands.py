"""Times each command as a user runs it: on each sample assignment, and on arguments of 1,000 by 1,000."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support import COMMAND, CORPUS, ROOT, write

RIGHT = {
    "boosting": {
        "python3": "submissions/boosting/sample-vectorised.zip",
        "python2.7": CORPUS / "right2" / "print_statements",
    },
    "classifiers": {
        "python3": "submissions/classifiers/k00000003.py",
        "octave": "submissions/classifiers/k00000001.m",
    },
    "multi-instance": {
        "python3": "submissions/multi-instance/sample-sklearn",
        "r": "submissions/multi-instance/sample-r-packages",
    },
    "networks": {"python3": "submissions/networks/sample-nested.zip"},
    "wrangling": {
        "python3": "submissions/wrangling/sample-chained",
        "r": "submissions/wrangling/sample-r-formulas",
    },
    "trees": {"python3": "submissions/trees/sample-nodes"},
}
LARGE = {
    "large.yaml": """
        reference: reference
        runtimes: [python3, octave, r]
        questions:
          centre: {points: 1, args: {X: "float[1000, 1000]"}, returns: "float[1000, 1000]"}
    """,
    "reference/centre.py": "def centre(X): return X - X.mean(axis=0)",
    "class/python/centre.py": "def centre(X): return X - X.sum(0) / len(X)",
    "class/wrong/centre.py": "def centre(X): return X - X.mean()",
    "class/octave/centre.m": "function Y = centre(X)\n  Y = X - mean(X, 1);\nend",
    "class/r/centre.R": "centre <- function(X) sweep(X, 2, colMeans(X))",
}


def timed(label, *command, status=0):
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == status, done.stdout + done.stderr
    print(f"  {label:34}{time.perf_counter() - start:7.2f} s", flush=True)


def commands(rubric, submissions, right, work):
    out, kit, pytest = (
        work / "out",
        work / "kit.pyz",
        [sys.executable, "-m", "pytest", "-q", "--noconftest", "-p", "no:cacheprovider"],
    )
    timed("grade, building the suite", *COMMAND, "grade", rubric, submissions, "--out", out)
    shutil.rmtree(out)
    timed(
        f"grade {len(list(Path(submissions).iterdir()))} submissions",
        *COMMAND,
        "grade",
        rubric,
        submissions,
        "--out",
        out,
    )
    timed("regrade", *COMMAND, "grade", rubric, submissions, "--out", out)
    write(
        work, {"book.csv": "id,mark\n" + "".join(f"{path.stem},\n" for path in Path(submissions).iterdir())}
    )
    timed(
        "export",
        *COMMAND,
        "export",
        out,
        "--gradebook",
        work / "book.csv",
        "--column",
        "mark",
        "--out",
        work / "up.csv",
    )
    timed("write the kit", *COMMAND, "kit", rubric, "--out", kit)
    for runtime, submission in right.items():
        timed(f"check, {runtime}", *COMMAND, "check", rubric, submission, "--runtime", runtime)
        if runtime != "python2.7":
            timed(f"the kit, {runtime}", sys.executable, kit, submission)
            timed(f"pytest, {runtime}", *pytest, "--rubric", rubric, "--submission", submission)
    timed("verify, one seed", *COMMAND, "verify", rubric, "--seeds", 1)


def main():
    from grader.workers.catalogue import install_folder

    os.environ["GRADER_RUNTIMES"] = str(install_folder("any").parent)
    timed("--help", *COMMAND, "--help")
    for name in sys.argv[1:] or [*RIGHT, "large"]:
        print(name)
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            os.environ["GRADER_CACHE"] = str(work / "cache")
            if name in RIGHT:
                commands(ROOT / "rubrics" / f"{name}.yaml", ROOT / "submissions" / name, RIGHT[name], work)
            else:
                write(work, LARGE)
                right = {
                    "python3": work / "class/python",
                    "octave": work / "class/octave",
                    "r": work / "class/r",
                }
                commands(work / "large.yaml", work / "class", right, work)


if __name__ == "__main__":
    main()
