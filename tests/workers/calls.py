"""A call as feedback shows it."""

from grader.rubric.model import Argument, Limits, Question
from grader.suite.model import Case
from grader.tasks.call import Call
from grader.tasks.task import Terms


def shown_call(runtime, function, arguments):
    question = Question(points=1, call=f"work.{function}", args=dict.fromkeys(arguments, Argument()))
    return Call(question, runtime, Terms(Limits())).show(Case(arguments))
