"""On PYTHONPATH, this takes from Disco-Bus's modules what Python lacks on Windows.

Other modules keep it all: the standard library and our dependencies have branches of their own for Windows.
"""

import asyncio
import builtins
import os
import select
import signal
import socket
import time
import types

MODULES = {"fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}
NAMES = {
    os: "chown fchmod fchown fdatasync fork getegid geteuid getgid getloadavg getpgid getpgrp getuid killpg lockf "
    "mkfifo nice pread pwrite sched_getaffinity set_blocking setsid sysconf uname wait "
    "O_CLOEXEC O_DIRECTORY O_NOFOLLOW O_NONBLOCK WNOHANG",
    select: "epoll poll POLLERR POLLHUP POLLIN POLLOUT",
    signal: "alarm pause pthread_kill pthread_sigmask setitimer siginterrupt sigwait ITIMER_PROF ITIMER_REAL SIG_BLOCK "
    "SIG_UNBLOCK SIGALRM SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGPROF SIGQUIT SIGSTOP SIGUSR1 SIGUSR2 SIGWINCH",
    socket: "AF_UNIX MSG_DONTWAIT SO_REUSEPORT",
    time: "clock_gettime tzset",
}


def _lacking(module, names):
    stand_in = types.ModuleType(module.__name__)
    vars(stand_in).update({name: value for name, value in vars(module).items() if name not in names.split()})
    return stand_in


def _open_no_folder(path, *arguments, **options):
    if os.path.isdir(path):  # noqa: PTH112
        raise PermissionError(13, "Permission denied", str(path))
    return os.open(path, *arguments, **options)


def _not_implemented(*_):
    raise NotImplementedError


def _import(name, globals=None, locals=None, fromlist=(), level=0):
    if (globals or {}).get("__name__", "").startswith("disco_bus"):
        if name in MODULES:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        if name in _stand_ins:
            return _stand_ins[name]
    return _real_import(name, globals, locals, fromlist, level)


_stand_ins = {module.__name__: _lacking(module, names) for module, names in NAMES.items()}
_stand_ins["os"].open = _open_no_folder
asyncio.SelectorEventLoop.add_signal_handler = _not_implemented
_real_import, builtins.__import__ = builtins.__import__, _import
