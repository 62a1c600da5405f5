"""Packs named animations into a sheet and the JSON that Aseprite would export for it."""

import json
from dataclasses import dataclass

from canvas import Img, stack


@dataclass(frozen=True)
class Animation:
    """Frames that are each shown for the same time."""

    frames: list[Img]
    frame_ms: int = 100


def still(image: Img) -> Animation:
    """An animation of one frame."""
    return Animation([image])


def export(name: str, animations: dict[str, Animation], columns: int) -> tuple[Img, str]:
    """The image of the sheet `name`.png, and its JSON. Every frame must be the same size."""
    images: list[Img] = []
    frames: list[object] = []
    tags: list[object] = []
    width, height = next(iter(animations.values())).frames[0].size
    size = {"w": width, "h": height}
    for tag, animation in animations.items():
        first = len(frames)
        for image in animation.frames:
            if image.size != (width, height):
                raise ValueError(f"a frame of {tag} is {image.size}, not {(width, height)}")
            if image not in images:
                images.append(image)
            row, column = divmod(images.index(image), columns)
            frames.append(
                {
                    "filename": str(len(frames)),
                    "frame": {"x": column * width, "y": row * height, **size},
                    "rotated": False,
                    "trimmed": False,
                    "spriteSourceSize": {"x": 0, "y": 0, **size},
                    "sourceSize": size,
                    "duration": animation.frame_ms,
                }
            )
        tags.append({"name": tag, "from": first, "to": len(frames) - 1, "direction": "forward"})
    rows = (images[at : at + columns] for at in range(0, len(images), columns))
    sheet = stack(rows, columns * width)
    meta = {
        "image": f"{name}.png",
        "format": "RGBA8888",
        "size": {"w": sheet.width, "h": sheet.height},
        "scale": "1",
        "frameTags": tags,
    }
    return sheet, json.dumps({"frames": frames, "meta": meta}, separators=(",", ":"))
