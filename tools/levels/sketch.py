"""Reads a text sketch: sections of symbols, joined into one grid."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path

Cell = tuple[int, int]

GROUND = "#%/\\()"
SYMBOLS = GROUND + ".:=-H^v<>~oSZGFJCET|!WBRLUD+"
STANDING = "SGFJCET|RLUD+"


class SketchError(Exception):
    """A sketch that cannot be compiled."""


@dataclass
class Thing:
    """An object of the map, measured in tiles."""

    kind: str
    x: float
    y: float
    width: float = 1
    height: float = 1
    properties: dict[str, str] = field(default_factory=dict)


@dataclass
class Section:
    """One idea, about a screen wide."""

    title: str
    rows: list[str] = field(default_factory=list)
    legend: dict[str, list[str]] = field(default_factory=dict)

    def things(self, left: int, top: int) -> list[Thing]:
        """One thing for each rectangle of a letter that the legend defines."""
        cells = {(x, y): mark for y, row in enumerate(self.rows) for x, mark in enumerate(row)}
        found = []
        for (x, y), mark in cells.items():
            if mark in SYMBOLS or mark in (cells.get((x - 1, y)), cells.get((x, y - 1))):
                continue
            if mark not in self.legend:
                raise SketchError(f"{self.title}: {mark!r} is not in the legend")
            width = height = 1
            while cells.get((x + width, y)) == mark:
                width += 1
            while cells.get((x, y + height)) == mark:
                height += 1
            kind, *settings = self.legend[mark]
            properties = dict(setting.split("=", 1) for setting in settings)
            found.append(Thing(kind, left + x, top + y, width, height, properties))
        return found


@dataclass
class Sketch:
    """A whole level."""

    name: str
    theme: str
    rows: list[str]
    things: list[Thing]
    indoors: set[Cell]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def at(self, x: int, y: int) -> str:
        """The symbol in a cell. The edges carry on outside the map."""
        return self.rows[min(max(y, 0), self.height - 1)][min(max(x, 0), self.width - 1)]

    def is_ground(self, x: int, y: int) -> bool:
        return self.at(x, y) in GROUND

    def find(self, symbols: str) -> list[Cell]:
        """The cells that hold any of `symbols`, in reading order."""
        rows = enumerate(self.rows)
        return [(x, y) for y, row in rows for x, mark in enumerate(row) if mark in symbols]


def read(path: Path) -> Sketch:
    """Parses the format that README.md describes."""
    header: dict[str, str] = {}
    storeys: list[list[Section]] = [[]]
    for line in filter(None, path.read_text().splitlines()):
        if line == "storey":
            storeys.append([])
        elif line.startswith("["):
            storeys[-1].append(Section(line.strip("[]")))
        elif not storeys[0]:
            key, value = line.split(" = ", 1)
            header[key] = value
        elif line[1:4] == " = ":
            storeys[-1][-1].legend[line[0]] = shlex.split(line[4:])
        else:
            storeys[-1][-1].rows.append(line)

    sketch = Sketch(header["name"], header["theme"], [], [], set())
    for index, storey in enumerate(storeys):
        _add_storey(sketch, storey, int(header.get("headroom", 0)) if index == 0 else 0)
    if len({len(row) for row in sketch.rows}) != 1:
        raise SketchError(f"storeys differ in width: {sorted({len(r) for r in sketch.rows})}")
    for _ in range(int(header.get("depth", 0))):
        sketch.rows.append(sketch.rows[-1])
    for x, y in sketch.find(STANDING):
        if sketch.at(x, y + 1) not in "#%=-":
            raise SketchError(f"{sketch.at(x, y)!r} at {x}, {y} stands on nothing")
    return sketch


def _add_storey(sketch: Sketch, sections: list[Section], headroom: int) -> None:
    height = max(len(section.rows) for section in sections) + headroom
    rows = [""] * height
    for section in sections:
        if len({len(row) for row in section.rows}) != 1:
            raise SketchError(f"{section.title}: rows differ in length")
        missing = height - len(section.rows)
        left, top = len(rows[0]), sketch.height + missing
        sketch.things += section.things(left, top)
        if section.title.endswith(", indoors"):
            columns = range(left, left + len(section.rows[0]))
            sketch.indoors |= {(x, top + y) for x in columns for y in range(len(section.rows))}
        above = "".join("#" if mark == "#" else "." for mark in section.rows[0])
        rows = [
            row + more for row, more in zip(rows, [above] * missing + section.rows, strict=True)
        ]
    sketch.rows += rows
