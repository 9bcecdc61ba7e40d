"""The tasks that a question can set. The first that takes a question is its task."""

from grader.rubric.model import Question
from grader.tasks.call import Call
from grader.tasks.capture import Capture
from grader.tasks.command import Command
from grader.tasks.files import CallOnFiles, LinesOnFiles
from grader.tasks.lines import Lines
from grader.tasks.task import Task
from grader.workers.runtime import Runtime

TASKS: list[type[Task]] = [Capture, Command, LinesOnFiles, CallOnFiles, Lines, Call]


def task_type(question: Question) -> type[Task]:
    return next(task for task in TASKS if task.takes(question))


def names_of(question: Question, runtime: type[Runtime] | Runtime) -> list[str]:
    """The functions, classes and variables that a question needs of work in this runtime."""
    return task_type(question).names(question, runtime) if question.runs_code else []
