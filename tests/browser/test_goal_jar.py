"""The goal is a jar that fills, on the projector and on a child's screen."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from kit.browser import PHONE


def filled_levels(jar):
    """Whether the inside of the jar stands out from the page, at three heights from the bottom."""
    shot = Image.open(io.BytesIO(jar.screenshot())).convert("L")
    page = shot.getpixel((0, 0))
    inside = (shot.getpixel((shot.width * 0.18, shot.height * y)) for y in (0.88, 0.75, 0.45))
    return [abs(it - page) > 80 for it in inside]


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_right_sums_fill_the_jar_in_any_colours(forced_colors, lesson, pages):
    now = lesson("Ada", "Bo")
    now.console.configure(goal=8, own_sums=False)
    ada, bo = now.enter("Ada"), now.enter("Bo")
    now.play(ada, bo, calls=2)
    how = {"forced_colors": forced_colors, "device_scale_factor": 2}
    projector = pages.as_device(now.host, f"{now.room}/projector", **how)
    phone = pages.as_device(ada.device, f"{now.room}/play", PHONE, **how)
    for page, name in ((projector, "4 / 8"), (phone, "Our goal: 50% full")):
        assert filled_levels(page.get_by_role("img", name=name)) == [True, True, False]
    now.play(ada, bo, calls=3)
    for page in (projector, phone):
        expect(page.locator(".goal-jar.full")).to_be_visible()
    assert filled_levels(phone.locator(".goal-jar")) == [True, True, True]
