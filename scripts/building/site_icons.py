"""Draws the site's home-screen icon, which on an iPad must be a PNG."""

import io

from PIL import Image, ImageDraw

_NIGHT, _GOLD = "#1c1554", "#ffcf4d"


def icon_png(size: int) -> bytes:
    """Draw the icon with a wide margin, since a device may crop it to a circle."""
    picture = Image.new("RGB", (size, size), _NIGHT)
    ImageDraw.Draw(picture).text(
        (size / 2, size / 2),
        "99",
        fill=_GOLD,
        anchor="mm",
        font_size=size * 0.5,
        stroke_width=size // 64,
    )
    file = io.BytesIO()
    picture.save(file, "PNG", optimize=True)
    return file.getvalue()
