"""The window for Windows, as its players meet it."""

import subprocess

from support.executables import is_graphical, libraries_of
from support.plain import Lobby
from support.programs import free_port
from support.waiting import wait_until


def test_it_plays_on_a_linux_server_with_an_icon_and_sound(machine, display, windows, wine):
    server = machine.server("--level", "arena")
    watcher = server.watch()
    window = display.open(machine, "--connect", server.address, "--name", "Åsa", build=windows)
    player = watcher.see_join("Åsa")
    window.focus()
    assert window.walk("Right", watcher, player) > 0
    assert watcher.hear_from(window) == player
    wait_until(wine.has_played, "the music")
    assert len(window.picture().getcolors(1 << 24)) > 30

    fox = str(0xFFF05A5A)
    asked = ["xprop", "-display", display.name, "-id", window.id, "-f", "_NET_WM_ICON", "32c"]
    assert fox in subprocess.check_output([*asked, "_NET_WM_ICON"], text=True)


def test_it_hosts_a_linux_window(machine, display, windows):
    port = free_port()
    display.open(machine, "--port", port, "--level", "arena", build=windows)
    watcher = Lobby(machine.sockets, port).opened().watch()
    guest = display.open(machine, "--connect", f"127.0.0.1:{port}", "--name", "Bo")
    assert guest.walk("Right", watcher, watcher.see_join("Bo")) > 0


def test_the_window_opens_no_console_and_its_commands_still_print(
    machine, windows, windows_executables
):
    assert is_graphical(windows_executables / "ledgehop.exe")
    assert not is_graphical(windows_executables / "ledgehop-server.exe")
    helped = machine.client("--help", build=windows)
    assert helped.wait() == 0 and "Usage:" in helped.stdout
    assert "missing.replay" in machine.client("replay", "missing.replay", build=windows).error(1)


def test_it_needs_none_of_the_compilers_libraries(windows_executables):
    for name in ["ledgehop.exe", "ledgehop-server.exe"]:
        libraries = libraries_of(windows_executables / name)
        assert "kernel32.dll" in libraries
        assert not [library for library in libraries if library.startswith("lib")]
