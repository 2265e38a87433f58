"""Line charts as inline SVG, which read in grey and need no script."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, floor, log10

from markupsafe import Markup, escape

_WIDTH, _HEIGHT = 520, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 496, 30, 216
_MOST_LABELS = 6
_SPARK_WIDTH, _SPARK_HEIGHT = 160, 44


def chart(
    title: str,
    values: Sequence[float | None],
    labels: Sequence[str],
    unit: str = "",
    top: float | None = None,
    mark: float | None = None,
    mark_label: str = "",
    others: Sequence[float | None] = (),
    others_label: str = "",
) -> Markup:
    """A line chart of `values`, in which None leaves a gap. `others` make a dashed line to compare.

    `mark` is where to draw a vertical line, counted in values from the left edge. `top` is the top
    of the scale.
    """
    top = top or _round_up(max((it for it in (*values, *others) if it is not None), default=0))
    step = (_RIGHT - _LEFT) / max(1, len(values))

    def x(place: float) -> str:
        return f"{_LEFT + place * step:.1f}"

    def y(value: float) -> str:
        return f"{_BOTTOM - value / top * (_BOTTOM - _TOP):.1f}"

    parts = []
    if mark is not None:
        side, gap = ("end", -8) if mark > len(values) * 0.6 else ("", 8)
        width = f"{(len(values) - mark) * step:.1f}"
        parts += [
            _tag("rect", "shade", x=x(mark), y=_TOP, width=width, height=_BOTTOM - _TOP),
            _tag("path", "mark", d=f"M{x(mark)} {_TOP - 22}V{_BOTTOM}"),
            _tag("text", side, mark_label, x=x(mark), dx=gap, y=_TOP - 8),
        ]  # fmt: skip
    for level in (0, top / 2, top):
        parts.append(_tag("path", "rule", d=f"M{_LEFT} {y(level)}H{_RIGHT}"))
        parts.append(_tag("text", "end", f"{level:g}{unit}", x=_LEFT - 8, y=y(level), dy=5))
    every = ceil(len(labels) / _MOST_LABELS)
    for place, label in list(enumerate(labels))[:: every or 1]:
        parts.append(_tag("text", "middle", label, x=x(place + 0.5), y=_BOTTOM + 24))
    for kind, series in (("other", others), ("own", values)):
        for _, run in groupby(enumerate(series), lambda pair: pair[1] is None):
            points = [(x(place + 0.5), y(value)) for place, value in run if value is not None]
            if points:
                joined = " ".join(map(",".join, points))
                parts.append(_tag("polyline", f"line {kind}", points=joined))
            size = 4 if len(series) < 50 else 1
            parts += [_tag("circle", f"dot {kind}", cx=cx, cy=cy, r=size) for cx, cy in points]
    told = _in_words(labels, values, unit)
    if others:
        told += f". {others_label}. {_in_words(labels, others, unit)}"
    return Markup(
        '<figure class="chart"><figcaption>{}</figcaption>'
        '<svg viewBox="0 0 {} {}" role="img" aria-label="{}. {}">{}</svg></figure>'
    ).format(title, _WIDTH, _HEIGHT, title, told, Markup().join(parts))


def sparkline(
    title: str, values: Sequence[float | None], labels: Sequence[str], unit: str, top: float = 0
) -> Markup:
    """A line chart that is small enough for a table's cell, on a scale from 0."""
    known = [(place, value) for place, value in enumerate(values) if value is not None]
    top = top or _round_up(max((value for _, value in known), default=0))
    step = _SPARK_WIDTH / max(1, len(values))
    points = [
        (f"{(place + 0.5) * step:.1f}", f"{_SPARK_HEIGHT * (1 - value / top):.1f}")
        for place, value in known
    ]
    parts = [
        _tag("path", "rule", d=f"M0 0H{_SPARK_WIDTH}M0 {_SPARK_HEIGHT}H{_SPARK_WIDTH}"),
        _tag("polyline", "line", points=" ".join(map(",".join, points))),
        *(_tag("circle", "dot", cx=cx, cy=cy, r=2.5) for cx, cy in points),
    ]
    return Markup(
        '<svg class="sparkline" viewBox="0 -4 {} {}" role="img" aria-label="{}. {}">{}</svg>'
    ).format(
        _SPARK_WIDTH,
        _SPARK_HEIGHT + 8,
        title,
        _in_words(labels, values, unit),
        Markup().join(parts),
    )


def _in_words(labels: Sequence[str], values: Sequence[float | None], unit: str) -> str:
    """The values as text, for a screen reader."""
    pairs = zip(labels, values, strict=True)
    return "; ".join(f"{label}: {value:.1f}{unit}" for label, value in pairs if value is not None)


def _round_up(highest: float) -> float:
    if highest <= 2:
        return 2
    power = 10 ** floor(log10(highest))
    return float(next(size * power for size in (1, 2, 4, 6, 8, 10) if size * power >= highest))


def _tag(name: str, kind: str, text: str = "", **attributes: object) -> Markup:
    listed = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return Markup(f'<{name} class="{escape(kind)}"{listed}>{escape(text)}</{name}>')
