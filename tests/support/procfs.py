"""What Linux says that a process holds."""

import contextlib
import os
import re
from pathlib import Path

LISTENING = "0A"


def _each(folder, read):
    """Threads and descriptors may go while they are being listed."""
    found = []
    for entry in Path(folder).iterdir():
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            found.append(read(entry))
    return found


def _tasks(pid):
    def read(task):
        return (task / "comm").read_text().strip(), int(task.name)

    return _each(f"/proc/{pid}/task", read)


def threads(pid):
    return sorted(name for name, _ in _tasks(pid))


def thread_id(pid, name):
    """The oldest of that name, since a new thread bears its maker's name for a moment."""
    return next((number for found, number in _tasks(pid) if found == name), None)


def client_threads(pid):
    return [name for name in threads(pid) if name.startswith("client-")]


def descriptors(pid):
    return _each(f"/proc/{pid}/fd", os.readlink)


def _sockets(pid, protocol):
    """The port, peer's port and state of each of the process's sockets."""
    held = set(descriptors(pid))
    tables = (Path(f"/proc/{pid}/net/{protocol}{family}") for family in ("", "6"))
    lines = (line for table in tables if table.exists() for line in table.read_text().split("\n"))
    rows = (row for line in lines if (row := line.split()) and f"socket:[{row[9]}]" in held)
    return [(*(int(end.split(":")[1], 16) for end in row[1:3]), row[3]) for row in rows]


def tcp_ports(pid):
    return {port for port, _, state in _sockets(pid, "tcp") if state == LISTENING}


def peer_ports(pid):
    return {peer for _, peer, _ in _sockets(pid, "tcp")}


def udp_ports(pid):
    return {port for port, _, _ in _sockets(pid, "udp")}


def internet_sockets(pid):
    return _sockets(pid, "tcp") + _sockets(pid, "udp")


def memory_mb(pid, field="VmRSS"):
    return (
        int(re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    )


def own_memory_mb(pid):
    """Leaves out the executable's pages, which are read in as code is first run."""
    return memory_mb(pid, "RssAnon")


def peak_memory_mb(pid):
    return memory_mb(pid, "VmHWM")
