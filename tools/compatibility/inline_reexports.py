"""Prints a crate's rustdoc JSON, with the neighbouring crates that it re-exports from folded in.

cargo-semver-checks reads one crate at a time, and takes an item that is re-exported from another
for a missing one. Folded in, those crates are like private modules: only what is re-exported
counts as public. A crate is a neighbour if its JSON is in the same folder.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Ids are bare numbers, so they are found by the fields that hold them in this version.
FORMAT_VERSION = 57
ID_FIELDS = {"id", "fields", "implementations", "impls", "items", "parent", "tuple", "variants"}
LOCAL_CRATE = 0
IDS_PER_CRATE = 10_000_000


def read_crate(path: Path) -> Json:
    crate: Json = json.loads(path.read_text())
    if crate["format_version"] != FORMAT_VERSION:
        sys.exit(
            f"error: {path} has format {crate['format_version']}, not {FORMAT_VERSION}; "
            f"check ID_FIELDS in {__file__} against the new format"
        )
    return crate


def reexported_crates(crate: Json) -> Iterator[str]:
    for item in crate["index"].values():
        use = item["inner"].get("use")
        if use and item["visibility"] == "public" and str(use["id"]) in crate["paths"]:
            yield crate["paths"][str(use["id"])]["path"][0]


def read_with_neighbours(path: Path, crates: dict[str, Json]) -> None:
    crates[path.stem] = read_crate(path)
    for name in reexported_crates(crates[path.stem]):
        neighbour = path.with_stem(name)
        if name not in crates and neighbour.exists():
            read_with_neighbours(neighbour, crates)


def renumbered(value: Any, new_id: Callable[[int], int], field: str = "") -> Any:
    if isinstance(value, list):
        return [renumbered(element, new_id, field) for element in value]
    if field == "links":
        return {text: new_id(target) for text, target in value.items()}
    if isinstance(value, dict):
        return {key: renumbered(inner, new_id, key) for key, inner in value.items()}
    if field in ID_FIELDS and isinstance(value, int):
        return new_id(value)
    return value


def identity(summary: Json) -> tuple[str, ...]:
    """The same for an item in every crate that mentions it, unlike its id."""
    return (summary["kind"], *summary["path"])


class FoldedCrate:
    """The first of some crates, holding the items of them all."""

    def __init__(self, crates: list[Json]) -> None:
        self.index: Json = {}
        self.paths: Json = {}
        self.external_crates: Json = {}
        self.definitions = {
            identity(summary): position * IDS_PER_CRATE + int(item_id)
            for position, crate in enumerate(crates)
            for item_id, summary in crate["paths"].items()
            if summary["crate_id"] == LOCAL_CRATE
        }
        for position, crate in enumerate(crates):
            self._add(crate, position * IDS_PER_CRATE)
        self.json = crates[0] | {
            "index": self.index,
            "paths": self.paths,
            "external_crates": self.external_crates,
        }

    def _add(self, crate: Json, offset: int) -> None:
        defined_by_neighbours = {
            int(item_id): self.definitions[identity(summary)]
            for item_id, summary in crate["paths"].items()
            if summary["crate_id"] != LOCAL_CRATE and identity(summary) in self.definitions
        }

        def new_id(item_id: int) -> int:
            return defined_by_neighbours.get(item_id, offset + item_id)

        def moved(entry: Json) -> Json:
            if entry["crate_id"] == LOCAL_CRATE:
                return entry
            return entry | {"crate_id": offset + entry["crate_id"]}

        for item_id, item in crate["index"].items():
            if int(item_id) not in defined_by_neighbours:
                self.index[str(offset + int(item_id))] = moved(renumbered(item, new_id))
        for item_id, summary in crate["paths"].items():
            if int(item_id) not in defined_by_neighbours:
                self.paths[str(offset + int(item_id))] = moved(summary)
        for crate_id, external in crate["external_crates"].items():
            self.external_crates[str(offset + int(crate_id))] = external


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path, help="what rustdoc wrote for the crate")
    crates: dict[str, Json] = {}
    read_with_neighbours(parser.parse_args().json, crates)
    print(json.dumps(FoldedCrate(list(crates.values())).json))


if __name__ == "__main__":
    main()
