"""Keeps ordinary uses of libraries working with no screen and no other process, and within the limits."""

import errno
import multiprocessing.pool
import os
import shutil
import sys
import threading

from grader.workers.python.guest import old_numpy, pytorch

MYPY = False
if MYPY:
    from typing import Any, Callable

if os.name == "posix":
    import resource

_POOL = "a thread stood in for its pool of processes"
_CHAINED = "it changes a table by chained assignment, which worked before pandas 3 and now does nothing"

_threads = {}  # type: dict[str, int]
stood_in = set()  # type: set[str]
"""What has been done in another way than the code asked for, which might explain a wrong result."""
_start_thread = threading.Thread.start


def adapt():
    # type: () -> None
    """Called once, before forking, so that no child pays for it."""
    multiprocessing.pool.Pool.__new__ = staticmethod(_new_pool)  # type: ignore[assignment]
    pytorch.adapt(sys.modules.get("torch"))
    _notice_chained_assignment(sys.modules.get("pandas.errors"))
    if not sys.platform.startswith("linux"):
        return
    threading.Thread.start = _start_with_room  # type: ignore[assignment]
    # Modes and times cannot be changed, and a copy in a scratch folder does as well without them.
    shutil.copymode = _if_refused(shutil.copymode, _do_nothing)
    shutil.copystat = _if_refused(shutil.copystat, _do_nothing)
    if sys.version_info[0] > 2:
        # ThreadPool wants a lock in /dev/shm, though there can be no other process to share it with.
        context = vars(multiprocessing)["context"].BaseContext
        context.Lock = _if_refused(context.Lock, lambda _: threading.Lock())


def adapt_imported(name, names, namespace):
    # type: (str, Any, dict[str, Any]) -> None
    """Called after each of the student's own imports, since these libraries are loaded only if someone asks."""
    for loaded in [each for each in _WAITING if each in sys.modules]:
        _WAITING.pop(loaded)(sys.modules[loaded])
    if name in ("numpy", "pylab") and "*" in names:
        old_numpy.add_to(namespace)


def _notice_chained_assignment(errors):
    # type: (Any) -> None
    """As in `table["age"].fillna(0, inplace=True)`. Its warning is made even if the code has turned warnings off."""

    def notice(*_):
        # type: (*Any) -> None
        stood_in.add(_CHAINED)

    if hasattr(errors, "ChainedAssignmentError"):
        errors.ChainedAssignmentError.__init__ = notice


def _use_no_window(matplotlib):
    # type: (Any) -> None
    matplotlib.use = _do_nothing
    matplotlib.rcParams.validate["text.usetex"] = lambda _: False  # LaTeX is another program


def _draw_in_no_window(pyplot):
    # type: (Any) -> None
    switch = pyplot.switch_backend
    pyplot.switch_backend = lambda _backend: switch("Agg")
    pyplot.pause = pyplot.waitforbuttonpress = _do_nothing


def _use_text_bars(module):
    # type: (Any) -> None
    """A notebook's bars need its widgets."""
    plain = sys.modules["tqdm"]
    module.tqdm = module.tqdm_notebook = plain.tqdm
    module.trange = module.tnrange = plain.trange


def _use_thread_executor(futures):
    # type: (Any) -> None
    def executor(max_workers=None, mp_context=None, initializer=None, initargs=(), **_):
        # type: (Any, Any, Any, Any, **Any) -> Any
        stood_in.add(_POOL)
        return futures.ThreadPoolExecutor(1, initializer=initializer, initargs=initargs)

    futures.ProcessPoolExecutor = executor


class _PoolOfOneThread(multiprocessing.pool.ThreadPool):
    """The tasks run in order, so that marks repeat."""

    def __init__(self, processes=None, initializer=None, initargs=(), *_, **__):
        # type: (Any, Any, Any, *Any, **Any) -> None
        stood_in.add(_POOL)
        multiprocessing.pool.ThreadPool.__init__(self, 1, initializer, initargs)


def _new_pool(kind, *_, **__):
    # type: (Any, *Any, **Any) -> Any
    return object.__new__(_PoolOfOneThread if kind is multiprocessing.pool.Pool else kind)


_WAITING = {
    "matplotlib": _use_no_window,
    "matplotlib.pyplot": _draw_in_no_window,
    "torch": pytorch.adapt,
    "tqdm": _use_text_bars,
    "tqdm.notebook": _use_text_bars,
    "concurrent.futures": _use_thread_executor,
}  # type: dict[str, Callable[[Any], None]]


def limit_threads(most, stack_bytes):
    # type: (int, int) -> None
    _threads.update(most=most, stack_bytes=stack_bytes)


def _start_with_room(thread):
    # type: (threading.Thread) -> None
    """The kernel counts a thread's whole stack as memory, though nearly all of it is never touched."""
    running = threading.active_count()
    if running >= _threads["most"]:
        raise RuntimeError("ran more than %d threads at once" % _threads["most"])
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
    memory = _threads.setdefault("memory", allowed)
    wanted = max(allowed, memory + running * _threads["stack_bytes"])
    resource.setrlimit(resource.RLIMIT_DATA, (min(wanted, ceiling), ceiling))
    _start_thread(thread)


def _if_refused(function, instead):
    # type: (Callable[..., Any], Callable[..., Any]) -> Any
    def attempt(*arguments, **named):
        # type: (*Any, **Any) -> Any
        try:
            return function(*arguments, **named)
        except OSError as error:
            if error.errno not in (errno.EPERM, errno.EACCES):
                raise
        return instead(*arguments, **named)

    return attempt


def _do_nothing(*_, **__):
    # type: (*Any, **Any) -> None
    pass
