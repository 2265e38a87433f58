"""Waiting until something is true, without waiting for an app that runs in this process."""

import time

_STEP_SECONDS = 0.03

running_apps = []
"""Each `kit.in_process.App` that is running. Their clocks skip ahead while a test waits."""


def pause(seconds=_STEP_SECONDS):
    """Let that much time pass: at once for the apps in this process, or really if there is none."""
    if not running_apps:
        time.sleep(seconds)
    for app in list(running_apps):
        app.wait(seconds)


def eventually(check, seconds=30):
    """Return the first true value of `check`, or fail after so many real seconds.

    An app's clock skips no more than those seconds, in case the wait is for another thread.
    """
    deadline, skips = time.monotonic() + seconds, seconds / _STEP_SECONDS
    while not (value := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        skips -= 1
        pause() if skips > 0 else time.sleep(_STEP_SECONDS)
    return value


def step_until(step, done, patience=90, most_steps=1000):
    """Take steps until `done`. Only a stall is timed, since a busy machine makes a game long.

    `step` makes a move if one is due, and says whether it did.
    """

    def progress():
        moved = step()
        return "done" if done() else moved

    for _ in range(most_steps):
        if eventually(progress, patience) == "done":
            return
    raise AssertionError(f"not done after {most_steps} steps")
