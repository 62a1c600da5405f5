"""Writes a sketch as a Tiled map."""

import base64
import struct
import zlib
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from scenery import background, decor
from sketch import Sketch
from terrain import Layer, terrain
from things import things

TILE = 16
SKY_COLOURS = {"meadow": "#5ca8ec", "cavern": "#120e26", "keep": "#2c2458"}
BACKDROP_WIDTH, BACKDROP_HEIGHT = 480, 360
PARALLAX = {"sky": 0.05, "sun": 0.05, "clouds": 0.05, "far": 0.2, "near": 0.4}
OUTDOOR_LAYERS = ("sun", "clouds")
VIEW_HEIGHT = 18 * TILE
# How far the nearest backdrop slides as the camera goes from top to bottom. More would show a gap.
BACKDROP_SLACK = 40


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    return SubElement(parent, tag, {key: _text(value) for key, value in attributes.items()})


def _text(value: str | float) -> str:
    return value if isinstance(value, str) else f"{round(value, 4):g}"


def _add_properties(parent: Element, properties: dict[str, str]) -> None:
    if not properties:
        return
    listed = _add(parent, "properties")
    for name, value in sorted(properties.items()):
        added = _add(listed, "property", name=name, value=value)
        if value in ("true", "false"):
            added.set("type", "bool")
        elif value.lstrip("-").replace(".", "", 1).isdigit():
            added.set("type", "float")


def _add_backdrops(root: Element, sketch: Sketch) -> None:
    height = sketch.height * TILE
    nearest = min(BACKDROP_SLACK / max(height - VIEW_HEIGHT, 1), 0.2)
    for name, across in PARALLAX.items():
        if sketch.theme == "cavern" and name in OUTDOOR_LAYERS:
            continue
        down = nearest * across / PARALLAX["near"]
        offset = round(height / 2 * down - BACKDROP_HEIGHT / 2)
        layer = _add(
            root, "imagelayer", name=name, offsety=offset, parallaxx=across, parallaxy=down
        )
        if name == "sun":
            # One copy, which stays in the middle of the view however long the level is.
            layer.attrib |= {"offsetx": _text(-BACKDROP_WIDTH / 2), "parallaxx": "0"}
        else:
            layer.set("repeatx", "1")
        source = f"../art/{sketch.theme}-{name}.png"
        tall = BACKDROP_HEIGHT * (2 if name == "near" else 1)
        _add(layer, "image", source=source, width=BACKDROP_WIDTH, height=tall)


def _add_tiles(root: Element, sketch: Sketch, name: str, tiles: Layer, **properties: str) -> None:
    if not tiles:
        return
    ids = [tiles.get((x, y), -1) + 1 for y in range(sketch.height) for x in range(sketch.width)]
    layer = _add(root, "layer", name=name, width=sketch.width, height=sketch.height)
    _add_properties(layer, properties)
    data = _add(layer, "data", encoding="base64", compression="zlib")
    data.text = base64.b64encode(zlib.compress(struct.pack(f"<{len(ids)}I", *ids), 9)).decode()


def document(sketch: Sketch) -> str:
    root = Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
    _add_properties(root, {"name": sketch.name, "theme": sketch.theme})
    _add(root, "tileset", firstgid=1, source=f"../tilesets/{sketch.theme}.tsx")
    _add_backdrops(root, sketch)
    _add_tiles(root, sketch, "background", background(sketch))
    _add_tiles(root, sketch, "decor", decor(sketch))
    lasting = terrain(sketch)
    breakable = {cell: lasting.pop(cell) for cell in sketch.find("%")}
    _add_tiles(root, sketch, "terrain", lasting)
    _add_tiles(root, sketch, "breakable terrain", breakable, breakable="true")
    objects = _add(root, "objectgroup", name="objects")
    for number, thing in enumerate(things(sketch), 1):
        x, y, width, height = (n * TILE for n in (thing.x, thing.y, thing.width, thing.height))
        added = _add(
            objects, "object", id=number, type=thing.kind, x=x, y=y, width=width, height=height
        )
        _add_properties(added, thing.properties)
    layers = [child for child in root if "name" in child.attrib]
    for number, layer in enumerate(layers, 1):
        layer.set("id", str(number))
    root.attrib |= {
        "width": str(sketch.width),
        "height": str(sketch.height),
        "tilewidth": str(TILE),
        "tileheight": str(TILE),
        "infinite": "0",
        "backgroundcolor": SKY_COLOURS[sketch.theme],
        "nextlayerid": str(len(layers) + 1),
        "nextobjectid": str(len(objects) + 1),
    }
    ElementTree.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
