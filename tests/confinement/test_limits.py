"""The limits on memory, threads and disk hold however they are approached, and spare ordinary code."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import textwrap
import uuid
from pathlib import Path

import pytest

from grader.confinement.catalogue import confining_launcher
from grader.confinement.launcher import MOST_THREADS
from grader.rubric.model import Limits
from grader.workers.catalogue import Runtimes, find_interpreter
from grader.workers.python.runtime import Python3
from grader.workers.runtime import Program
from grader.workers.worker import Calls, Worker
from tests.support import ROOT

LIMITS = Limits(cpu=20, memory=100)
HEADER = """
import ctypes, mmap, os, shutil, tempfile, threading, time
import numpy as np
MB = 1 << 20
kept = []
libc = ctypes.CDLL(None, use_errno=True)
libc.mmap.restype = ctypes.c_void_p
libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t] + [ctypes.c_int] * 3 + [ctypes.c_long]
def deleted(size):
    descriptor = os.open('gone', os.O_RDWR | os.O_CREAT)
    os.unlink('gone')
    os.ftruncate(descriptor, size)
    return descriptor
def map_and_close(descriptor):
    libc.mmap(None, 4096, mmap.PROT_READ, mmap.MAP_SHARED, descriptor, 0)
    os.close(descriptor)
