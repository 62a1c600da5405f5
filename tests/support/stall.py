"""Holding one of a child's threads still, so that a queue fills whatever the machine's speed."""

import contextlib
import ctypes
import os

from . import procfs
from .waiting import wait_until

PTRACE_DETACH, PTRACE_SEIZE, PTRACE_INTERRUPT = 17, 0x4206, 0x4207
WAIT_FOR_THREADS = 0x40000000


def _ptrace(request, thread):
    if ctypes.CDLL(None, use_errno=True).ptrace(request, thread, None, None):
        raise OSError(ctypes.get_errno(), "ptrace")


def _is_asleep(thread):
    with open(f"/proc/{thread}/task/{thread}/stat") as stat:
        return stat.read().rsplit(")", 1)[1].split()[0] == "S"


@contextlib.contextmanager
def stalled(program, thread_name):
    thread = wait_until(lambda: procfs.thread_id(program.pid, thread_name), thread_name)
    # A thread caught at work might hold a lock that the others need.
    wait_until(lambda: _is_asleep(thread), f"{thread_name} to sleep")
    _ptrace(PTRACE_SEIZE, thread)
    _ptrace(PTRACE_INTERRUPT, thread)
    os.waitpid(thread, WAIT_FOR_THREADS)
    try:
        yield
    finally:
        _ptrace(PTRACE_DETACH, thread)
