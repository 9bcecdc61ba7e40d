"""Confines the calling process for good. Runs inside workers, so also under Python 2.7."""

import ctypes
import errno
import os
import platform
import signal
import struct
import sys

MYPY = False
if MYPY:
    from typing import Any

OWN_PID = 0x7F5EC0DE  # stands in a seccomp filter for the id of the process that installs it
LINUX = sys.platform.startswith("linux")

_CAPSET = {"x86_64": 126, "aarch64": 91}.get(platform.machine())
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_SET_PDEATHSIG, _SET_DUMPABLE, _SET_SECCOMP, _SET_NO_NEW_PRIVS = 1, 4, 22, 38
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_REMOVE_AND_MAKE = 16 | 32 | 128 | 256  # folders and plain files; no links, devices or sockets
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_O_PATH = 0o10000000

if os.name == "posix":
    import resource

if LINUX:
    _libc = ctypes.CDLL(None, use_errno=True)
    _prctl, _syscall = _libc.prctl, _libc.syscall


def _call(function, *arguments):
    # type: (Any, *Any) -> int
    result = function(*[ctypes.c_long(a) if isinstance(a, int) else a for a in arguments])  # type: int
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def landlock_version():
    # type: () -> int
    return max(0, int(_syscall(_CREATE_RULESET, None, ctypes.c_long(0), 1))) if LINUX else 0


def die_with_parent():
    # type: () -> None
    if LINUX:
        _call(_prctl, _SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def confine(policy):
    # type: (dict[str, Any]) -> None
    """Apply a policy made by `Launcher.policy`."""
    os.chdir(policy["folder"])
    if os.name == "posix":
        _limit(policy)
    if policy["landlock"]:
        _restrict_files(policy)
    if policy["other_user"]:
        _become_nobody()
        if policy["inspectable"]:  # the change of user hid it from the watchdog, until an exec
            _call(_prctl, _SET_DUMPABLE, 1, 0, 0, 0)
    die_with_parent()  # after the change of user, which clears it
    if policy["filter"] is not None:
        _call(_prctl, _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        _call(_syscall, _CAPSET, struct.pack("Ii", 0x20080522, 0), b"\0" * 24)
        _restrict_calls(policy["filter"].tobytes())


def _limit(policy):
    # type: (dict[str, Any]) -> None
    _set_limit(resource.RLIMIT_CORE, 0)
    _set_limit(resource.RLIMIT_NOFILE, 256)
    _set_limit(resource.RLIMIT_FSIZE, policy["file_bytes"])
    _set_limit(resource.RLIMIT_CPU, policy["cpu"])
    if LINUX and policy["warm"]:
        stacks = policy["threads"] * policy["stack_bytes"]
        _set_limit(resource.RLIMIT_DATA, policy["memory"] + _data_in_use(), reserve=stacks)
    elif LINUX:
        _set_limit(resource.RLIMIT_DATA, policy["memory"])


def _set_limit(kind, value, reserve=0):
    # type: (int, int, int) -> None
    """The process may later raise the limit by `reserve`."""
    most = value + reserve
    ceiling = resource.getrlimit(kind)[1]
    if ceiling != resource.RLIM_INFINITY:
        most = min(most, ceiling)
    resource.setrlimit(kind, (min(value, most), most))


def _data_in_use():
    # type: () -> int
    with open("/proc/self/statm", "rb") as statm:
        return int(statm.read().split()[5]) * resource.getpagesize()


def _restrict_files(policy):
    # type: (dict[str, Any]) -> None
    version = policy["landlock"]
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    ruleset = _call(_syscall, _CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    write = _READ_FILE | _WRITE_FILE | _TRUNCATE
    grants = [
        (policy["folders"], _EXECUTE | _READ_FILE | _READ_DIR),
        (policy["files"], _EXECUTE | _READ_FILE),
        (policy["listed"], _READ_DIR),
        ([os.devnull], write),
        ([policy["folder"]], write | _READ_DIR | _REMOVE_AND_MAKE | _REFER),
    ]
    for paths, rights in grants:
        for path in paths:
            try:
                handle = os.open(path, _O_PATH)
            except OSError as error:
                if error.errno in (errno.ENOENT, errno.EACCES):
                    continue
                raise
            _call(_syscall, _ADD_RULE, ruleset, 1, struct.pack("=Qi", rights & handled, handle), 0)
            os.close(handle)
    _call(_prctl, _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _call(_syscall, _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _become_nobody():
    # type: () -> None
    # An id for each process, so that two workers cannot read each other's folders.
    user = 40000 + os.getpid() % 20000
    os.chown(".", user, user)
    for stream in (0, 1):  # Octave and R reopen their pipes by name
        if os.fstat(stream).st_mode & 0o170000 == 0o010000:
            os.fchown(stream, user, user)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


def _restrict_calls(program):
    # type: (bytes) -> None
    program = program.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
    code = ctypes.create_string_buffer(program, len(program))
    _call(_prctl, _SET_SECCOMP, 2, struct.pack("HP", len(program) // 8, ctypes.addressof(code)), 0, 0)
