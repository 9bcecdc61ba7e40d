"""A limit on work that is done on a student's text with patterns that we did not write.

Our own patterns take linear time. A rubric's, or those of Pygments, may backtrack for ever on a short line.
"""

import contextlib
import gc
import signal
import threading
from collections.abc import Iterator

PATTERN_SECONDS = 2.0
"""For one rule's patterns on one submission. Ordinary ones need well under a millisecond."""


class TooSlow(Exception):
    """The block used up its CPU time."""


@contextlib.contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """Raise TooSlow in the block once this process has used that much more CPU time. Limits do not nest.

    The `re` module checks for signals as it matches, so a single match can be stopped too.
    """
    # Only the main thread receives signals, and Windows has no such timer.
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return
    # A collection would be charged to the block, and would swallow an exception raised in its callbacks.
    was_collecting = gc.isenabled()
    gc.disable()
    previous_handler = signal.signal(signal.SIGVTALRM, _stop)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous_handler)
        if was_collecting:
            gc.enable()


def _stop(*_: object) -> None:
    raise TooSlow
