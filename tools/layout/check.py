"""Fails if a crate's files or folders import each other in a circle, or hide an item from the docs.

A file depends on the file that defines each item it names, whatever re-exports lie between.
`mod x;`, a re-export that the file does not use itself, comments and `#[cfg(test)]` code do not
count. Nor does a method call, since only the compiler knows where the method is.
"""

import argparse
import sys
import tomllib
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from lexer import Token, lex, text_at
from modules import read_crate
from names import Edge, edges

# For each file or folder, those that it depends on, and the imports that make it so.
Graph = dict[Path, dict[Path, list[Edge]]]

CRATE_ROOTS = ["lib.rs", "main.rs", "bin/*.rs", "bin/*/main.rs"]


def source_folders(root: Path) -> list[Path]:
    manifest = tomllib.loads((root / "Cargo.toml").read_text(encoding="utf-8"))
    workspace = manifest.get("workspace", {})
    crates = {root}
    for pattern in workspace.get("members", []):
        crates.update(found.parent for found in root.glob(f"{pattern}/Cargo.toml"))
    crates -= {root / excluded for excluded in workspace.get("exclude", [])}
    return sorted(crate / "src" for crate in crates if (crate / "src").is_dir())


def hidden_lines(tokens: list[Token], in_attribute: bool = False) -> Iterator[int]:
    for index, token in enumerate(tokens):
        before = text_at(tokens, index - 1)
        if in_attribute and before == "doc" and any(t.text == "hidden" for t in token.inside):
            yield token.line
        opens_attribute = "#" in (before, text_at(tokens, index - 2)) and token.text == "["
        yield from hidden_lines(token.inside, in_attribute or opens_attribute)


def siblings(edge: Edge) -> tuple[Path, Path]:
    """The two entries of one folder that hold an edge's ends."""
    source = module_entries(edge.source)
    target = module_entries(edge.target)
    return next(pair for pair in zip(source, target, strict=False) if pair[0] != pair[1])


def module_entries(file: Path) -> list[Path]:
    """The folders that hold a file, outermost first, and then the file. `x/` holds `x.rs`."""
    own_folder = [file.with_suffix("")] if file.with_suffix("").is_dir() else []
    return [*reversed(file.parents), *own_folder, file]


def shortest_circle(graph: Graph, start: Path) -> list[Path]:
    routes = deque([[start]])
    reached = {start}
    while routes:
        route = routes.popleft()
        for node in graph.get(route[-1], {}):
            if node == start:
                return route
            if node not in reached:
                reached.add(node)
                routes.append([*route, node])
    return []


def circles(graph: Graph) -> Iterator[list[Path]]:
    """Enough short circles to show every node that is in one."""
    shown: set[Path] = set()
    for circle in sorted((shortest_circle(graph, node) for node in graph), key=len):
        if not shown.issuperset(circle):
            shown.update(circle)
            yield circle


def describe(kind: str, circle: list[Path], graph: Graph, root: Path) -> str:
    def shown(path: Path) -> str:
        return path.relative_to(root).as_posix() + ("/" if path.is_dir() else "")

    closed = [*circle, circle[0]]
    lines = [f"circle of {kind}: {' -> '.join(map(shown, closed))}"]
    for source, target in zip(circle, closed[1:], strict=True):
        said = set()
        for edge in graph[source][target]:
            # `use a::B` and a later `B::new` are one import.
            item = next((name for name in edge.path.split("::") if name[0].isupper()), None)
            identity = (edge.source, item or edge.path.split("::")[-1])
            if identity not in said:
                said.add(identity)
                place = f"{shown(edge.source)}:{edge.line}"
                lines.append(f"  {place}: {edge.path} is in {shown(edge.target)}")
    return "\n".join(lines)


def circle_faults(root_file: Path, root: Path) -> Iterator[str]:
    files: Graph = {}
    folders: Graph = {}
    for edge in sorted(set(edges(read_crate(root_file)))):
        files.setdefault(edge.source, {}).setdefault(edge.target, []).append(edge)
        source, target = siblings(edge)
        folders.setdefault(source, {}).setdefault(target, []).append(edge)
    for circle in circles(files):
        yield describe("files", circle, files, root)
    for circle in circles(folders):
        if any(node.is_dir() for node in circle):
            yield describe("modules", circle, folders, root)


def faults(root: Path) -> Iterator[str]:
    for folder in source_folders(root):
        for pattern in CRATE_ROOTS:
            for root_file in sorted(folder.glob(pattern)):
                yield from circle_faults(root_file, root)
        for file in sorted(folder.rglob("*.rs")):
            for line in hidden_lines(lex(file.read_text(encoding="utf-8"))):
                yield f"{file.relative_to(root).as_posix()}:{line}: #[doc(hidden)]"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    own_root = Path(__file__).resolve().parents[2]
    parser.add_argument("root", nargs="?", type=Path, default=own_root, help="a Cargo workspace")
    try:
        found = list(faults(parser.parse_args().root.resolve()))
    except OSError as error:
        parser.error(str(error))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
