"""Line charts side by side, as SVG."""

import math
from collections.abc import Mapping, Sequence

WIDTH, HEIGHT = 290, 240
LEFT, RIGHT, TOP, BOTTOM = 52, 272, 44, 196
INK, GRID, LINE = "#24292f", "#d8dee4", "#0969da"


def _text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{extra}>{words}</text>'


def _round_step(most: float) -> float:
    """A step of 1, 2 or 5 times a power of ten that reaches `most` in at most five."""
    power = 10.0 ** math.floor(math.log10(most / 5))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= most)


def _chart(title: str, axis: str, places: Sequence[float], values: Sequence[float]) -> list[str]:
    step = _round_step(max(values) or 1)
    steps = max(math.ceil(max(values) / step), 1)

    def x(place: float) -> float:
        return LEFT + (RIGHT - LEFT) * place / max(*places, 1)

    def y(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / (steps * step)

    parts = [
        _text((LEFT + RIGHT) / 2, 22, title, extra=' font-weight="bold"'),
        _text((LEFT + RIGHT) / 2, BOTTOM + 34, axis),
    ]
    for value in (step * number for number in range(steps + 1)):
        parts.append(f'<path d="M{LEFT} {y(value):.1f}H{RIGHT}" stroke="{GRID}"/>')
        parts.append(_text(LEFT - 8, y(value) + 4, f"{value:,g}", "end"))
    labelled_at = -math.inf
    for place, value in zip(places, values, strict=True):
        parts.append(f'<circle cx="{x(place):.1f}" cy="{y(value):.1f}" r="3" fill="{LINE}"/>')
        label = f"{place:,.3g}"
        if x(place) - labelled_at > max(12, 8 * len(label)):
            parts.append(_text(labelled_at := x(place), BOTTOM + 17, label))
    points = " ".join(f"{x(n):.1f},{y(value):.1f}" for n, value in zip(places, values, strict=True))
    parts.append(f'<polyline points="{points}" fill="none" stroke="{LINE}" stroke-width="2"/>')
    return parts


def charts(
    name: str, axis: str, places: Sequence[float], series: Mapping[str, Sequence[float]]
) -> str:
    width = WIDTH * len(series)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}"'
        f' font-family="sans-serif" font-size="11" fill="{INK}">',
        f"<title>{name}</title>",
        # Without it the text would vanish on a dark page.
        f'<rect width="{width}" height="{HEIGHT}" fill="#fff"/>',
    ]
    for at, (title, values) in enumerate(series.items()):
        lines += [
            f'<g transform="translate({at * WIDTH} 0)">',
            *_chart(title, axis, places, values),
            "</g>",
        ]
    return "\n".join([*lines, "</svg>\n"])
