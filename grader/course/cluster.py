"""Runs tasks on a Dask cluster. Its workers need grader and the runtimes, but no shared files."""

import concurrent.futures as futures
import itertools
import logging
import pickle
import threading
from collections.abc import Callable, Generator, Iterator
from typing import Any

from grader.course.parallel import Tasks
from grader.errors import GraderError
from grader.evaluation.grading import Grading
from grader.files import code_version, digest

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKER_SECONDS = 3600
_IN_FLIGHT = 256

# A grading's fork servers die with the thread that started them, so each thread has its own.
_gradings: dict[tuple[int, str], Grading] = {}


def run_on_cluster[K, T](
    address: str, grading: Grading, work: Callable[..., T], tasks: Tasks[K]
) -> Generator[tuple[K, T]]:
    try:
        import distributed
    except ImportError:
        raise GraderError("--scheduler needs Dask. Install it: pip install 'dask[distributed]'") from None
    versions = {name: runtime.installation.version for name, runtime in grading.runtimes.opened.items()}
    job = pickle.dumps((grading.setup, versions, code_version()))
    key = digest(job)
    logging.getLogger("distributed").setLevel(logging.ERROR)
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise GraderError(
            f"No Dask scheduler answers at {address}. Start one, or correct the address."
        ) from error
    with client:
        try:
            if not client.nthreads():
                print(f"Waiting for a worker to join {address}.", flush=True)
                client.wait_for_workers(1, _WAIT_FOR_WORKER_SECONDS)
            # A task, not scattered data: the scheduler can make it again if its worker dies.
            shared, pool = client.submit(bytes, job), client.get_executor(pure=False)
            yield from _in_flight(
                lambda *task: pool.submit(_run, key, shared, work, pickle.dumps(task)), tasks
            )
        except (distributed.KilledWorker, futures.CancelledError, TimeoutError) as error:
            raise GraderError(f"The cluster failed: {error!r}. Run the command again to go on.") from error
        finally:
            if client.status == "running":
                client.run(_release, key, on_error="ignore")


def _in_flight[K, T](submit: Callable[..., futures.Future[T]], tasks: Tasks[K]) -> Iterator[tuple[K, T]]:
    """Only so many tasks are made and held at a time, so memory does not grow with the class."""
    waiting = iter(tasks)
    running: dict[futures.Future[T], K] = {}
    while True:
        for label, arguments in itertools.islice(waiting, _IN_FLIGHT - len(running)):
            running[submit(*arguments)] = label
        if not running:
            return
        for future in futures.wait(running, return_when=futures.FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


def _run[T](key: str, job: bytes, work: Callable[..., T], task: bytes) -> T:
    place = (threading.get_ident(), key)
    if place not in _gradings:
        _gradings[place] = _checked_grading(job)
    return work(_gradings[place], *pickle.loads(task))


def _checked_grading(job: bytes) -> Grading:
    """Opening a runtime runs the confinement probe on this machine."""
    setup, versions, code = pickle.loads(job)
    if code != code_version():
        raise GraderError("A cluster worker has another version of grader. Install the same one everywhere.")
    grading = Grading(setup)
    for name, version in versions.items():
        if (here := grading.runtimes[name].installation.version) != version:
            grading.close()
            raise GraderError(f"A cluster worker has {here}, not {version}. Install the same everywhere.")
    return grading


def _release(key: str) -> None:
    for place in [place for place in _gradings if place[1] == key]:
        _gradings.pop(place).close()
