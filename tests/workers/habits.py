"""A class in which each student has one habit, once around a right function and once around a bug."""

RUBRIC = """
runtimes: [{runtime}]
file: hw
cases: 5
limits: {{cpu: 1, total_cpu: 10}}
provide: [one.txt]
questions:
  centre:
    points: 4
    sizes: {{n: 2..6}}
    args: {{x: "float[n]"}}
    returns: float[n]
    ban: [sort]
"""
REFERENCE = {"hw.py": "def centre(x):\n    return x - x.mean()\n", "one.txt": "1\n"}


def grade_habits(course, runtime, entry, habits, answers):
    """A habit is a text, or files by name, in which ANSWER stands for the expression that centres x.

    Gives each student's record, by habit and the name of the answer.
    """
    course.set(RUBRIC.format(runtime=runtime), REFERENCE)
    for habit, files in habits.items():
        files = {entry: files} if isinstance(files, str) else files
        for name, answer in answers.items():
            course.submit(
                f"{habit}-{name}", {file: text.replace("ANSWER", answer) for file, text in files.items()}
            )
    students = course.grade()
    return {(habit, name): students[f"{habit}-{name}"] for habit in habits for name in answers}


def outcomes(students):
    """Each one's mark, and the flags."""
    return {key: (each["questions"]["centre"]["score"], each["review"]) for key, each in students.items()}


def feedback(student):
    return student["questions"]["centre"]["feedback"]