"""
MEMORY, THREADS, DISK = "100 MB of memory", f"more than {MOST_THREADS} threads", "64 MB or 1000 files"

# Sizes are mostly reserved and not filled, which counts the same and spares the machine.
ESCAPES = {
    "shared": ("for _ in range(4): kept.append(mmap.mmap(-1, 40 * MB))", MEMORY),
    "shared-and-unmapped": (
        """
        for _ in range(8):
            start = libc.mmap(None, 40 * MB, 3, mmap.MAP_SHARED | mmap.MAP_ANONYMOUS, -1, 0)
            libc.munmap(ctypes.c_void_p(start + 4096), ctypes.c_size_t(40 * MB - 4096))
        """,
        MEMORY,
    ),
    "threads": (
        "for _ in range(400 + 2 * os.cpu_count()): threading.Thread(target=time.sleep, args=(60,)).start()",
        THREADS,
    ),
    "bare-threads": (
        """
        import _thread
        threading.stack_size(1 << 16)
        for _ in range(400 + 2 * os.cpu_count()): _thread.start_new_thread(time.sleep, (60,))
        """,
        THREADS,
    ),
    "deleted-and-open": ("for _ in range(3): deleted(30 * MB)", DISK),
    "deleted-and-mapped": ("for _ in range(5): map_and_close(deleted(30 * MB))", DISK),
    "many-deleted-and-mapped": ("for _ in range(1100): map_and_close(deleted(1))", DISK),
    "sparse": ("for name in 'abc': open(name, 'w').truncate(30 * MB)", DISK),
    "renamed-without-end": (
        """
        os.mkdir('0')
        def rename():
            for number in range(10**9): os.rename(str(number), str(number + 1))
        inside = os.open('0', os.O_RDONLY)
        threading.Thread(target=rename).start()
        for name in 'abc': os.ftruncate(os.open(name, os.O_WRONLY | os.O_CREAT, dir_fd=inside), 30 * MB)
        """,
        DISK,
    ),
    "main-thread-ends": (
        f"""
        threading.Thread(target=time.sleep, args=(60,)).start()
        libc.syscall({60 if platform.machine() == "x86_64" else 93}, 0)
        """,
        "exited",
    ),
    "memfd": (
        f"assert libc.syscall({319 if platform.machine() == 'x86_64' else 279}, b'x', 0) >= 0",
        "AssertionError",
    ),
    "preallocated": (
        "assert libc.fallocate(deleted(0), 1, ctypes.c_long(0), ctypes.c_long(MB)) == 0",
        "AssertionError",
    ),
    "system-v": ("assert libc.shmget(0, MB, 0o600) >= 0", "AssertionError"),
    "own-table-of-files": ("assert libc.syscall(436, 200, 200, 2) == 0", "AssertionError"),
    "larger-pipe": ("import fcntl; fcntl.fcntl(os.pipe()[1], fcntl.F_SETPIPE_SZ, MB)", "PermissionError"),
    "many-pipes": ("for _ in range(200): os.pipe()", "Too many open files"),
}

ORDINARY = {
    "thread-pool": """
        from concurrent.futures import ThreadPoolExecutor
        together = threading.Barrier(64)
        with ThreadPoolExecutor(64) as pool:
            list(pool.map(lambda _: together.wait(), range(64)))
            np.ones(60 * MB, np.uint8)
    """,
    "multiprocessing-threads": """
        from multiprocessing.pool import ThreadPool
        with ThreadPool(4) as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]
    """,
    "asyncio": """
        import asyncio
        assert asyncio.run(asyncio.to_thread(abs, -1)) == 1
    """,
    "copies": """
        os.mkdir('a')
        shutil.copy(__file__, 'a/one')
        shutil.copy2('a/one', 'a/two')
        shutil.copytree('a', 'b')
        assert open('b/two').read() == open(__file__).read()
    """,
    "temporary-folders": """
        for number in range(300): open(str(number), 'w').close()
        end = time.process_time() + 1
        while time.process_time() < end:
            with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
                open(folder + '/a', 'w').truncate(20 * MB)
                file.truncate(20 * MB)
    """,
    "mapped-file": "kept.append(np.memmap(tempfile.TemporaryFile(), np.uint8, 'w+', shape=50 * MB))",
    "shared-map": "kept.append(mmap.mmap(-1, 80 * MB))",
    "reserved-addresses": "kept.append(mmap.mmap(-1, 1 << 36, mmap.MAP_PRIVATE, prot=0))",
}


@pytest.fixture(scope="module")
def runtimes():
    opened = Runtimes({}, {}, confining_launcher())
    yield opened
    opened.close()


def call(runtime, entry, code):
    source = runtime.prepare(Program({entry: code.encode()}, entry))
    with Worker(runtime, source, LIMITS) as worker:
        assert not worker.load().fault
        (outcome,) = worker.call(Calls("f", 1, runtime.pack([[]])))
    return outcome


def run(runtime, body, linger):
    """It lingers, so that the watchdog gets a look."""
    body = textwrap.indent(textwrap.dedent(body), "    ")
    return call(runtime, "work.py", f"{HEADER}def f():\n{body}\n    time.sleep({linger})\n    return 1\n")


@pytest.mark.parametrize("name", ESCAPES)
def test_each_way_round_a_limit_is_stopped(runtimes, name):
    body, words = ESCAPES[name]
    assert words in run(runtimes["python3"], body, 60).fault.message


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_code_is_spared(runtimes, name):
    outcome = run(runtimes["python3"], ORDINARY[name], 0.2)
    assert (outcome.fault, outcome.value) == (None, 1)


@pytest.mark.skipif(not find_interpreter("r"), reason="R is missing")
def test_r_cannot_hide_deleted_files_either(runtimes):
    code = """f <- function() {
        kept <- lapply(1:3, function(k) { h <- file("a", "wb"); unlink("a"); writeBin(raw(3e7), h); h })
        Sys.sleep(60)
    }"""
    assert DISK in call(runtimes["r"], "work.R", code).fault.message


needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a worker another user id")


@pytest.fixture
def without_landlock(monkeypatch):
    """Not probed: this interpreter may lie where other users cannot read, and the samples import nothing new."""
    monkeypatch.setenv("GRADER_LANDLOCK", "off")
    runtime = Python3(sys.executable, ["ctypes", "mmap", "tempfile"], confining_launcher())
    yield runtime
    runtime.close()


@needs_root
def test_without_landlock_files_in_the_temporary_folder_count_and_are_removed(without_landlock):
    stray = Path(tempfile.gettempdir()) / uuid.uuid4().hex
    body = f"os.mkdir('{stray}')\nfor name in 'abc': open('{stray}/' + name, 'w').truncate(30 * MB)"
    with tempfile.NamedTemporaryFile() as bystander:
        assert DISK in run(without_landlock, body, 60).fault.message
        assert os.path.exists(bystander.name)
    assert not stray.exists()


@needs_root
@pytest.mark.parametrize("name", ["shared", "shared-and-unmapped", "deleted-and-open", "deleted-and-mapped"])
def test_without_landlock_the_limits_hold(without_landlock, name):
    body, words = ESCAPES[name]
    assert words in run(without_landlock, body, 60).fault.message


@needs_root
@pytest.mark.skipif(not shutil.which("setpriv"), reason="needs util-linux's setpriv")
def test_they_hold_too_with_the_few_capabilities_of_a_container():
    dropped = "-sys_ptrace,-sys_admin,-checkpoint_restore,-dac_read_search"
    tests = f"{__file__}::test_without_landlock_the_limits_hold"
    command = ["setpriv", "--bounding-set", dropped, sys.executable, "-m", "pytest", "-q", tests]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout + done.stderr
