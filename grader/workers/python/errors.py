"""What a Python error message says about its cause."""

import dataclasses
import re
from collections.abc import Sequence

from grader.workers.python.guest.pytorch import NO_GRADIENT
from grader.workers.runtime import Cause, Fault

_NO_MODULE = re.compile(r"No module named '?([\w.]+)")
_ABOUT_SURROUNDINGS = re.compile(
    r"(Name|Import|ModuleNotFound|Attribute|FileNotFound|IO|OS|Permission|FloatingPoint)Error|\w*Warning|Stopped"
)
_REFUSED = re.compile(
    r"PermissionError|\[Errno (1|13|-2|-3|97|101)\]|URLError|ConnectionError"
    r"|[Pp]ermission denied|Operation not permitted"
)
_NEEDS_GPU = re.compile(
    r"NVIDIA|CUDA (enabled|GPUs|device|driver|error|backend)|torch\.cuda\.\w+|'?MPS'? backend|for mps devices"
)
_NOT_LENT = re.compile(rf"{NO_GRADIENT}|Borrowed is not a Module subclass")
_CONFINED = "While it is graded, code may use only its own folder, with no network or other programs."
_HINTS = {
    "EOFError": "Do not call input(): the function gets everything that it needs as arguments.",
    "SystemExit": "Do not call exit(): return the result.",
    "RecursionError": "Does the recursion ever stop?",
    "NotImplementedError": "This function has not been written yet.",
}


def explain(fault: Fault, packages: Sequence[str], interpreter: str) -> Fault:
    kind, _, reason = fault.message.partition(":")
    cause = Cause.SURROUNDINGS if _ABOUT_SURROUNDINGS.fullmatch(kind) else Cause.OWN
    fault = dataclasses.replace(fault, cause=cause, hint=_HINTS.get(kind, ""))
    absent = _NO_MODULE.search(fault.message)
    if absent:
        return _about_module(fault, absent[1], packages, interpreter)
    where = "".join(f" ({place.file}, line {place.line})" for place in fault.trace[-1:])
    if kind == "Stopped":
        review = f"needs a statement that was stopped{where}:{reason:.200}"
        return dataclasses.replace(fault, message=f"this statement was stopped:{reason}", review=review)
    if kind == "StandIn":
        return dataclasses.replace(fault, review=f"may be wrong only because{reason:.200}")
    if _NEEDS_GPU.search(fault.message):
        review = f"needs a GPU{where}, and grading has none; it may be right"
        hint = "Your code is graded on the CPU. Use a GPU only if torch.cuda.is_available()."
        return dataclasses.replace(fault, cause=Cause.SURROUNDINGS, hint=hint, review=review)
    if _NOT_LENT.search(fault.message):
        return dataclasses.replace(fault, review=f"follow-through was not possible:{reason:.200}")
    if _REFUSED.search(fault.message):
        review = f"confinement refused it a file, the network or another process{where}; it may be right"
        return dataclasses.replace(fault, cause=Cause.SURROUNDINGS, hint=_CONFINED, review=review)
    return fault


def _about_module(fault: Fault, module: str, packages: Sequence[str], interpreter: str) -> Fault:
    if any(f"{package}.".startswith(f"{module}.") for package in packages):
        review = f"the rubric promises {module}, which {interpreter} lacks; install it and grade again"
        hint = f"{module} is allowed but is not installed here. That costs you nothing."
        return dataclasses.replace(fault, verdict="ungraded", hint=hint, review=review)
    return dataclasses.replace(fault, review=f"imports {module}, which is neither handed in nor installed")
