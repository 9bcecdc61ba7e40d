"""Grades the corpus as students would hand it in. The tests and a benchmark share it."""

import yaml

from tests.quality.habits import HABITS
from tests.support import BOOSTING, CORPUS, grade, write_zip

QUESTIONS = ("adaboost", "adapred", "kfoldcv", "bootstrapping")
STYLES = sorted((CORPUS / "right").iterdir())
BUGS = sorted(CORPUS.glob("bugs/*/*.py"))


def _rubric(folder, cases):
    """Without the rules on names and folders, which some forms break on purpose."""
    rubric = yaml.safe_load(BOOSTING.read_text())
    rubric["reference"] = str((BOOSTING.parent / rubric["reference"]).resolve())
    del rubric["submission"]
    for question in rubric["questions"].values():
        question["cases"] = cases or question.get("cases", 100)
    (folder / "boosting.yaml").write_text(yaml.safe_dump(rubric, sort_keys=False))
    return folder / "boosting.yaml"


def _wrapped(paths, habit):
    files = {}
    for path in paths:
        if habit and path.stem in QUESTIONS:
            files |= HABITS[habit](path.stem, path.read_text())
        else:
            files[path.name] = path.read_text()
    return {
        name: content if isinstance(content, bytes) else content.encode() for name, content in files.items()
    }


def right_marks(folder, habits, styles=STYLES, cases=None, jobs=1):
    """Each style's total, by habit and style."""
    for habit in habits:
        for style in styles:
            write_zip(folder / "class" / f"{habit}, {style.name}.zip", _wrapped(style.glob("*.py"), habit))
    students = grade(_rubric(folder, cases), folder / "class", folder / "out", "--jobs", jobs)
    return {name: student["score"] for name, student in students.items()}


def moved_bugs(folder, pairs, cases=None, jobs=1):
    """Of these pairs of a habit and a bug, those whose mark is not the bare bug's; and the bare bugs' marks."""
    for habit, bug in {*pairs, *(("", bug) for _, bug in pairs)}:
        question = bug.parent.name
        code = bug.read_text()
        files = HABITS[habit](question, code) if habit else {f"{question}.py": code}
        write_zip(folder / "class" / f"{question}, {bug.stem}, {habit or 'bare'}.zip", files)
    students = grade(_rubric(folder, cases), folder / "class", folder / "out", "--jobs", jobs)

    def mark(habit, bug):
        return students[f"{bug.parent.name}, {bug.stem}, {habit}"]["questions"][bug.parent.name]

    bare = {bug: mark("bare", bug) for _, bug in pairs}
    moved = {}
    for habit, bug in pairs:
        if mark(habit, bug)["score"] != bare[bug]["score"]:
            moved[habit, bug.stem] = mark(habit, bug)["feedback"]
    return moved, bare
