"""Puts a question of our own to one of the course's interpreters."""

import contextlib
from typing import Any

from grader.errors import GraderError
from grader.rubric.model import Limits
from grader.workers.host import Host
from grader.workers.runtime import Program, Runtime
from grader.workers.worker import Calls

_LIMITS = Limits(cpu=60, total_cpu=120)
_REPLY_BYTES = 1 << 28


def ask(runtime: Runtime, script: bytes, *arguments: Any) -> Any:
    """What the script's function `answer` gives."""
    entry = f"grader_question{runtime.language.suffix}"
    calls = Calls("answer", 1, runtime.pack([arguments]), reply_bytes=_REPLY_BYTES)
    with contextlib.closing(Host(runtime, runtime.prepare(Program({entry: script}, entry)))) as host:
        (outcome,) = host.call(calls, _LIMITS)
    if outcome.fault:
        raise GraderError(f"{runtime.interpreter} failed: {outcome.fault.message}")
    return outcome.value
