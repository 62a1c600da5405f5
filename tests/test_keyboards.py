"""Keyboards and names from beyond ASCII, on X11."""

import os
import subprocess

import pytest
from support.corridor import write_corridor
from support.waiting import wait_until
from support.widgets import LOG_WIDGETS

# X11's codes for these places on a US keyboard.
D, E, APOSTROPHE = 40, 26, 48


def open_with_layout(machine, display, *layout):
    env = os.environ | {"DISPLAY": display.name}
    subprocess.run(["setxkbmap", *layout], env=env, check=True)
    server = machine.server("--level", write_corridor(machine.folder))
    watcher = server.watch()
    flags = ("--connect", server.address, "--name", "Ada")
    window = display.open(machine, *flags, env={"LC_ALL": "C.UTF-8"})
    return window, watcher, watcher.see_join("Ada")


@pytest.mark.parametrize("layout, letter", [("ru", "в"), ("gr", "δ")])
def test_keys_follow_their_places_and_type_their_own_letters(machine, display, layout, letter):
    window, watcher, own = open_with_layout(machine, display, layout)
    assert window.walk(D, watcher, own) > 0
    window.tap("Return", D, "Return")
    watcher.hear("chat", text=letter)


def test_a_dead_key_puts_its_accent_on_the_next_letter(machine, display):
    window, watcher, _ = open_with_layout(machine, display, "us", "intl")
    window.tap("Return", APOSTROPHE, E, "Return")
    watcher.hear("chat", text="é")


@pytest.mark.parametrize("names", [("ひらがな", "カタカナ"), ("سلام", "ليلى"), ("🦀🦀", "🎉🎉")])
def test_names_in_other_scripts_are_drawn_and_not_as_boxes(machine, display, names):
    """Boxes would make two names of one length look alike."""

    def settings_page(name):
        window = display.open(
            machine, "--offline", "--game", "asteroids", "--name", name, LOG_WIDGETS
        )
        window.resize(960, 540)
        window.tap("Escape")
        window.widget("Mode, level and match")
        window.choose("Settings")
        window.focus_on("Avatar")
        left, top, width, height = window.widget("Name")["area"]

        def writing():
            field = window.picture().crop((left + width // 3, top, left + width, top + height))
            return {at for at, color in enumerate(field.get_flattened_data()) if max(color) > 200}

        seen = []
        wait_until(
            lambda: seen.append(writing()) or (seen[-1] and seen[-8:] == seen[-1:] * 8), name
        )
        window.program.kill()
        return seen[-1]

    first, second = map(settings_page, names)
    assert len(first ^ second) > 60
