"""No text is cut off, covered or left in English, and every button fits a finger."""

import itertools

import pytest
from support.tour import PHONE_SHAPES, TELEVISION_SHAPES, Tour

SETUPS = [(PHONE_SHAPES, "pseudo", "normal")] + [
    *itertools.product([PHONE_SHAPES, TELEVISION_SHAPES], ["en", "de"], ["small", "large"])
]
# `.ci/run` takes this one, and `.ci/release` the rest.
SAMPLE = (SETUPS[0], Tour.menus)
CASES = [
    pytest.param(
        *setup,
        part,
        marks=[] if (setup, part) == SAMPLE else pytest.mark.release,
        id=f"{part.__name__}-{setup[0][1][0]}-{setup[1]}-{setup[2]}",
    )
    for setup, part in itertools.product(SETUPS, [Tour.menus, Tour.matches, Tour.other_games])
]


@pytest.mark.parametrize("shapes, language, text_size, part", CASES)
def test_everything_fits(network, browsers, shapes, language, text_size, part):
    tour = Tour(network, browsers, shapes, language, text_size)
    part(tour)
    assert tour.faults == []
