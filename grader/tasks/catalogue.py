"""The tasks that a question can set. The first that takes a question is its task."""

from grader.rubric.model import Question
from grader.tasks.call import Call
from grader.tasks.capture import Capture
from grader.tasks.task import Task

TASKS: list[type[Task]] = [Capture, Call]


def task_type(question: Question) -> type[Task]:
    return next(task for task in TASKS if task.takes(question))
