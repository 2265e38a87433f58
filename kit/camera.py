"""A fake camera for Chromium, which sees blurred and tilted pictures of real screens.

    camera = Camera(teachers_context)  # before the scanning page is opened
    camera.show(film_of(tablet))

Chromium's own fake device plays one file that is named at launch, so this one is a canvas's stream.
"""

import base64
import io
import math
import random
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import segno
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import Error

from kit.server import SEED

SIZE = (1280, 720)
_DEVICE = Path(__file__).with_name("camera.js")
_ROOM = 110
"""The grey of whatever is behind the screen."""
_LAPS_FILMED = 12

_HOLD_THE_TURNS = """async (codes, laps) => {
    const figures = [...codes.querySelectorAll("figure")];
    if (figures.length < 2) return [[0, 1000]];
    const [real, waiting] = [window.setTimeout, new Map()];
    const shown = () => figures.findIndex((it) => it.matches(".is-on"));
    const isOurs = (show) => [0, 1].every((turn) => (show(turn), shown() === turn));
    window.setTimeout = (show, ms, ...rest) =>
        show.name === "show" ? waiting.set(show, ms) && 0 : real(show, ms, ...rest);
    let show;
    for (let tries = 0; !(show = [...waiting.keys()].find(isOurs)); tries++) {
        if (tries > 1000) throw new Error("The codes are not taking turns.");
        await new Promise((resolve) => real(resolve, 30));
    }
    const release = () => {
        window.setTimeout = real;
        waiting.forEach((_, it) => it(0));
    };
    codes.held = { show, release };
    const turn = (_, at) => (show(at), [shown(), waiting.get(show)]);
    return Array.from({ length: laps * figures.length }, turn);
}"""
"""Stops the clock of `cycling.js`, and lists which code each turn shows and for how long."""


class Film(NamedTuple):
    """What a camera sees: JPEG stills, and turns of (still, milliseconds) that play in a loop."""

    stills: list[bytes]
    turns: list[tuple[int, float]]

    def only(self, *stills):
        """The film with just these stills, counted from 0, in this order."""
        return Film(self.stills, [(it, 300) for it in stills])


def film_of(page, which=0, *, seed=SEED, **how):
    """Film the visible `.codes` number `which` of a page or frame. `how` is for `photograph`.

    The turns last as long as the page asks, however busy the machine is, and start anywhere.
    """
    codes = page.locator(".codes:visible").nth(which)
    codes.scroll_into_view_if_needed()
    turns = codes.evaluate(_HOLD_THE_TURNS, _LAPS_FILMED)
    stills = []
    for at in range(codes.locator("figure").count()):
        codes.evaluate("(codes, turn) => codes.held?.show(turn)", at)
        box = codes.locator("figure").nth(at).bounding_box()
        screen = Image.open(io.BytesIO(codes.page.screenshot(scale="css")))
        stills.append(photograph(screen, box, seed=seed, **how))
    codes.evaluate("(codes) => codes.held?.release()")
    start = random.Random(seed).randrange(len(turns))
    return Film(stills, turns[start:] + turns[:start])


def film_of_texts(*texts, seed=SEED, **how):
    """Film a code for each text in turn, such as one that the app would never show."""
    stills = []
    for text in texts:
        drawn = io.BytesIO()
        segno.make_qr(text, error="m").save(drawn, kind="png", scale=8)
        code = Image.open(drawn)
        box = {"x": 0, "y": 0, "width": code.width, "height": code.height}
        stills.append(photograph(code, box, seed=seed, **how))
    return Film(stills, []).only(*range(len(texts)))


def photograph(screen, box, *, seed=SEED, blur=1.5, tilt=20, height=420):
    """A JPEG of a screen held up so that its `box` is about `height` pixels high.

    It is turned and leant by up to `tilt` degrees, blurred by `blur` pixels, washed out and noisy.
    """
    chance = random.Random(seed)
    roll, yaw, pitch = (math.radians(chance.uniform(-tilt, tilt)) for _ in range(3))
    x, y = (it / 2 + chance.uniform(-40, 40) for it in SIZE)
    # Pillow asks where each pixel of the picture is on the screen, as three linear forms.
    lean_x, lean_y = math.tan(yaw) / SIZE[0], math.tan(pitch) / SIZE[0]
    depth = (lean_x, lean_y, 1 - lean_x * x - lean_y * y)
    forms = []
    for (a, b), lean, middle in (
        ((math.cos(roll), math.sin(roll)), yaw, box["x"] + box["width"] / 2),
        ((-math.sin(roll), math.cos(roll)), pitch, box["y"] + box["height"] / 2),
    ):
        scale = box["height"] / height / math.cos(lean)
        offset = (a, b, -a * x - b * y)
        forms += [scale * it + middle * far for it, far in zip(offset, depth, strict=True)]
    mapping = [it / depth[2] for it in (*forms, *depth[:2])]
    picture = screen.convert("L").transform(
        SIZE, Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BILINEAR, fillcolor=_ROOM
    )
    picture = picture.filter(ImageFilter.GaussianBlur(blur)).point(lambda it: 40 + it * 0.65)
    noise = Image.frombytes("L", SIZE, chance.randbytes(SIZE[0] * SIZE[1]))
    saved = io.BytesIO()
    ImageChops.add(picture, noise.point(lambda it: it / 16)).save(saved, "JPEG", quality=70)
    return saved.getvalue()


class Camera:
    """The cameras of every page that `context` opens from now on, which all see the same.

    A picture is exposed for `exposure_ms`, so one that is taken as the code changes mixes the two.
    """

    def __init__(self, context, *, fps=15, exposure_ms=33, facing=("user",)):
        self.context = context
        self._state = {"fps": fps, "exposureMs": exposure_ms, "facing": facing}
        self._state |= {"fault": None, "stills": [], "turns": []}
        context.expose_function("fakeCameraState", lambda: self._state)
        context.add_init_script(path=_DEVICE)

    def show(self, film):
        stills = [base64.b64encode(it).decode() for it in film.stills]
        self._state |= {"stills": stills, "turns": film.turns}
        self._in_each_frame("window.fakeCamera?.refresh()")

    def clear(self):
        self.show(Film([], []))

    def refuse(self, fault="NotAllowedError"):
        """Have each later request for the camera fail with this error, or succeed if it is None."""
        self._state["fault"] = fault

    def unplug(self):
        self._in_each_frame("window.fakeCamera?.unplug()")

    def running(self):
        """Which way each camera that is switched on faces."""
        return [it for each in self._in_each_frame("window.fakeCamera?.running()") for it in each]

    def _in_each_frame(self, script):
        answers = []
        for frame in [it for page in self.context.pages for it in page.frames]:
            # A frame that is navigating asks for the state when it opens its camera.
            with suppress(Error):
                answers.append(frame.evaluate(script) or [])
        return answers
