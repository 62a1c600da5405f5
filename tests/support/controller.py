"""Using a phone that is a controller."""

STICK_LEFT, STICK_RIGHT = (20, 464), (160, 464)


def tap_whatever_is_asked(phone):
    for label in ["I am ready", "Ready", "Vote .*", "Piece .*"]:
        if (widget := phone.find(label)) and widget["area"]:
            left, top, width, height = widget["area"]
            return phone.poke(left + width / 2, top + height / 2)
    return None
