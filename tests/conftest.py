"""System tests of the real executables, on Linux: `python -m pytest tests`.

LEDGEHOP_BIN names their folder, by default target/debug. pytest.ini says what else some need.
"""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.browser import Browsers
from support.display import Display
from support.foreign import QEMU, Wine, write_launchers
from support.internet import Internet
from support.network import Network, why_no_namespaces
from support.plain import Sockets
from support.programs import BIN, ROOT, Machine

IN_CI = bool(os.environ.get("CI"))


def pytest_sessionstart():
    for name in ["ledgehop", "ledgehop-server"]:
        if not (BIN / name).exists():
            pytest.exit(f"{BIN / name} is missing; run cargo build, or set LEDGEHOP_BIN")


def require(met, reason, expected):
    """Skips the test, or fails it where a skip would hide a broken setup."""
    if not met:
        (pytest.fail if expected else pytest.skip)(reason)


def require_programs(*names, expected):
    missing = [name for name in names if not shutil.which(name)]
    require(not missing, f"this needs {', '.join(missing)}", expected)


@pytest.fixture
def machine(tmp_path):
    """This machine, on loopback only."""
    with contextlib.closing(Machine(tmp_path, Sockets())) as here:
        yield here


@pytest.fixture
def released_games() -> Path:
    """The folder of the last release's example games, built on today's engine."""
    folder = BIN.parent / "released-games/target/debug"
    require(folder.exists(), "this needs the released games; run .ci/released-games", IN_CI)
    return folder


def cross_built(triple):
    folder = BIN.parent / triple / "play"
    advice = f"this needs the executables; run cargo build --profile play --target {triple}"
    require(any(folder.glob("ledgehop-server*")), advice, IN_CI)
    return folder


@pytest.fixture(scope="session")
def installed_wine(tmp_path_factory):
    require_programs("wine", "x86_64-w64-mingw32-gcc", expected=IN_CI)
    return Wine(tmp_path_factory.mktemp("wine"))


@pytest.fixture
def wine(installed_wine):
    yield installed_wine
    installed_wine.stop()


@pytest.fixture
def windows_executables():
    return cross_built("x86_64-pc-windows-gnu")


@pytest.fixture
def windows(windows_executables, wine, tmp_path):
    """The build for Windows, under Wine."""
    return wine.build(tmp_path / "windows", windows_executables)


@pytest.fixture
def aarch64(tmp_path):
    """The build for 64-bit ARM, under qemu."""
    require_programs(QEMU[0], expected=IN_CI)
    return write_launchers(tmp_path / "aarch64", QEMU, cross_built("aarch64-unknown-linux-gnu"))


def example(name):
    program = BIN / "examples" / name
    require(program.exists(), f"this needs {program}; run cargo build --examples", IN_CI)
    return program


@pytest.fixture
def other_version():
    """A program whose platformer has the next version of the rules."""
    return example("other_version")


@pytest.fixture
def fragile():
    """A server that also has the game `fragile`, which panics or hangs when up is pressed."""
    return example("fragile")


@pytest.fixture
def stars():
    """The tutorial's window and server: one mode, and no levels or computer players."""
    return example("stars"), example("stars-server")


@pytest.fixture
def phosphor():
    """The arena shooter's window and server: options, choices, secrets and its own controls."""
    return example("phosphor"), example("phosphor-server")


@pytest.fixture
def witness():
    """A window that prints what its view is given, for two games with three axes each."""
    return example("witness")


@pytest.fixture
def agones_files():
    """Agones' public schemas, which are kept beside the checkout."""
    folder = ROOT.parent / "shared/agones"
    require(folder.exists(), f"this reads Agones' schemas from {folder}", IN_CI)
    return folder


@pytest.fixture
def kubernetes_programs():
    require_programs("etcd", "kube-apiserver", "openssl", expected=IN_CI)


@pytest.fixture
def tiled_programs():
    require_programs("tiled", "tmxrasterizer", expected=IN_CI)


@pytest.fixture
def node():
    """The command that runs a JavaScript client."""
    require_programs("node", expected=IN_CI)
    for name in ["zeromq", "@msgpack/msgpack", "msgpackr"]:
        found = (ROOT / "node_modules" / name).exists()
        require(found, f"this needs {name}; run npm install --no-package-lock", IN_CI)
    return ["node"]


@pytest.fixture
def perl():
    """The command that runs a Perl client."""
    require_programs("perl", expected=IN_CI)
    check = subprocess.run(["perl", "-MZMQ::FFI", "-MData::MessagePack", "-e1"], check=False)
    require(check.returncode == 0, "this needs libzmq-ffi-perl and libdata-messagepack-perl", IN_CI)
    return ["perl"]


@pytest.fixture
def java():
    """The command that runs a Java client from its source."""
    require_programs("java", "javac", expected=IN_CI)
    jars = [Path("/usr/share/java", name) for name in ["jeromq.jar", "msgpack-core.jar"]]
    require(all(map(Path.exists, jars)), "this needs libjeromq-java and libmsgpack-java", IN_CI)
    # The optimising compiler only slows a run this short.
    return ["java", "-XX:TieredStopAtLevel=1", "-cp", ":".join(map(str, jars))]


@pytest.fixture
def small_disk(tmp_path):
    """A folder that holds 1 MB."""
    require(os.geteuid() == 0, "this needs root, to mount a small disk", expected=False)
    disk = tmp_path / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk], check=True)
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.fixture
def display(machine):
    require_programs("Xvfb", "xdotool", expected=IN_CI)
    with contextlib.closing(Display(machine)) as opened:
        yield opened


@pytest.fixture
def network(tmp_path):
    expected = IN_CI and os.geteuid() == 0
    require_programs("ip", "nft", "tcpdump", expected=expected)
    why = why_no_namespaces()
    require(not why, f"this needs root, to make network namespaces: {why}", expected)
    with Network(tmp_path) as made:
        yield made


@pytest.fixture
def relay_programs():
    require_programs("iroh-relay", "turnserver", expected=IN_CI)


@pytest.fixture
def internet(network, relay_programs):
    return Internet(network)


@pytest.fixture
def web_root():
    """The built page."""
    folder = BIN.parent / "web"
    require((folder / "index.html").exists(), "this needs the page; run cargo ledgehop web", IN_CI)
    return folder


@pytest.fixture
def browsers(network, web_root):
    """Chromium runs only in namespaces, where it can reach nothing but the test's machines."""
    require_programs("chromium", expected=IN_CI)
    with contextlib.closing(Browsers()) as opened:
        yield opened


def pytest_itemcollected(item):
    markers = dict(display="window", network="network", browsers="browser", relay_programs="relay")
    for fixture, marker in markers.items():
        if fixture in item.fixturenames:
            item.add_marker(marker)
