"""Waiting on conditions. Deadlines only end a test that has hung; they measure nothing."""

import time

PATIENCE_S = 30


def wait_until(condition, what, seconds=PATIENCE_S):
    """Returns the first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.01)
    return value
