"""The system calls that a worker may make. All others fail with EPERM."""

import errno
import functools
import os
import platform
import struct

from grader.confinement.confine import OWN_PID

# name:x86_64:aarch64, from the kernel's headers.
_ALLOWED = """
read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 pwrite64:18:68 close:3:57
lseek:8:62 fstat:5:80 stat:4: lstat:6: newfstatat:262:79 statx:332:291 statfs:137:43 fstatfs:138:44
access:21: faccessat:269:48 faccessat2:439:439 readlink:89: readlinkat:267:78 getdents:78: getdents64:217:61
getcwd:79:17 chdir:80:49 fchdir:81:50 mkdir:83: mkdirat:258:34 rmdir:84: unlink:87: unlinkat:263:35
rename:82: renameat:264:38 renameat2:316:276 ftruncate:77:46 fsync:74:82 fdatasync:75:83 umask:95:166
dup:32:23 dup2:33: dup3:292:24 pipe:22: pipe2:293:59 poll:7: ppoll:271:73 select:23: pselect6:270:72
epoll_create1:291:20 epoll_ctl:233:21 epoll_wait:232: epoll_pwait:281:22 eventfd2:290:19 mmap:9:222
munmap:11:215 mprotect:10:226 mremap:25:216 madvise:28:233 brk:12:214 mbind:237:235 get_mempolicy:239:236
membarrier:324:283 futex:202:98 set_robust_list:273:99 set_tid_address:218:96 rseq:334:293 arch_prctl:158:
rt_sigaction:13:134 rt_sigprocmask:14:135 rt_sigreturn:15:139 rt_sigtimedwait:128:137 rt_sigsuspend:130:133
sigaltstack:131:132 restart_syscall:219:128 pause:34: alarm:37: setitimer:38:103 getitimer:36:102
nanosleep:35:101 clock_nanosleep:230:115 clock_gettime:228:113 clock_getres:229:114 gettimeofday:96:169
time:201: times:100:153 getrusage:98:165 getrlimit:97:163 getpid:39:172 getppid:110:173 gettid:186:178
getuid:102:174 geteuid:107:175 getgid:104:176 getegid:108:177 getgroups:115:158 getresuid:118:148
getresgid:120:150 getpgrp:111: getcpu:309:168 sched_yield:24:124 sched_getaffinity:204:123 uname:63:160
sysinfo:99:179 getrandom:318:278 wait4:61:260 exit:60:93 exit_group:231:94 fadvise64:221:223
sendfile:40:71 sendto:44:206 recvfrom:45:207 getsockname:51:204 shutdown:48:210
"""
_GUARDED = """
open:2: openat:257:56 clone:56:220 clone3:435:435 kill:62:129 tgkill:234:131 fcntl:72:25 ioctl:16:29
prlimit64:302:261 close_range:436:436 execve:59:221 socketpair:53:199
"""
_MACHINES = {"x86_64": (1, 0xC000003E), "aarch64": (2, 0xC00000B7)}

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _KILL, _FAIL = 0x7FFF0000, 0x80000000, 0x00050000
_DENY = _FAIL | errno.EPERM
_CLONE_THREAD, _CLONE_FILES, _CLOSE_RANGE_UNSHARE = 0x10000, 0x400, 2
_SOCK_STREAM, _SOCK_TYPE_MASK = 1, 0xF

Step = tuple[int, int, int, int]


def supported() -> bool:
    return platform.system() == "Linux" and platform.machine() in _MACHINES


@functools.cache
def program(may_exec: bool) -> bytes:
    """The filter as classic BPF for this machine. An interpreter that starts under it needs `may_exec`."""
    column, architecture = _MACHINES[platform.machine()]
    allowed, guarded = _numbers(_ALLOWED, column), _numbers(_GUARDED, column)
    actions = {number: [_finish(_ALLOW)] for number in allowed.values()}
    actions |= {guarded[name]: guard for name, guard in _guards(may_exec).items() if name in guarded}
    runs: list[tuple[int, list[Step]]] = []
    for number in range(max(actions) + 2):
        action = actions.get(number, [_finish(_DENY)])
        if not runs or runs[-1][1] != action:
            runs.append((number, action))
    steps = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, architecture), _finish(_KILL), (_LOAD, 0, 0, 0)]
    return b"".join(struct.pack("HBBI", *step) for step in steps + _search(runs))


def _guards(may_exec: bool) -> dict[str, list[Step]]:
    # Opening for reading with O_TRUNC empties a file, and Landlock sees that only from version 3.
    truncating = os.O_ACCMODE | os.O_TRUNC
    # All threads must share one table of open files, so that its limit holds and the watchdog sees them all.
    thread = _CLONE_THREAD | _CLONE_FILES
    return {
        "open": _when(1, [os.O_TRUNC], truncating, then=_DENY),
        "openat": _when(2, [os.O_TRUNC], truncating, then=_DENY),
        "clone": _when(0, [thread], thread),
        "close_range": _when(2, [0], _CLOSE_RANGE_UNSHARE),
        "execve": [_finish(_ALLOW if may_exec else _DENY)],
        # asyncio wakes itself through one. Unlike datagrams, a stream can reach only its other end.
        "socketpair": _when(1, [_SOCK_STREAM], _SOCK_TYPE_MASK),
        "clone3": [_finish(_FAIL | errno.ENOSYS)],  # its flags cannot be read; libc then uses clone
        "kill": _when(0, [OWN_PID]),
        "tgkill": _when(0, [OWN_PID]),
        "fcntl": _when(1, [0, 1, 2, 3, 4, 1030]),  # duplicates and flags; no signals, locks or leases
        "ioctl": _when(1, [0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451]),  # isatty, size, flags
        "prlimit64": _when(0, [0]),
    }


def _when(argument: int, values: list[int], mask: int = 0xFFFFFFFF, then: int = _ALLOW) -> list[Step]:
    tests = [(_IF_EQUAL, len(values) - i, 0, value) for i, value in enumerate(values)]
    otherwise = _DENY if then == _ALLOW else _ALLOW
    return [(_LOAD, 0, 0, 16 + 8 * argument), (_AND, 0, 0, mask), *tests, _finish(otherwise), _finish(then)]


def _search(runs: list[tuple[int, list[Step]]]) -> list[Step]:
    """A binary search: the kernel tries the filter on every number when it is installed."""
    if len(runs) == 1:
        return runs[0][1]
    middle = len(runs) // 2
    below = _search(runs[:middle])
    return [(_IF_AT_LEAST, len(below), 0, runs[middle][0]), *below, *_search(runs[middle:])]


def _finish(action: int) -> Step:
    return (_RETURN, 0, 0, action)


def _numbers(table: str, column: int) -> dict[str, int]:
    rows = [entry.split(":") for entry in table.split()]
    return {row[0]: int(row[column]) for row in rows if row[column]}
