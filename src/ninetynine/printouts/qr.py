"""QR codes as inline SVG, and the pieces into which a ticket or results are cut to fit them.

A whole is `[SITE#]KIND=DATA`, and a piece is `[SITE#]KIND=ID.I.N.CHUNK`. `ID` comes from a hash of
`DATA`, and the chunks numbered 1 to `N` join to make `DATA`. These are stored formats, which the
script `shared/codes/pieces.js` reads.
"""

import hashlib
from base64 import urlsafe_b64encode
from itertools import count, pairwise
from typing import TYPE_CHECKING

from markupsafe import Markup

from ninetynine.tickets.envelope import MOST_CHARACTERS

if TYPE_CHECKING:
    from segno import QRCode

MOST_DATA = max(MOST_CHARACTERS.values())
"""The most characters of data that a ticket or results may have."""
_PIECE_BYTES = 150
"""A camera reads a code of this size even when it is blurred and tilted."""
_WHOLE_LINK_BYTES = 200
"""A link may be a little larger if that keeps it whole, since a camera app opens only one."""
_LEAST_CHUNK = 60
_MASK = 2
"""Choosing a mask takes most of segno's time, and base64 has no pattern for a mask to break up."""


def qr_svg(url: str) -> Markup:
    import segno  # Slow to import, and the first pages have no QR code.

    return _svg(segno.make_qr(url, error="m"), border=3)


def whole_code(link: str) -> Markup:
    """One code for a ticket's link however long it is, since a camera app opens only one."""
    import segno

    return _svg(segno.make_qr(link.encode(), error="m", mask=_MASK), border=4)


def pieces(kind: str, data: str, site: str = "") -> list[str]:
    """The text of each code for `data`, which is base64url. With a `site`, each is a link.

    Raises ValueError if `data` is empty or longer than `MOST_DATA`.
    """
    if not 0 < len(data) <= MOST_DATA:
        raise ValueError(f"Codes hold from 1 to {MOST_DATA} characters, and not {len(data)}.")
    start = f"{site}#{kind}=" if site else f"{kind}="
    if len((start + data).encode()) <= (_WHOLE_LINK_BYTES if site else _PIECE_BYTES):
        return [start + data]
    named = start + urlsafe_b64encode(hashlib.sha256(data.encode()).digest()[:3]).decode()
    total = _number_of_pieces(len(data), _PIECE_BYTES - len(named.encode()))
    if total == 1:
        return [start + data]
    cuts = pairwise(len(data) * it // total for it in range(total + 1))
    return [f"{named}.{at}.{total}.{data[begin:end]}" for at, (begin, end) in enumerate(cuts, 1)]


def qr_codes(kind: str, data: str, site: str = "") -> Markup:
    """One `.codes` element, with a numbered figure for each of the `pieces`."""
    import segno

    texts = [it.encode() for it in pieces(kind, data, site)]
    # With one version for all, the corner squares stay still as the codes take turns.
    version = segno.make_qr(max(texts, key=len), error="m", mask=_MASK).version
    figures = []
    for at, text in enumerate(texts, 1):
        code = segno.make_qr(text, error="m", mask=_MASK, version=version)
        caption = f"<figcaption>{at}/{len(texts)}</figcaption>" if len(texts) > 1 else ""
        figures.append(f"<figure>{_svg(code, border=4)}{caption}</figure>")
    return Markup(f'<div class="codes" dir="ltr">{"".join(figures)}</div>')


def _number_of_pieces(length: int, room: int) -> int:
    """The fewest pieces whose numbers and chunks fit in `room`, unless chunks get too short."""
    most = max(1, length // _LEAST_CHUNK)
    return next(it for it in count(1) if it == most or it * (room - len(f".{it}.{it}.")) >= length)


def _svg(code: "QRCode", border: int) -> Markup:
    svg = code.svg_inline(omitsize=True, border=border, light="#fff", svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR" ', 1))
