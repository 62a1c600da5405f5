"""What a Windows executable says of itself."""

import re
import subprocess


def _headers(path):
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", path], text=True)


def is_graphical(path):
    return "(Windows GUI)" in _headers(path)


def libraries_of(path):
    return re.findall(r"dll name: (.+)", _headers(path).lower())


def has_icon(path):
    return "type=group_icon" in subprocess.check_output(["wrestool", "--list", path], text=True)
