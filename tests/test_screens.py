"""No text is cut off, covered or left in English, and every button fits a finger."""

import itertools

import pytest
import zxingcpp
from support.tour import PHONE_SHAPES, TELEVISION_SHAPES, Tour
from support.waiting import wait_until
from support.widgets import LOG_WIDGETS

SETUPS = [(PHONE_SHAPES, "pseudo", "normal")] + [
    *itertools.product([PHONE_SHAPES, TELEVISION_SHAPES], ["en", "de"], ["small", "large"])
]
PARTS = [Tour.menus, Tour.matches, Tour.other_games, Tour.controller]
# `.ci/run` takes this one, and `.ci/release` the rest.
SAMPLE = (SETUPS[0], Tour.menus)
CASES = [
    pytest.param(
        *setup,
        part,
        marks=[] if (setup, part) == SAMPLE else pytest.mark.release,
        id=f"{part.__name__}-{setup[0][1][0]}-{setup[1]}-{setup[2]}",
    )
    for setup, part in itertools.product(SETUPS, PARTS)
    if part != Tour.controller or setup[0] == PHONE_SHAPES
]


@pytest.mark.parametrize("shapes, language, text_size, part", CASES)
def test_everything_fits(network, browsers, shapes, language, text_size, part):
    tour = Tour(network, browsers, shapes, language, text_size)
    part(tour)
    assert tour.faults == []


def test_a_shared_screens_code_leaves_room_for_large_text(network, display):
    [home] = network.switch().hosts(1)
    settings = home.folder / "config/ledgehop/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text('version = 1\ntext_size = "large"\n')
    flags = ("--screen", "--mode", "party", "--language", "de", LOG_WIDGETS)
    screen = display.open(home, *flags, env={"XDG_CONFIG_HOME": str(home.folder / "config")})

    def codes_left_edge():
        codes = zxingcpp.read_barcodes(screen.picture())
        return codes[0].position.top_left.x if codes else 0

    wait_until(codes_left_edge, "a QR code")
    # While it connects, a banner lies over the lobby.
    earlier = len(screen.layout_faults())
    screen.resize(768, 432)
    wait_until(lambda: codes_left_edge() > 240, "the code to move to the middle")
    for _ in range(5):
        shown = screen.picture()
        wait_until(lambda shown=shown: screen.picture() != shown, "another frame")
    assert screen.layout_faults()[earlier:] == []
