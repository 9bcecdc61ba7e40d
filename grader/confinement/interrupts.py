"""Makes Ctrl-C dependable.

Python raises KeyboardInterrupt in whatever code is running. In a finaliser or a fork handler it is printed and
dropped, a library may turn it into another error, and a child that has just been forked would unwind as if it
were the grader.
"""

import contextlib
import signal
import sys
import threading
import time
import weakref
from collections.abc import Iterator
from types import FrameType

_CHECK_SECONDS = 0.02


class _Interrupt(KeyboardInterrupt):
    """Unlike the built-in exception, it can be weakly referenced, which shows whether it has been dropped."""


class Interrupts:
    """Within this context, Ctrl-C is raised again and again until it has unwound the whole block."""

    def __init__(self) -> None:
        self.pressed = False
        self._active = False
        self._raised: weakref.WeakSet[_Interrupt] = weakref.WeakSet()
        self._former_hook = sys.unraisablehook
        self._repeater = threading.Thread(target=self._repeat, daemon=True)

    def __enter__(self) -> "Interrupts":
        # A background job ignores Ctrl-C, and a program that embeds us may have a handler of its own.
        is_default = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if is_default and _in_main_thread():
            self._active = True
            sys.unraisablehook = self._report_dropped
            signal.signal(signal.SIGINT, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        if not self._active:
            return
        self._active = False
        if self._repeater.is_alive():
            self._repeater.join()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = self._former_hook

    def _handle(self, _number: int, _frame: FrameType | None) -> None:
        if not self._active:
            return
        if not self.pressed:
            self.pressed = True
            self._repeater.start()
        if not _holds:
            raise self._new_interrupt()

    def _new_interrupt(self) -> _Interrupt:
        # Made here, since a variable in the frame that raises it would keep it alive.
        interrupt = _Interrupt()
        self._raised.add(interrupt)
        return interrupt

    def _repeat(self) -> None:
        while self._active:
            time.sleep(_CHECK_SECONDS)
            if self._active and not self._raised:
                _interrupt_main_thread()

    def _report_dropped(self, dropped: "sys.UnraisableHookArgs") -> None:
        # An object that was interrupted while it was being made often fails in its finaliser too.
        if not self.pressed:
            self._former_hook(dropped)


_holds: list[None] = []


@contextlib.contextmanager
def held() -> Iterator[None]:
    """Put off Ctrl-C until after a short step. A child that is forked here inherits the hold."""
    _holds.append(None)
    try:
        yield
    finally:
        _holds.pop()


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _interrupt_main_thread() -> None:
    main = threading.main_thread().ident
    if main and hasattr(signal, "pthread_kill"):
        signal.pthread_kill(main, signal.SIGINT)  # this also ends a wait in a system call
    else:
        signal.raise_signal(signal.SIGINT)
