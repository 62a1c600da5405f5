"""Running the executables, and reading what they print."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
from pathlib import Path

from .plain import Lobby
from .waiting import PATIENCE_S, wait_until

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("LEDGEHOP_BIN", ROOT / "target/debug")).resolve()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


class Program:
    """A process whose output goes to files, and whose home is a folder of its own."""

    def __init__(self, command, folder, env, stdin):
        self.command, self.folder = [str(word) for word in command], folder
        folder.mkdir(exist_ok=True)
        inherited = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        kinds = ("config", "cache", "data")
        homes = {f"XDG_{kind.upper()}_HOME": str(folder / kind) for kind in kinds}
        with open(folder / "stdout", "wb") as stdout, open(folder / "stderr", "wb") as stderr:
            self.process = subprocess.Popen(
                self.command,
                cwd=folder,
                env=inherited | homes | (env or {}),
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        self.pid, self.may_panic = self.process.pid, False

    @property
    def stdout(self):
        return (self.folder / "stdout").read_bytes().decode(errors="replace")

    @property
    def stderr(self):
        return (self.folder / "stderr").read_bytes().decode(errors="replace")

    @property
    def running(self):
        return self.process.poll() is None

    def expect(self, pattern, stream="stderr", seconds=PATIENCE_S):
        """Waits until it has printed `pattern`, and returns the match."""

        def printed():
            running, found = self.running, re.search(pattern, getattr(self, stream))
            assert found or running, f"it exited without printing {pattern!r}"
            return found

        return wait_until(printed, f"{pattern!r} on {stream}", seconds)

    def signal(self, number):
        self.process.send_signal(number)

    def wait(self, seconds=PATIENCE_S):
        return self.process.wait(seconds)

    def result(self, seconds=PATIENCE_S):
        """The object that `--json` prints."""
        assert self.wait(seconds) == 0
        return json.loads(self.stdout.splitlines()[-1])

    def interrupt(self):
        self.signal(signal.SIGINT)
        return self

    def error(self, status):
        """The one line that it fails with."""
        assert self.wait() == status
        [line] = self.stderr.splitlines()
        assert line.startswith("error: ")
        return line

    def kill(self):
        if self.running:
            os.killpg(self.pid, signal.SIGKILL)
        self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()


class Server(Program):
    def attach(self, sockets):
        ready = self.expect(r"\Alistening on (.+):(\d+)\n", "stdout")
        self.ip, self.port = ready[1], int(ready[2])
        self.address = f"127.0.0.1:{self.port}"
        self.lobby = Lobby(sockets, self.port)
        self.join, self.watch, self.info = self.lobby.join, self.lobby.watch, self.lobby.info
        self.create = self.lobby.create
        return self

    def web_port(self):
        return int(self.expect(r"\A.*\nweb on http://.+:(\d+)/\n", "stdout")[1])

    def console(self, line):
        """Types a command, and returns the answer or the error."""

        def errors():
            return re.findall(r"(?m)^error: .*\n", self.stderr)

        printed, failed = len(self.stdout), len(errors())
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()
        return wait_until(
            lambda: self.stdout[printed:] or "".join(errors()[failed:]), f"an answer to {line}"
        ).rstrip("\n")

    def metrics_address(self):
        return "127.0.0.1", int(self.expect(r"metrics are at http://127\.0\.0\.1:(\d+)/metrics")[1])

    def http_get(self, path):
        connection = http.client.HTTPConnection(*self.metrics_address(), timeout=PATIENCE_S)
        connection.request("GET", path)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def metrics(self):
        lines = self.http_get("/metrics")[1].splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name.removeprefix("ledgehop_"): float(value) for name, value in samples}


class Machine:
    """Starts programs and opens sockets in one place, and ends them all when it closes.

    A `build` is a folder of executables.
    """

    def __init__(self, folder, sockets, prefix=()):
        self.folder, self.sockets, self.prefix = folder, sockets, prefix
        self.programs = []

    def start(self, *command, env=None, stdin=subprocess.PIPE, kind=Program):
        folder = self.folder / f"program-{len(self.programs)}"
        self.programs.append(kind([*self.prefix, *command], folder, env, stdin))
        return self.programs[-1]

    def run_server(self, *flags, build=BIN, **options):
        """Exactly these flags, with no wait for the ready line."""
        return self.start(build / "ledgehop-server", *flags, kind=Server, **options)

    def server(self, *flags, port=0, **options):
        return self.run_server("--port", port, *flags, **options).attach(self.sockets)

    def client(self, *flags, build=BIN, **options):
        return self.start(build / "ledgehop", *flags, **options)

    def bots(self, address, *flags, count=1, seconds=120, build=BIN):
        timing = ("--count", count, "--seconds", seconds)
        return self.client("bots", "--connect", address, *timing, "--json", *flags, build=build)

    def close(self):
        for program in self.programs:
            program.kill()
            # pytest shows this only for a test that fails.
            print("$", *program.command, f"\n{program.stdout[-1000:]}{program.stderr[-3000:]}")
        self.sockets.close()
        sound = [program for program in self.programs if not program.may_panic]
        assert not [program.command for program in sound if "panicked" in program.stderr]
