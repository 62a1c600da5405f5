"""Executables for other systems, behind scripts that run them here as if they were native."""

import os
import shlex
import subprocess
from pathlib import Path

NAMES = ["ledgehop", "ledgehop-server"]
QEMU = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]


def write_launchers(folder, runner, executables, suffix=""):
    """Makes `folder` a build, as `Machine` takes one."""
    folder.mkdir()
    for name in NAMES:
        command = shlex.join([*runner, str(executables / f"{name}{suffix}")])
        (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / name).chmod(0o755)
    return folder


class Wine:
    """A Windows of its own, with a sound card that plays into a file."""

    def __init__(self, folder):
        self.sound = folder / "sound.raw"
        alsa = folder / "alsa.conf"
        alsa.write_text(
            f'pcm.default {{ type file; file "{self.sound}"; slave.pcm {{ type null }} }}'
        )
        settings = dict(
            WINEPREFIX=folder / "prefix",
            WINEDEBUG="-all",
            # Or it would offer to download .NET and a browser, and add to the desktop's menus.
            WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
            ALSA_CONFIG_PATH=alsa,
        )
        self.env = ["env", *(f"{name}={value}" for name, value in settings.items())]
        self._run(*self.env, "wineboot", "--init")
        library = folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            source = Path(__file__).with_name("bcryptprimitives.c")
            self._run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source)
        self.stop()

    def _run(self, *command, check=True):
        without_display = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
        subprocess.run(command, env=without_display, check=check)

    def build(self, folder, executables):
        return write_launchers(folder, [*self.env, "wine"], executables, ".exe")

    def stop(self):
        """Its server makes every socket, so it must start again in each test's namespace."""
        self._run(*self.env, "wineserver", "--kill", check=False)
        self._run(*self.env, "wineserver", "--wait")
        self.sound.unlink(missing_ok=True)

    def has_played(self):
        return self.sound.exists() and any(self.sound.read_bytes())
